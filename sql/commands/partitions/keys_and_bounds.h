#pragma once

#include "catalog/objects/partition.h"
#include "sql/commands/command.h"

namespace pgwisp::ddl {

std::shared_ptr<const catalog::Partitioning> bind_partitioning(Command& command, const Relation& table,
                                                               const ast::PartitionBy& written);

/// Evaluates the bound's values.
std::shared_ptr<const catalog::PartitionBound> bind_partition_bound(Command& command, const Relation& parent,
                                                                    const ast::PartitionBound& written);
/// Raises 42P17 unless the parent can take a new partition with this bound.
void require_free_bound(Command& command, const Relation& parent, const catalog::PartitionBound& bound,
                        std::string_view new_name);

}  // namespace pgwisp::ddl
