#include "sql/exec/partitions/partition_filter.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "catalog/objects/foreign_data.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/row_function.h"
#include "sql/exec/write/replica_identity.h"
#include "storage/table.h"

namespace pgwisp::exec {
namespace {

constexpr double outgrowing_factor = 10;

/// A value that cannot be computed rules nothing out. If a row needs it, the condition itself raises the error.
template <class Compute>
std::optional<Datum> unless_invalid(const Compute& compute) {
  try {
    return compute();
  } catch (const SqlError& error) {
    if (!sql_state_code(error.state()).starts_with("22")) throw;
    return std::nullopt;
  }
}

}  // namespace

PartitionFilter::PartitionFilter(const TableRegisters& table, bool prunes, Compiler& compiler)
    : stores_(table.stores), pruning_(*table.pruning) {
  if (!prunes) {
    pruning_.values.clear();
    pruning_.alternatives.assign(1, {});
  }
  has_late_values_ = !std::ranges::all_of(pruning_.values, &plan::Pruning::Value::is_early);
  if (has_late_values_) scratch_ = compiler.new_scratch();
  for (const auto& [expr, is_early] : pruning_.values) {
    Source& source = sources_.emplace_back();
    if (!is_early) {
      source.late = compiler.compile(*expr, scratch_);
    } else if (!bound::unlabelled(*expr).args.empty()) {
      source.early = plan_row_function({&expr, 1}, compiler.context());
    }
  }
}

std::vector<std::optional<Datum>> PartitionFilter::early_values(std::span<const Datum> parameters,
                                                                StatementContext& context, Arena& arena) const {
  std::vector<std::optional<Datum>> values(sources_.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const bound::Expr& expr = bound::unlabelled(*pruning_.values[index].expr);
    if (const RowFunction* function = sources_[index].early.get()) {
      values[index] =
          unless_invalid([&] { return RowEvaluator::start(*function, context, arena, parameters).evaluate({})[0]; });
    } else if (const auto* parameter = expr.as<bound::Parameter>()) {
      values[index] = parameters[parameter->index];
    } else if (const auto* constant = expr.as<bound::Constant>()) {
      values[index] = constant->value.get();
    }
  }
  return values;
}

bool PartitionFilter::lock(std::span<const Datum> parameters, StatementContext& context) const {
  Arena arena;
  const PartitionChoice choice =
      choose_partitions(stores_, pruning_, early_values(parameters, context, arena), context);
  catalog::Transaction& catalog = context.catalog();
  const auto lock_as_planned = [&](const catalog::Relation& table) {
    catalog.lock_relation(table.oid, plan::lock_mode_for(pruning_.use));
    return catalog.objects().find(table.oid) == &table;
  };
  for (const std::uint32_t place : choice.levels) {
    if (!lock_as_planned(*stores_.levels()[place])) return false;
  }
  std::size_t rows = 0;
  for (const std::uint32_t place : choice.members) {
    const catalog::Relation& table = *stores_.members()[place].relation;
    if (!lock_as_planned(table)) return false;
    require_local(catalog, table);
    if (pruning_.updates || pruning_.deletes)
      require_replica_identity(catalog, table, pruning_.updates, pruning_.deletes);
    rows += catalog.table_store(table.store).estimated_rows();
  }
  if (static_cast<double>(rows) > pruning_.rows * outgrowing_factor)
    is_outgrown_.store(true, std::memory_order_relaxed);
  return true;
}

std::span<const catalog::StoreSet::Member> PartitionFilter::State::choose(const PartitionFilter& filter,
                                                                          const catalog::StoreSet& stores, Run& run) {
  const plan::Pruning& pruning = filter.pruning_;
  if (!std::exchange(is_started_, true)) {
    values_ = filter.early_values(run.parameters(), run.context(), early_arena_);
    locked_ = choose_partitions(filter.stores_, pruning, values_, run.context()).members;
    for (const std::uint32_t place : locked_) chosen_.push_back(stores.members()[place]);
  }
  if (!filter.has_late_values_ || locked_.empty()) return chosen_;

  run.scratch(filter.scratch_).reset();
  for (std::size_t index = 0; index < values_.size(); ++index) {
    if (!pruning.values[index].is_early)
      values_[index] = unless_invalid([&] { return run.evaluate(filter.sources_[index].late); });
  }
  chosen_.clear();
  for (const std::uint32_t place : choose_partitions(filter.stores_, pruning, values_, run.context()).members) {
    if (std::ranges::binary_search(locked_, place)) chosen_.push_back(stores.members()[place]);
  }
  return chosen_;
}

}  // namespace pgwisp::exec
