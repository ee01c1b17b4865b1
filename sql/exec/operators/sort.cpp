#include "sql/exec/operators/sort.h"

#include <algorithm>

#include "sql/context/statement_context.h"
#include "sql/exec/rows/saved_rows.h"
#include "sql/exec/rows/sorter.h"

namespace pgwisp::exec {
namespace {

struct Sort final : Operator {
  Sort(OperatorPtr input, plan::node::Sort work) : Operator({std::move(input)}), work(std::move(work)) {}

  void prepare(Compiler& compiler) override {
    const std::vector<bound::SortKey>& keys = work.keys;
    const Compiler::Mark mark = compiler.mark();
    scratch = compiler.new_scratch();
    program = compiler.compile_list(exprs_of(keys), scratch);
    orders = orders_of(keys, compiler.context());
    carried = compiler.prepare(*inputs[0], mark).carried;
    if (work.presorted_keys > 0) overwritten = carried;
    for (std::size_t key = 0; key < keys.size(); ++key) {
      const auto* held = keys[key].expr->as<bound::Register>();
      if (held != nullptr && std::erase(carried, held->index) > 0) key_registers.emplace_back(key, held->index);
    }
  }
  Cursor& make_cursor(Run& run) const override;

  plan::node::Sort work;
  Scratch scratch = 0;
  Program program;
  KeyOrders orders;
  SlotList carried;
  /// Carried registers that are keys too, and so are kept only once.
  std::vector<std::pair<std::size_t, Slot>> key_registers;
  /// Both of those, if the input is read on after rows have been given.
  SlotList overwritten;
};

/// Sorts one run of rows after another. With no presorted keys, the whole input is one run.
class SortCursor final : public Cursor {
 public:
  SortCursor(const Sort& plan, Run& run)
      : plan_(plan),
        run_(run),
        input_(plan.inputs[0]->open(run)),
        scratch_(run.scratch(plan.scratch)),
        held_(run, plan.overwritten),
        sorter_(std::span(plan.orders).subspan(plan.work.presorted_keys), plan.work.is_stable) {}

  void start() override {
    const bool is_bounded = plan_.work.wanted_rows >= 0 && !run_[plan_.work.wanted_rows].is_null();
    wanted_ = is_bounded ? static_cast<std::size_t>(run_[plan_.work.wanted_rows].integer()) : Sorter::unbounded;
    sorter_.reset();
    position_ = 0;
    input_.start();
    if (read_row()) sort_run();
  }

  bool next() override {
    if (position_ == sorter_.size()) {
      if (!has_row_) return false;
      held_.put_back();
      sort_run();
    }
    check_interrupts();
    const Datum* row = sorter_[position_++] - plan_.work.presorted_keys;
    for (const auto& [key, slot] : plan_.key_registers) run_[slot] = row[key];
    restore_row(run_, plan_.carried, row + plan_.orders.size());
    return true;
  }

 private:
  bool read_row() {
    has_row_ = input_.next();
    if (!has_row_) return false;
    scratch_.reset();
    run_.execute(plan_.program);
    return true;
  }

  /// The run begins with the row that has been read.
  void sort_run() {
    wanted_ -= std::min(position_, wanted_ - 1);
    sorter_.reset(wanted_);
    rows_.reset();
    const std::span<const Datum> keys(&run_[plan_.program.result], plan_.orders.size());
    const auto presorted = std::span(plan_.orders).first(plan_.work.presorted_keys);
    const Datum* first = save_row(run_, plan_.carried, rows_, keys);
    sorter_.add(first + presorted.size());
    while (read_row() && equal_keys(presorted, first, keys.data())) {
      if (sorter_.admits(keys.data() + presorted.size()))
        sorter_.add(save_row(run_, plan_.carried, rows_, keys) + presorted.size());
    }
    held_.hold();
    sorter_.sort();
    position_ = 0;
  }

  const Sort& plan_;
  Run& run_;
  Cursor& input_;
  Arena& scratch_;
  HeldRegisters held_;
  Arena rows_;
  /// It sees each row from the first key that is not presorted.
  Sorter sorter_;
  std::size_t wanted_ = 0;
  std::size_t position_ = 0;
  /// The input stands on the first row of the next run.
  bool has_row_ = false;
};

Cursor& Sort::make_cursor(Run& run) const { return *run.arena().make<SortCursor>(*this, run); }

}  // namespace

OperatorPtr make_sort(OperatorPtr input, plan::node::Sort work) {
  return std::make_shared<Sort>(std::move(input), std::move(work));
}

KeyOrders orders_of(std::span<const bound::SortKey> keys, CallContext& context) {
  KeyOrders orders;
  orders.reserve(keys.size());
  for (const bound::SortKey& key : keys) orders.emplace_back(key.expr->type, key.order, context);
  return orders;
}

bound::ExprList exprs_of(std::span<const bound::SortKey> keys) {
  bound::ExprList exprs(keys.size());
  std::ranges::transform(keys, exprs.begin(), &bound::SortKey::expr);
  return exprs;
}

}  // namespace pgwisp::exec
