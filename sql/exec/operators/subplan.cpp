#include "sql/exec/operators/subplan.h"

#include <optional>

#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/eval/container_operations.h"
#include "sql/eval/key_table.h"
#include "sql/exec/rows/saved_rows.h"
#include "types/containers/array.h"
#include "types/containers/record.h"

namespace pgwisp::exec {
namespace {

using bound::Subquery;

/// Its value is kept, and given again for as long as the outer registers stay the same.
class SubplanCall final : public Operation {
 public:
  SubplanCall(Subplan& plan, Compiler& compiler)
      : plan_(plan),
        state_(compiler.new_state()),
        scratch_(compiler.new_scratch()),
        result_scratch_(compiler.new_scratch()) {
    if (plan.test) test_ = compiler.compile(*plan.test, scratch_);
    outer_keys_ = compiler.compile_list(plan.hash_keys.outer, scratch_);
    const Compiler::Mark mark = compiler.mark();
    inner_keys_ = compiler.compile_list(plan.hash_keys.inner, scratch_);
    for (const bound::ValueType& key : plan.hash_keys.types)
      orders_.emplace_back(key, bound::SortOrder(), compiler.context());
    if (plan.kind != Subquery::exists) compiler.use(plan.columns);
    plan.outer = compiler.prepare_hidden(*plan.rows, mark);

    StatementContext& context = compiler.context();
    if (plan.kind == Subquery::row)
      layout_.emplace(context, eval::make_fields({}, plan.columns.types, compiler.arena()));
    if (plan.kind == Subquery::array) {
      element_ = ElementType::inside(context, context.type(plan.type.oid));
      is_of_arrays_ =
          element_.oid != plan.columns.types[0].oid && context.base_type(plan.columns.types[0].oid).is_array();
    }
  }

  Datum evaluate(Run& run) const override {
    check_stack_depth();
    auto& state = run.state<State>(state_, *this, run);
    if (!orders_.empty()) return look_up(state, run);
    if (plan_.test) return test_rows(state.rows, run);
    if (state.outer_values.have_changed(run) || (plan_.is_volatile && !plan_.outer.empty())) {
      Arena& arena = run.scratch(result_scratch_);
      arena.reset();
      state.value = compute(state.rows, run, arena);
    }
    return state.value;
  }

 private:
  struct State {
    State(const SubplanCall& call, Run& run)
        : rows(call.plan_.rows->open(run)), outer_values(call.plan_.outer), table(call.orders_, 0) {}

    Cursor& rows;
    OuterValues outer_values;
    Datum value = Datum::null();
    eval::KeyTable table;
    bool has_null_key = false;
  };

  static void require_no_more(Cursor& rows) {
    if (rows.next())
      throw SqlError(SqlState::cardinality_violation, "more than one row returned by a subquery used as an expression");
  }

  Datum compute(Cursor& rows, Run& run, Arena& arena) const {
    rows.start();
    const Datum* row = &run[plan_.columns.first];
    if (plan_.kind == Subquery::exists) return Datum::of_bool(rows.next());
    if (plan_.kind == Subquery::array) {
      ArrayBuilder builder;
      while (rows.next()) is_of_arrays_ ? builder.add_array(*row) : builder.add(*row);
      return builder.finish(arena, element_);
    }
    if (!rows.next()) return Datum::null();
    const Datum value = layout_ ? layout_->make(arena, {row, plan_.columns.size()}) : row->copy(arena);
    require_no_more(rows);
    return value;
  }

  Datum test_rows(Cursor& rows, Run& run) const {
    const auto test = [&] {
      run.scratch(scratch_).reset();
      return run.evaluate(test_);
    };
    rows.start();
    if (plan_.kind == Subquery::row_compare) {
      if (!rows.next()) return Datum::null();
      const Datum outcome = test();
      require_no_more(rows);
      return outcome;
    }
    const bool deciding = plan_.kind == Subquery::any;
    Datum result = Datum::of_bool(!deciding);
    while (rows.next()) {
      const Datum outcome = test();
      if (!outcome.is_null() && outcome.is_true() == deciding) return outcome;
      if (outcome.is_null()) result = outcome;
    }
    return result;
  }

  void build(State& state, Run& run) const {
    state.table.clear();
    state.has_null_key = false;
    for (state.rows.start(); state.rows.next();) {
      run.scratch(scratch_).reset();
      const Datum* keys = &run.evaluate(inner_keys_);
      state.has_null_key = state.has_null_key || has_null(keys, orders_.size());
      state.table.insert(keys);
    }
  }

  Datum look_up(State& state, Run& run) const {
    if (state.outer_values.have_changed(run)) build(state, run);
    if (state.table.first() == nullptr) return Datum::of_bool(false);
    run.scratch(scratch_).reset();
    const Datum* keys = &run.evaluate(outer_keys_);
    const bool is_complete = !has_null(keys, orders_.size());
    if (is_complete && state.table.find(keys) != nullptr) return Datum::of_bool(true);
    if (is_complete && !state.has_null_key) return Datum::of_bool(false);
    // With several keys, a NULL matters only in a row that the others do not rule out.
    return orders_.size() == 1 ? Datum::null() : test_rows(state.rows, run);
  }

  const Subplan& plan_;
  int state_;
  Scratch scratch_;
  Scratch result_scratch_;
  Program test_;
  Program outer_keys_;
  Program inner_keys_;
  KeyOrders orders_;
  std::optional<RecordLayout> layout_;
  ElementType element_;
  bool is_of_arrays_ = false;
};

}  // namespace

const Operation& make_subplan_call(Subplan& subplan, Compiler& compiler) {
  if (subplan.operation == nullptr) subplan.operation = compiler.arena().make<SubplanCall>(subplan, compiler);
  for (const Slot slot : subplan.outer) compiler.use(slot);
  return *subplan.operation;
}

}  // namespace pgwisp::exec
