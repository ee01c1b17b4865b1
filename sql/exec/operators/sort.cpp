#include "sql/exec/operators/sort.h"

#include <algorithm>

#include "sql/context/statement_context.h"
#include "sql/exec/rows/saved_rows.h"
#include "sql/exec/rows/sorter.h"

namespace pgwisp::exec {
namespace {

struct Sort final : Operator {
  struct State final : Cursor {
    State(const Sort& plan, Run& run) : plan(plan), run(run), input(plan.inputs[0]->open(run)), sorter(plan.orders) {}

    void start() override {
      const bool is_bounded = plan.wanted_rows >= 0 && !run[plan.wanted_rows].is_null();
      sorter.reset(is_bounded ? static_cast<std::size_t>(run[plan.wanted_rows].integer()) : Sorter::unbounded);
      rows.reset();
      input.start();
      Arena& scratch = run.scratch(plan.scratch);
      while (input.next()) {
        scratch.reset();
        const Datum* keys = &run.evaluate(plan.program);
        if (sorter.admits(keys)) sorter.add(save_row(run, plan.carried, rows, {keys, plan.orders.size()}));
      }
      sorter.sort();
      position = 0;
    }

    bool next() override {
      if (position == sorter.size()) return false;
      check_interrupts();
      const Datum* row = sorter[position++];
      for (const auto& [key, slot] : plan.key_registers) run[slot] = row[key];
      restore_row(run, plan.carried, row + plan.orders.size());
      return true;
    }

    const Sort& plan;
    Run& run;
    Cursor& input;
    Arena rows;
    Sorter sorter;
    std::size_t position = 0;
  };

  Sort(OperatorPtr input, std::vector<bound::SortKey> keys, Slot wanted_rows)
      : Operator({std::move(input)}), keys(std::move(keys)), wanted_rows(wanted_rows) {}

  void prepare(Compiler& compiler) override {
    const Compiler::Mark mark = compiler.mark();
    scratch = compiler.new_scratch();
    program = compiler.compile_list(exprs_of(keys), scratch);
    orders = orders_of(keys, compiler.context());
    carried = compiler.prepare(*inputs[0], mark).carried;
    for (std::size_t key = 0; key < keys.size(); ++key) {
      const auto* held = keys[key].expr->as<bound::Register>();
      if (held != nullptr && std::erase(carried, held->index) > 0) key_registers.emplace_back(key, held->index);
    }
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  std::vector<bound::SortKey> keys;
  Slot wanted_rows;
  Scratch scratch = 0;
  Program program;
  KeyOrders orders;
  SlotList carried;
  /// Carried registers that are keys too, and so are kept only once.
  std::vector<std::pair<std::size_t, Slot>> key_registers;
};

}  // namespace

OperatorPtr make_sort(OperatorPtr input, std::vector<bound::SortKey> keys, Slot wanted_rows) {
  return std::make_shared<Sort>(std::move(input), std::move(keys), wanted_rows);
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
