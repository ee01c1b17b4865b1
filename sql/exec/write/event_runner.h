#pragma once

#include <map>
#include <optional>

#include "sql/exec/write/foreign_key.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}
struct AfterEvent;
class AfterTrigger;

/// Runs queued events, and keeps what it has prepared for each constraint and trigger. An event whose constraint or
/// trigger has been dropped is ignored.
class EventRunner {
 public:
  explicit EventRunner(StatementContext& context);

  void run(const AfterEvent& event);

 private:
  struct PreparedTrigger {
    AfterTrigger* trigger;
    PreparedTrigger* next;
  };

  const catalog::Constraint* constraint_of(const AfterEvent& event) const;
  void enforce_foreign_key(const AfterEvent& event);
  void open_foreign_key(const AfterEvent& event, std::optional<ForeignKeyEnforcer>& enforcer);
  void check_unique(const AfterEvent& event);
  AfterTrigger* trigger_of(const AfterEvent& event);

  StatementContext& context_;
  catalog::Transaction& catalog_;
  /// Of the catalog that the rest was prepared from, which a trigger may change.
  std::uint64_t version_;
  std::map<Oid, std::optional<ForeignKeyEnforcer>> foreign_keys_;
  Arena trigger_arena_;
  PreparedTrigger* triggers_ = nullptr;
};

}  // namespace pgwisp
