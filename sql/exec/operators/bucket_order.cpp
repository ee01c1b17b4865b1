#include "sql/exec/rows/bucket_order.h"

#include "runtime/gradual_growth.h"
#include "sql/context/statement_context.h"
#include "sql/exec/operators/sort.h"
#include "sql/exec/rows/saved_rows.h"

namespace pgwisp::exec {
namespace {

struct BucketOrder final : Operator {
  struct State final : Cursor {
    State(const BucketOrder& plan, Run& run) : plan(plan), run(run), input(plan.inputs[0]->open(run)) {}

    void start() override {
      rows.clear();
      arena.reset();
      for (input.start(); input.next();) {
        run.scratch(plan.scratch).reset();
        make_room_gradually(rows);
        rows.push_back(save_row(run, plan.carried, arena, {&run.evaluate(plan.program), plan.orders.size()}));
      }
      put_in_bucket_order(rows, plan.orders, plan.work.presumed_groups);
      position = 0;
    }

    bool next() override {
      if (position == rows.size()) return false;
      check_interrupts();
      restore_row(run, plan.carried, rows[position++] + plan.orders.size());
      return true;
    }

    const BucketOrder& plan;
    Run& run;
    Cursor& input;
    Arena arena;
    std::vector<const Datum*> rows;
    std::size_t position = 0;
  };

  BucketOrder(OperatorPtr input, plan::node::BucketOrder work) : Operator({std::move(input)}), work(std::move(work)) {}

  void prepare(Compiler& compiler) override {
    const Compiler::Mark mark = compiler.mark();
    scratch = compiler.new_scratch();
    program = compiler.compile_list(work.keys, scratch);
    orders = equality_keys(work.keys, compiler.context());
    carried = compiler.prepare(*inputs[0], mark).carried;
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  plan::node::BucketOrder work;
  Scratch scratch = 0;
  Program program;
  KeyOrders orders;
  SlotList carried;
};

}  // namespace

OperatorPtr make_bucket_order(OperatorPtr input, plan::node::BucketOrder work) {
  return std::make_shared<BucketOrder>(std::move(input), std::move(work));
}

}  // namespace pgwisp::exec
