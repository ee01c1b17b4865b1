#pragma once

#include "catalog/built_in/virtual_table.h"
#include "catalog/objects/relation.h"

namespace pgwisp::plan {

/// Whether the relation is a virtual table or a sequence, whose rows are computed rather than stored.
inline bool is_computed(const catalog::Relation& relation) {
  return relation.virtual_table != nullptr || relation.kind == catalog::RelationKind::sequence;
}

/// Whether the rows of such a relation can be looked up by this column.
inline bool is_computed_key(const catalog::Relation& relation, int column) {
  return relation.virtual_table != nullptr && relation.virtual_table->is_key(column);
}

}  // namespace pgwisp::plan
