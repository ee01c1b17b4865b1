#include "sql/context/statement_context.h"
#include "sql/eval/key_table.h"
#include "sql/exec/operators/row_by_row.h"

namespace pgwisp::exec {
namespace {

struct Distinct final : Operator {
  struct State final : Cursor {
    State(const Distinct& plan, Run& run)
        : plan(plan), run(run), input(plan.inputs[0]->open(run)), seen(plan.orders, 0) {}
    void start() override {
      seen.clear();
      input.start();
    }
    bool next() override {
      while (input.next()) {
        run.scratch(plan.scratch).reset();
        if (seen.insert(&run.evaluate(plan.program)).is_new) return true;
      }
      return false;
    }

    const Distinct& plan;
    Run& run;
    Cursor& input;
    eval::KeyTable seen;
  };

  struct SortedState final : Cursor {
    SortedState(const Distinct& plan, Run& run) : plan(plan), run(run), input(plan.inputs[0]->open(run)) {}
    void start() override {
      last = nullptr;
      input.start();
    }
    bool next() override {
      while (input.next()) {
        run.scratch(plan.scratch).reset();
        const Datum* keys = &run.evaluate(plan.program);
        if (last != nullptr && equal_keys(plan.orders, last, keys)) continue;
        arena.reset();
        last = copy_row({keys, plan.orders.size()}, arena);
        return true;
      }
      return false;
    }

    const Distinct& plan;
    Run& run;
    Cursor& input;
    Arena arena;
    const Datum* last = nullptr;
  };

  Distinct(OperatorPtr input, bound::ExprList keys, bool is_sorted)
      : Operator({std::move(input)}), keys(std::move(keys)), is_sorted(is_sorted) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    program = compiler.compile_list(keys, scratch);
    orders = equality_keys(keys, compiler.context());
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override {
    if (is_sorted) return *run.arena().make<SortedState>(*this, run);
    return *run.arena().make<State>(*this, run);
  }

  bound::ExprList keys;
  bool is_sorted;
  Scratch scratch = 0;
  Program program;
  KeyOrders orders;
};

}  // namespace

OperatorPtr make_distinct(OperatorPtr input, bound::ExprList keys, bool is_sorted) {
  return std::make_shared<Distinct>(std::move(input), std::move(keys), is_sorted);
}

}  // namespace pgwisp::exec
