#pragma once

#include "catalog/bound/expression.h"

/// Virtual generated columns, for which stored rows have NULL.
namespace pgwisp::catalog {

struct Relation;

bool has_virtual_columns(const Relation& table);
/// An expression whose sources are all rows of the table, with what computes each virtual column in that column's
/// place, also within a whole row.
bound::ExprPtr with_virtual_values(const bound::ExprPtr& expr, const Relation& table);

}  // namespace pgwisp::catalog
