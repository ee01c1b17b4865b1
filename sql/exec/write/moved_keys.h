#pragma once

#include "catalog/objects/relation.h"
#include "storage/row.h"

namespace pgwisp {

class StatementContext;

/// A version of a row, with the partition that has it.
struct PartitionRow {
  const catalog::Relation& table;
  storage::Row row;
};

/// For a row that an update of `updated` has deleted from one partition and inserted into another: queues the ON UPDATE
/// actions of the foreign keys that reference `updated`, or if a trigger has refused the new row those of ON DELETE.
void queue_actions_for_move(const catalog::Relation& updated, const PartitionRow& from, const PartitionRow& to,
                            StatementContext& context);

}  // namespace pgwisp
