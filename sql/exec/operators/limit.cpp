#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/exec/operators/row_by_row.h"

namespace pgwisp::exec {
namespace {

struct Limit final : Operator {
  struct State final : Cursor {
    State(const Limit& plan, Run& run) : plan(plan), run(run), input(plan.inputs[0]->open(run)) {}

    void start() override {
      run.scratch(plan.scratch).reset();
      const Datum* bounds = &run.evaluate(plan.bounds);
      to_skip = bounds[0].integer();
      if (to_skip < 0)
        throw SqlError(SqlState::invalid_row_count_in_result_offset_clause, "OFFSET must not be negative");
      to_give = bounds[1].is_null() ? std::numeric_limits<std::int64_t>::max() : bounds[1].integer();
      if (to_give < 0) throw SqlError(SqlState::invalid_row_count_in_limit_clause, "LIMIT must not be negative");
      if (plan.clause.wanted_rows >= 0) {
        std::int64_t wanted = 0;
        run[plan.clause.wanted_rows] =
            __builtin_add_overflow(to_skip, to_give, &wanted) ? Datum::null() : Datum::of_integer(wanted);
      }
      last_keys = nullptr;
      if (to_give > 0) input.start();
    }

    bool next() override {
      if (to_give == 0) return last_keys != nullptr && input.next() && equal_keys(plan.tie_orders, last_keys, keys());
      for (; to_skip > 0; --to_skip) {
        if (!input.next()) return false;
      }
      if (!input.next()) return false;
      if (--to_give == 0 && !plan.tie_orders.empty())
        last_keys = copy_row({keys(), plan.tie_orders.size()}, run.scratch(plan.scratch));
      return true;
    }

    const Datum* keys() { return &run.evaluate(plan.tie_keys); }

    const Limit& plan;
    Run& run;
    Cursor& input;
    std::int64_t to_skip = 0;
    std::int64_t to_give = 0;
    const Datum* last_keys = nullptr;
  };

  Limit(OperatorPtr input, LimitClause clause) : Operator({std::move(input)}), clause(std::move(clause)) {}

  void prepare(Compiler& compiler) override {
    scratch = compiler.new_scratch();
    const bound::ExprPtr none = bound::make_constant(Datum::null(), {oid::int8});
    bounds = compiler.compile_list(
        bound::ExprList{clause.offset ? clause.offset : none, clause.count ? clause.count : none}, scratch);
    tie_keys = compiler.compile_list(clause.tie_keys, scratch);
    tie_orders = equality_keys(clause.tie_keys, compiler.context());
    if (clause.wanted_rows >= 0) compiler.define(clause.wanted_rows);
    compiler.prepare(*inputs[0]);
  }
  Cursor& make_cursor(Run& run) const override { return *run.arena().make<State>(*this, run); }

  LimitClause clause;
  Scratch scratch = 0;
  Program bounds;
  Program tie_keys;
  KeyOrders tie_orders;
};

}  // namespace

OperatorPtr make_limit(OperatorPtr input, LimitClause clause) {
  return std::make_shared<Limit>(std::move(input), std::move(clause));
}

}  // namespace pgwisp::exec
