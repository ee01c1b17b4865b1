#pragma once

#include <array>

#include "sql/exec/triggers/trigger_plan.h"
#include "storage/row.h"

namespace pgwisp {

class AfterQueue;
class PartitionGuard;
struct TableChanges;
class TriggerCaller;

/// Whether a trigger that is switched like this fires under the session's `session_replication_role`.
bool fires(catalog::Firing firing, const StatementContext& context);

/// Fires the BEFORE and INSTEAD OF triggers of a plan, and queues its AFTER triggers. Use it between
/// `AfterQueue::begin_statement` and `finish_statement`. What it makes lives in `arena`.
class StatementTriggers {
 public:
  StatementTriggers(const TriggerPlan& plan, StatementContext& context, Arena& arena);

  /// Call before the first row and after the last, even if there are none. The pair may be repeated.
  void begin();
  void end();

  bool has_before_row(catalog::TriggerEvent event) const;
  /// False if a trigger refuses the row. Otherwise `new_row` has what the triggers made of it, borrowed until the
  /// next call for this event. The row that an event does not have is ignored.
  bool before_row(catalog::TriggerEvent event, storage::Row old_row, std::span<Datum> new_row);
  /// For rows as they are stored. `position` is what `queue_position` gave before they were written.
  void after_row(catalog::TriggerEvent event, storage::Row old_row, storage::Row new_row, std::size_t position);
  std::size_t queue_position() const;

  /// Where the transition tables of this event are kept; null if no trigger has any.
  TableChanges* kept_changes(catalog::TriggerEvent event);

  const TriggerPlan& plan() const { return plan_; }

  /// Set for a partition.
  PartitionGuard* guard = nullptr;

 private:
  using Entry = TriggerPlan::Entry;
  /// Each part is made on first use.
  struct Started {
    RowEvaluator* condition = nullptr;
    TriggerCaller* caller = nullptr;
  };

  const TriggerPlan::Operation* operation_of(catalog::TriggerEvent event) const;
  std::uint32_t& changes_of(const TriggerPlan::Operation& operation);
  bool passes(const Entry& entry, storage::Row old_row, storage::Row new_row);
  void show_to_condition(const Entry& entry, storage::Row row, Datum* values) const;
  TriggerCaller& caller_of(const Entry& entry);
  Datum* room();

  const TriggerPlan& plan_;
  const catalog::Relation& relation_;
  StatementContext& context_;
  AfterQueue& queue_;
  Arena& arena_;
  std::span<Started> started_;
  /// For each of the plan's operations that has them, the place of its `TableChanges`.
  std::array<std::uint32_t, 3> changes_{};
  /// The row that conditions read, and then space for a short row to be put together.
  Datum* room_ = nullptr;
};

}  // namespace pgwisp
