#include "sql/exec/write/after_queue.h"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "base/charged_vector.h"
#include "runtime/gradual_growth.h"
#include "sql/context/statement_context.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/write/after_event.h"
#include "sql/exec/write/event_runner.h"
#include "sql/exec/write/own_snapshot.h"

namespace pgwisp {
namespace {

template <class Vector>
void truncate(Vector& elements, std::size_t size) noexcept {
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

  /// Runs in rounds, since running an event may add more; for the same reason they are copied out.
  void run_immediate(std::size_t start, StatementContext& context) {
    EventRunner runner(context);
    for (std::size_t next = start; next < immediate.size();) {
      const std::size_t end = immediate.size();
      for (AfterEvent& event : std::span(immediate).subspan(next)) {
        if (!is_deferred(event)) continue;
        context.require_unrestricted("fire deferred trigger");
        deferred.push_back({event});
        event.kind = AfterEvent::Kind::done;
      }
      for (; next < end; ++next) {
        const AfterEvent event = immediate[next];
        immediate[next].kind = AfterEvent::Kind::done;
        runner.run(event);
      }
    }
    truncate(immediate, start);
  }

  /// Makes `timing` current, and runs the events that it no longer defers, or with `all` every one.
  void run_deferred(Timing timing, bool all, StatementContext& context) {
    history.push_back(std::move(timing));
    // What a STABLE trigger function reads with.
    std::optional<OwnSnapshot> snapshot;
    EventRunner runner(context);
    for (std::size_t next = 0; next < deferred.size(); ++next) {  // NOLINT(modernize-loop-convert): it may grow
      AfterEvent event = deferred[next].event;
      if (deferred[next].ran_at != 0 || (!all && is_deferred(event))) continue;
      deferred[next].ran_at = history.size();
      event.changes = AfterEvent::no_changes;
      if (!snapshot && event.kind == AfterEvent::Kind::row_trigger) snapshot.emplace(context);
      runner.run(event);
    }
  }

  Timing timing() const { return history.empty() ? Timing() : history.back(); }

  ChargedVector<AfterEvent> immediate;
  ChargedVector<Deferred> deferred;
  TriggerState triggers;
  /// One entry for each SET CONSTRAINTS, so that a savepoint can undo it.
  std::vector<Timing> history;
};

AfterQueue::AfterQueue() : state_(std::make_unique<State>()) {}
AfterQueue::~AfterQueue() = default;

AfterQueue::Mark AfterQueue::mark() const noexcept {
  return {state_->immediate.size(), state_->deferred.size(), state_->history.size(), state_->triggers.size(),
          state_->triggers.statement_start()};
}

AfterQueue::Mark AfterQueue::begin_statement() noexcept {
  const Mark start = mark();
  state_->triggers.begin_statement();
  return start;
}

void AfterQueue::add(const AfterEvent& event) {
  make_room_gradually(state_->immediate);
  state_->immediate.push_back(event);
}

void AfterQueue::insert(std::size_t position, const AfterEvent& event) {
  state_->immediate.insert(state_->immediate.begin() + static_cast<std::ptrdiff_t>(position), event);
}

TriggerState& AfterQueue::triggers() noexcept { return state_->triggers; }

void AfterQueue::finish_statement(Mark start, StatementContext& context) {
  if (state_->immediate.size() > start.immediate) state_->run_immediate(start.immediate, context);
  state_->triggers.return_to(start.changes, start.statement_changes);
}

void AfterQueue::run_deferred(StatementContext& context) {
  if (!state_->immediate.empty()) finish_statement({}, context);
  if (state_->deferred.empty()) return;
  // What the deferred triggers do may itself be deferred, until after them.
  state_->run_deferred(state_->timing(), true, context);
  state_->deferred.clear();
}

void AfterQueue::set_deferred(std::span<const Oid> constraints, bool deferred, StatementContext& context) {
  State::Timing timing = constraints.empty() ? State::Timing{.all_deferred = deferred} : state_->timing();
  for (const Oid constraint : constraints) timing.deferred[constraint] = deferred;
  state_->run_deferred(std::move(timing), false, context);
}

void AfterQueue::rollback_to(Mark savepoint) noexcept {
  truncate(state_->immediate, savepoint.immediate);
  truncate(state_->deferred, savepoint.deferred);
  state_->triggers.return_to(savepoint.changes, savepoint.statement_changes);
  if (state_->history.size() <= savepoint.history) return;
  truncate(state_->history, savepoint.history);
  for (State::Deferred& deferred : state_->deferred) {
    if (deferred.ran_at > savepoint.history) deferred.ran_at = 0;
  }
}

void AfterQueue::clear() noexcept { *state_ = State(); }

bool AfterQueue::has_events_for(Oid table) const {
  const auto is_pending = [table](const AfterEvent& event) {
    return event.kind != AfterEvent::Kind::done && event.written_table == table;
  };
  return std::ranges::any_of(state_->immediate, is_pending) ||
         std::ranges::any_of(state_->deferred, [&](const State::Deferred& entry) {
           return entry.ran_at == 0 && is_pending(entry.event);
         });
}

}  // namespace pgwisp
