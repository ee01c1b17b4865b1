#pragma once

#include "sql/exec/triggers/trigger_caller.h"

namespace pgwisp {

namespace storage {
class Table;
}
struct AfterEvent;

/// Fires the queued events of one trigger. What it makes lives in `arena`.
class AfterTrigger {
 public:
  AfterTrigger(const catalog::Relation& relation, const catalog::Trigger& trigger, StatementContext& context,
               Arena& arena);

  Oid oid() const { return trigger_.oid; }
  void fire(const AfterEvent& event);

 private:
  TriggerCaller::Values row(std::uint64_t id, std::size_t side);

  const catalog::Relation& relation_;
  const catalog::Trigger& trigger_;
  TriggerState& state_;
  Arena& arena_;
  /// Null for a statement trigger.
  const storage::Table* store_;
  TriggerCaller caller_;
  /// Where two short rows are put together; made on first use.
  Datum* room_ = nullptr;
};

}  // namespace pgwisp
