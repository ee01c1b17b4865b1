#include <algorithm>
#include <utility>

#include "runtime/gradual_growth.h"
#include "sql/context/statement_context.h"
#include "sql/exec/operators/sort.h"
#include "sql/exec/rows/saved_rows.h"
#include "types/controlled_sources.h"

namespace pgwisp::exec {
namespace {

/// Longer runs are disturbed piece by piece, so that an input without end still gives rows.
constexpr std::size_t most_disturbed_rows = 1'000'000;

struct Disturb final : Operator {
  Disturb(OperatorPtr input, plan::node::Disturb work) : Operator({std::move(input)}), work(std::move(work)) {}

  void prepare(Compiler& compiler) override {
    const Compiler::Mark mark = compiler.mark();
    scratch = compiler.new_scratch();
    if (!work.keys.empty()) program = compiler.compile_list(exprs_of(work.keys), scratch);
    orders = orders_of(work.keys, compiler.context());
    carried = compiler.prepare(*inputs[0], mark).carried;
  }
  Cursor& make_cursor(Run& run) const override;

  plan::node::Disturb work;
  Scratch scratch = 0;
  Program program;
  KeyOrders orders;
  SlotList carried;
};

/// Each start shuffles alike, since a join may take two readings of its input for the same rows.
class DisturbCursor final : public Cursor {
 public:
  DisturbCursor(const Disturb& plan, Run& run)
      : plan_(plan),
        run_(run),
        input_(plan.inputs[0]->open(run)),
        held_(run, plan.carried),
        seed_(stream_word(ControlledSources::current().seed_word(), plan.work.salt)) {}

  void start() override {
    rows_.clear();
    position_ = draws_ = 0;
    input_.start();
    if (read_row()) gather_run();
  }

  bool next() override {
    if (position_ == rows_.size()) {
      if (!has_row_) return false;
      held_.put_back();
      gather_run();
    }
    check_interrupts();
    restore_row(run_, plan_.carried, rows_[position_++] + plan_.orders.size());
    return true;
  }

 private:
  bool read_row() {
    has_row_ = input_.next();
    if (!has_row_ || plan_.orders.empty()) return has_row_;
    run_.scratch(plan_.scratch).reset();
    keys_ = {&run_.evaluate(plan_.program), plan_.orders.size()};
    return true;
  }

  /// The run begins with the row that has been read.
  void gather_run() {
    rows_.clear();
    arena_.reset();
    do {
      make_room_gradually(rows_);
      rows_.push_back(save_row(run_, plan_.carried, arena_, keys_));
    } while (read_row() && rows_.size() < most_disturbed_rows && equal_keys(plan_.orders, rows_[0], keys_.data()));
    held_.hold();
    if (plan_.work.shuffles) {
      shuffle();
    } else {
      std::ranges::reverse(rows_);
    }
    position_ = 0;
  }

  /// Sattolo's, which leaves no row in its place.
  void shuffle() {
    for (std::size_t last = rows_.size() - 1; last > 0; --last) {
      check_interrupts();
      std::swap(rows_[stream_word(seed_, draws_++) % last], rows_[last]);
    }
  }

  const Disturb& plan_;
  Run& run_;
  Cursor& input_;
  HeldRegisters held_;
  const std::uint64_t seed_;
  std::uint64_t draws_ = 0;
  /// Those of the row that has been read.
  std::span<const Datum> keys_;
  Arena arena_;
  std::vector<const Datum*> rows_;
  std::size_t position_ = 0;
  /// The input stands on the first row of the next run.
  bool has_row_ = false;
};

Cursor& Disturb::make_cursor(Run& run) const { return *run.arena().make<DisturbCursor>(*this, run); }

}  // namespace

OperatorPtr make_disturb(OperatorPtr input, plan::node::Disturb work) {
  return std::make_shared<Disturb>(std::move(input), std::move(work));
}

}  // namespace pgwisp::exec
