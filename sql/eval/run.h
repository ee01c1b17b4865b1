#pragma once

#include <chrono>
#include <map>

#include "base/assertion.h"
#include "sql/eval/code.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::eval {

/// What EXPLAIN ANALYZE measures of a node of a plan.
struct RowCounter {
  std::uint64_t starts = 0;
  std::uint64_t rows = 0;
  /// The rows that a scan has read and its conjuncts have refused.
  std::uint64_t rejected = 0;
  /// Over all starts, with the time of the nodes under it.
  std::chrono::nanoseconds first_row_time{};
  std::chrono::nanoseconds total_time{};
};
struct RowCounters {
  std::map<const void*, RowCounter> by_node;
  bool is_timed = false;
};

/// What a build with assertions keeps in a slot that is not set, or whose row has gone.
inline constexpr Datum no_value = Datum::of_words(0x0BAD'5107'0BAD'5107, 0xDEAD'5107);

[[gnu::always_inline]] inline void assert_set([[maybe_unused]] const Datum& value) {
  PGWISP_ASSERT(value.integer() != no_value.integer() || value.second_word() != no_value.second_word(),
                "no register is read while it is unset or stale");
}

/// The slots, frames and arenas of one run of some `Code`. All of it lives in the given arena.
class Run {
 public:
  Run(const Code& code, std::span<const Datum> parameters, StatementContext& context, Arena& arena);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  StatementContext& context() const { return context_; }
  std::span<const Datum> parameters() const { return parameters_; }
  /// Lasts as long as the run.
  Arena& arena() const { return arena_; }
  Arena& scratch(Scratch which) const { return which == lasting_scratch ? arena_ : scratch_[which - 1]; }
  Datum& operator[](Slot slot) const { return slots_[slot]; }
  CallFrame& frame(Slot arguments) const { return CallFrame::before(slots_ + arguments); }

  /// Runs the steps; false if they are a condition that does not hold.
  [[gnu::always_inline]] bool execute(const Program& program) {
    if (program.steps.empty()) return true;
    // Most keys and arguments of aggregates are bare columns.
    const Step& first = program.steps.front();
    if (program.steps.size() > 1 || first.opcode != Opcode::copy || first.further_slots() != 0)
      return interpret(program.steps);
    assert_set(slots_[first.left]);
    slots_[first.out] = slots_[first.left];
    return true;
  }
  const Datum& evaluate(const Program& program) {
    execute(program);
    return slots_[program.result];
  }

  /// The object with this number from `ExpressionCompiler::new_state`, made on first use.
  template <class T, class... Arguments>
  T& state(int number, Arguments&&... arguments) {
    if (states_[number] == nullptr) states_[number] = arena_.make<T>(std::forward<Arguments>(arguments)...);
    return *static_cast<T*>(states_[number]);
  }

  /// For EXPLAIN ANALYZE: set it before any operator is opened.
  RowCounters* row_counters = nullptr;
  /// What has been done so far, for operators that change their method when it grows dear.
  struct Work {
    /// Fetched from storage.
    std::int64_t rows_read = 0;
    /// The hash tables of joins.
    std::int64_t tables_built = 0;
  };
  Work work;

 private:
  bool interpret(std::span<const Step> steps);

  StatementContext& context_;
  Arena& arena_;
  std::span<const Datum> parameters_;
  Datum* slots_;
  Arena* scratch_;
  void** states_;
};

}  // namespace pgwisp::eval
