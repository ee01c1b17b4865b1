#include "sql/exec/operators/operator.h"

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

}  // namespace

std::uint64_t Cursor::drain(Run& run, Slot first, std::size_t, RowSink& sink) {
  const Datum* const row = &run[first];
  std::uint64_t count = 0;
  for (; next(); ++count) sink.accept({&row, 1});
  return count;
}

Cursor& Operator::open(Run& run) const {
  check_stack_depth();
  Cursor& cursor = make_cursor(run);
  if (run.row_counters == nullptr) return cursor;
  return *run.arena().make<CountingCursor>(cursor, (*run.row_counters)[this]);
}

}  // namespace pgwisp::exec
