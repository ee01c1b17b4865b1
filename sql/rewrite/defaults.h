#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp {
class StatementContext;
}

/// The defaults that the binder has left open: those under a view, and those of a write that the catalog keeps.
namespace pgwisp::rewrite {

/// Gives the relation's defaults to what an insert of `query` leaves without a value. The assignments are in the order
/// of their columns.
void complete_insert(std::vector<bound::Assignment>& assignments, bound::Query& query,
                     const catalog::Relation& relation, bound::Overriding overriding, StatementContext& context);

/// Makes a write that `is_stored` what binding it now would give.
void complete_stored_write(bound::Query& query, StatementContext& context);

}  // namespace pgwisp::rewrite
