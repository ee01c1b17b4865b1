#include "sql/exec/write/after_queue.h"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "base/interrupts.h"
#include "catalog/transaction.h"
#include "sql/exec/write/after_event.h"
#include "sql/exec/write/foreign_key.h"
#include "sql/exec/write/index_keys.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/exec/write/violations.h"
#include "storage/index.h"
#include "storage/locks/lock_tag.h"
#include "storage/table.h"

namespace pgwisp {
namespace {

/// Runs events, and keeps what it has prepared for each constraint.
class EventRunner {
 public:
  explicit EventRunner(StatementContext& context) : context_(context), catalog_(context.catalog()) {}

  void run(const AfterEvent& event) {
    check_interrupts(4);
    if (event.kind == AfterEvent::Kind::check_unique) {
      check_unique(event);
      return;
    }
    const auto [entry, is_new] = foreign_keys_.try_emplace(event.constraint);
    std::optional<ForeignKeyEnforcer>& enforcer = entry->second;
    if (is_new) open_foreign_key(event, enforcer);
    if (!enforcer) return;
    if (event.kind == AfterEvent::Kind::check_reference) {
      enforcer->check_child(event.row);
    } else {
      enforcer->parent_changed(event.row, event.new_row);
    }
  }

 private:
  /// Null if the constraint has been dropped.
  const catalog::Constraint* constraint_of(const AfterEvent& event) const {
    const auto* table = catalog_.find<catalog::Relation>(event.table);
    return table != nullptr ? table->find_constraint(event.constraint) : nullptr;
  }

  void open_foreign_key(const AfterEvent& event, std::optional<ForeignKeyEnforcer>& enforcer) {
    const catalog::Constraint* constraint = constraint_of(event);
    if (constraint == nullptr) return;
    const Oid parent = constraint->references.table;
    catalog_.lock_relation(event.written_table == parent ? event.table : parent, storage::LockMode::row_share);
    constraint = constraint_of(event);
    if (constraint == nullptr) return;
    enforcer.emplace(context_, catalog_.relation(event.table), *constraint, catalog_.relation(parent));
  }

  void check_unique(const AfterEvent& event) {
    const catalog::Constraint* constraint = constraint_of(event);
    if (constraint == nullptr) return;
    const catalog::Relation& table = catalog_.relation(event.table);
    const OwnSnapshot snapshot(context_, storage::Snapshot::Kind::latest);
    const storage::Row row = catalog_.table_store(table.store).fetch(snapshot, event.row);
    if (!row) return;
    const IndexKeyPlan plan(catalog_.relation(constraint->index), context_);
    Arena arena;
    const auto key = IndexKeys(plan, context_, arena).of(row.span());
    if (key && catalog_.index_store(plan.index->store).find_duplicate(snapshot, *key, row.id)) {
      throw unique_violation(context_, table, *plan.index, *key);
    }
  }

  StatementContext& context_;
  catalog::Transaction& catalog_;
  std::map<Oid, std::optional<ForeignKeyEnforcer>> foreign_keys_;
};

template <class T>
void truncate(std::vector<T>& elements, std::size_t size) noexcept {
  if (size < elements.size()) elements.erase(elements.begin() + size, elements.end());
}

}  // namespace

struct AfterQueue::State {
  /// What SET CONSTRAINTS has said.
  struct Timing {
    std::optional<bool> all_deferred;
    std::map<Oid, bool> deferred;
  };
  struct Deferred {
    AfterEvent event;
    /// The size of `history` when it was run, or 0.
    std::size_t ran_at = 0;
  };

  bool is_deferred(const AfterEvent& event) const {
    if (!event.deferrable || history.empty()) return event.deferrable && event.initially_deferred;
    const Timing& timing = history.back();
    const auto named = timing.deferred.find(event.constraint);
    return named != timing.deferred.end() ? named->second : timing.all_deferred.value_or(event.initially_deferred);
  }

  /// Events are copied out, since running one may add more.
  void run_immediate(std::size_t start, EventRunner& runner) {
    for (std::size_t next = start; next < immediate.size(); ++next) {
      const AfterEvent event = immediate[next];
      if (is_deferred(event)) {
        deferred.push_back({event});
      } else {
        runner.run(event);
      }
    }
    truncate(immediate, start);
  }

  /// Makes `timing` current, and runs the events that it no longer defers.
  void change_timing(Timing timing, StatementContext& context) {
    history.push_back(std::move(timing));
    EventRunner runner(context);
    for (std::size_t next = 0; next < deferred.size(); ++next) {  // NOLINT(modernize-loop-convert): it may grow
      const AfterEvent event = deferred[next].event;
      if (deferred[next].ran_at != 0 || is_deferred(event)) continue;
      deferred[next].ran_at = history.size();
      runner.run(event);
    }
  }

  std::vector<AfterEvent> immediate;
  std::vector<Deferred> deferred;
  /// One entry for each SET CONSTRAINTS, so that a savepoint can undo it.
  std::vector<Timing> history;
};

AfterQueue::AfterQueue() : state_(std::make_unique<State>()) {}
AfterQueue::~AfterQueue() = default;

AfterQueue::Mark AfterQueue::mark() const noexcept {
  return {state_->immediate.size(), state_->deferred.size(), state_->history.size()};
}

AfterQueue::Mark AfterQueue::begin_statement() noexcept { return mark(); }

void AfterQueue::add(const AfterEvent& event) { state_->immediate.push_back(event); }

void AfterQueue::finish_statement(Mark start, StatementContext& context) {
  if (state_->immediate.size() <= start.immediate) return;
  EventRunner runner(context);
  state_->run_immediate(start.immediate, runner);
}

void AfterQueue::run_deferred(StatementContext& context) {
  finish_statement({}, context);
  if (!state_->deferred.empty()) state_->change_timing({.all_deferred = false}, context);
}

void AfterQueue::set_deferred(std::span<const Oid> constraints, bool deferred, StatementContext& context) {
  State::Timing timing;
  if (constraints.empty()) {
    timing.all_deferred = deferred;
  } else if (!state_->history.empty()) {
    timing = state_->history.back();
  }
  for (const Oid constraint : constraints) timing.deferred[constraint] = deferred;
  state_->change_timing(std::move(timing), context);
}

void AfterQueue::rollback_to(Mark savepoint) noexcept {
  truncate(state_->immediate, savepoint.immediate);
  truncate(state_->deferred, savepoint.deferred);
  if (state_->history.size() <= savepoint.history) return;
  truncate(state_->history, savepoint.history);
  for (State::Deferred& deferred : state_->deferred) {
    if (deferred.ran_at > savepoint.history) deferred.ran_at = 0;
  }
}

void AfterQueue::clear() noexcept { *state_ = State(); }

bool AfterQueue::has_events_for(Oid table) const {
  return std::ranges::count(state_->immediate, table, &AfterEvent::written_table) > 0 ||
         std::ranges::any_of(state_->deferred, [table](const State::Deferred& deferred) {
           return deferred.ran_at == 0 && deferred.event.written_table == table;
         });
}

}  // namespace pgwisp
