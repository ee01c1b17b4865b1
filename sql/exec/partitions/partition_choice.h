#pragma once

#include <optional>

#include "sql/plan/nodes/pruning.h"
#include "sql/plan/nodes/table_registers.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::exec {

/// The tables under a partitioned one that can hold rows which pass a `Pruning`, by their places in its `StoreSet`.
/// Both lists are sorted.
struct PartitionChoice {
  std::vector<std::uint32_t> members;
  /// Without the table itself.
  std::vector<std::uint32_t> levels;
};

/// There is a value for each of the pruning's. The tests of one that is absent count as passed.
PartitionChoice choose_partitions(const catalog::StoreSet& stores, const plan::Pruning& pruning,
                                  std::span<const std::optional<Datum>> values, StatementContext& context);

/// Whether a statement of this transaction has read or written it, by the locks that it holds.
bool has_used_partition(Oid partition, StatementContext& context);
/// Whether statements on its parent still reach a partition that is being detached. They do in a transaction with one
/// snapshot that has used it already, whose reads must stay repeatable.
bool reaches_detaching(Oid partition, StatementContext& context);

}  // namespace pgwisp::exec
