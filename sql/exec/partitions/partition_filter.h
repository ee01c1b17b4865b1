#pragma once

#include <atomic>

#include "sql/exec/compiler.h"
#include "sql/exec/partitions/partition_choice.h"

namespace pgwisp {
struct RowFunction;
}

namespace pgwisp::exec {

/// Says which partitions one scan locks and reads. Those that the parameters leave are locked before the run, and
/// each start of the scan may rule out more of them.
class PartitionFilter {
 public:
  /// Unless the scan `prunes`, every partition is locked for it.
  PartitionFilter(const TableRegisters& table, bool prunes, Compiler& compiler);

  /// False if one of them has changed since the plan was made, which must then not run.
  bool lock(std::span<const Datum> parameters, StatementContext& context) const;
  /// Whether some run has locked partitions with far more rows than the planner saw in all.
  bool is_outgrown() const { return is_outgrown_.load(std::memory_order_relaxed); }

  /// The filter's state in one run.
  class State {
   public:
    /// The members of `stores` to read now. That is the table's set, or the set of one of its indexes.
    std::span<const catalog::StoreSet::Member> choose(const PartitionFilter& filter, const catalog::StoreSet& stores,
                                                      Run& run);

   private:
    bool is_started_ = false;
    Arena early_arena_;
    std::vector<std::optional<Datum>> values_;
    std::vector<std::uint32_t> locked_;
    std::vector<catalog::StoreSet::Member> chosen_;
  };

 private:
  /// How one of the pruning's values is computed, unless it is a constant or a parameter.
  struct Source {
    std::shared_ptr<const RowFunction> early;
    Program late;
  };

  std::vector<std::optional<Datum>> early_values(std::span<const Datum> parameters, StatementContext& context,
                                                 Arena& arena) const;

  catalog::StoreSet stores_;
  plan::Pruning pruning_;
  std::vector<Source> sources_;
  bool has_late_values_ = false;
  Scratch scratch_ = 0;
  mutable std::atomic<bool> is_outgrown_ = false;
};

}  // namespace pgwisp::exec
