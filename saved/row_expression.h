#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
class Transaction;
}

/// Loading runs the expressions of indexes, so it first makes sure that none would take a value for another type's.
namespace pgwisp::saved {

/// Whether code for the wanted type can safely be given values of the other.
bool can_stand_for(const catalog::Transaction& catalog, Oid given, Oid wanted);
/// Raises an `SqlError` unless the expression reads only the table's row, and its types agree.
void check_row_expression(const bound::Expr& expr, const catalog::Relation& table, const catalog::Transaction& catalog);

}  // namespace pgwisp::saved
