#include "sql/exec/operators/operator.h"

#include <algorithm>

#include "sql/exec/row_sink.h"

namespace pgwisp::exec {
namespace {

class CountingCursor final : public Cursor {
 public:
  CountingCursor(Cursor& counted, RowCounter& counter) : counted_(counted), counter_(counter) {}

  void start() override {
    ++counter_.starts;
    counted_.start();
  }
  bool next() override {
    if (!counted_.next()) return false;
    ++counter_.rows;
    return true;
  }

 private:
  Cursor& counted_;
  RowCounter& counter_;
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

Cursor& Operator::open(Run& run) const {
  check_stack_depth();
  Cursor* cursor = &make_cursor(run);
  if constexpr (checks_invariants) cursor = run.arena().make<PoisoningCursor>(*cursor, run, checked_registers);
  if (run.row_counters == nullptr) return *cursor;
  return *run.arena().make<CountingCursor>(*cursor, (*run.row_counters)[node]);
}

}  // namespace pgwisp::exec
