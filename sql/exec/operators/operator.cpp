#include "sql/exec/operators/operator.h"

#include <algorithm>
#include <chrono>

#include "sql/exec/row_sink.h"

namespace pgwisp::exec {
namespace {

class CountingCursor final : public Cursor {
 public:
  CountingCursor(Cursor& counted, RowCounter& counter, bool is_timed)
      : counted_(counted), counter_(counter), is_timed_(is_timed) {}

  void start() override {
    ++counter_.starts;
    awaits_first_row_ = true;
    const Clock::time_point began = now();
    counted_.start();
    add_time(now() - began);
  }
  bool next() override {
    const std::uint64_t rejected = counted_.rejected_rows();
    const Clock::time_point began = now();
    const bool has_row = counted_.next();
    add_time(now() - began);
    awaits_first_row_ = false;
    counter_.rows += has_row ? 1 : 0;
    counter_.rejected += counted_.rejected_rows() - rejected;
    return has_row;
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point now() const { return is_timed_ ? Clock::now() : Clock::time_point(); }
  void add_time(Clock::duration time) {
    counter_.total_time += time;
    if (awaits_first_row_) counter_.first_row_time += time;
  }

  Cursor& counted_;
  RowCounter& counter_;
  const bool is_timed_;
  bool awaits_first_row_ = false;
};

class PoisoningCursor final : public Cursor {
 public:
  PoisoningCursor(Cursor& checked, Run& run, std::span<const Slot> registers)
      : checked_(checked), run_(run), registers_(registers) {}

  void start() override {
    poison();
    checked_.start();
  }
  bool next() override {
    if (checked_.next()) return true;
    poison();
    return false;
  }
  std::uint64_t drain(Run& run, Slot first, std::size_t count, RowSink& sink) override {
    return checked_.drain(run, first, count, sink);
  }
  std::uint64_t count_rest() override { return checked_.count_rest(); }
  std::uint64_t rejected_rows() const override { return checked_.rejected_rows(); }

 private:
  void poison() {
    for (const Slot slot : registers_) run_[slot] = no_value;
  }

  Cursor& checked_;
  Run& run_;
  std::span<const Slot> registers_;
};

}  // namespace

std::uint64_t Cursor::drain(Run& run, Slot first, std::size_t width, RowSink& sink) {
  const Datum* const row = &run[first];
  std::uint64_t count = 0;
  for (; next(); ++count) {
    if constexpr (checks_invariants) std::for_each_n(row, width, assert_set);
    sink.accept({&row, 1});
  }
  return count;
}

std::uint64_t Cursor::count_rest() {
  std::uint64_t count = 0;
  while (next()) ++count;
  return count;
}

Cursor& Operator::open(Run& run) const {
  check_stack_depth();
  Cursor* cursor = &make_cursor(run);
  if constexpr (checks_invariants) cursor = run.arena().make<PoisoningCursor>(*cursor, run, checked_registers);
  if (run.row_counters == nullptr) return *cursor;
  return *run.arena().make<CountingCursor>(*cursor, run.row_counters->by_node[node], run.row_counters->is_timed);
}

}  // namespace pgwisp::exec
