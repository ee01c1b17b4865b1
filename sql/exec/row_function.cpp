#include "sql/exec/row_function.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "sql/context/statement_context.h"
#include "sql/exec/plan_body.h"
#include "sql/exec/vocabulary.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/lower/scope.h"
#include "types/containers/dropped_fields.h"

namespace pgwisp {

struct RowFunction {
  /// Which of the given row's values goes in which register.
  struct Input {
    std::size_t column;
    eval::Slot slot;
  };

  RowFunction(plan::Planner& planner, const bound::ExprList& outputs, std::vector<Input> inputs)
      : body(planner.finish(nullptr, outputs), planner.context), inputs(std::move(inputs)) {}

  PlanBody body;
  std::vector<Input> inputs;
};

namespace {

class FunctionRun final : public RowEvaluator {
 public:
  FunctionRun(const RowFunction& function, std::span<const Datum> parameters, StatementContext& context, Arena& arena)
      : function_(function), run_(function.body.code, parameters, context, arena) {}

  std::span<const Datum> evaluate(std::span<const Datum> row) override {
    for (const RowFunction::Input& input : function_.inputs) run_[input.slot] = row[input.column];
    run_.scratch(function_.body.output_scratch).reset();
    return {&run_.evaluate(function_.body.outputs), function_.body.output_count};
  }

 private:
  const RowFunction& function_;
  eval::Run run_;
};

}  // namespace

std::shared_ptr<const RowFunction> plan_row_function(std::span<const bound::ExprPtr> expressions,
                                                     StatementContext& context, RunLength length) {
  static const bound::Query no_query;
  plan::Planner planner(context);
  planner.outlasts_statements = length == RunLength::many_statements;
  plan::SourceBinding row;
  std::vector<RowFunction::Input> inputs;
  const auto add_input = [&](std::size_t column, const bound::ValueType& type) {
    bound::ExprPtr held = planner.new_register(type);
    inputs.push_back({column, plan::register_of(*held)});
    return held;
  };
  const auto add_column = [&](std::size_t column, const bound::ValueType& type) {
    row.columns.resize(std::max(row.columns.size(), column + 1));
    if (!row.columns[column]) row.columns[column] = add_input(column, type);
  };
  for (const bound::ExprPtr& root : expressions) {
    bound::contains(*root, [&](const bound::Expr& expr) {
      const auto* column = expr.as<bound::Column>();
      if (column != nullptr && column->number > 0) add_column(column->number - 1, expr.type);
      if (column != nullptr && column->number == bound::column_number::whole_row) {
        for (std::size_t index = 0; const Field& field : context.base_type(expr.type.oid).fields)
          add_column(index++, {field.type, field.typmod, field.collation});
      }
      return false;
    });
  }

  plan::Scope scope(planner, no_query, nullptr);
  const eval::Slot subject = planner.new_registers();
  scope.bind_row(row, plan::register_expr(subject, {}));
  bound::ExprList outputs(expressions.size());
  std::ranges::transform(expressions, outputs.begin(), [&](const bound::ExprPtr& expr) { return scope.lower(expr); });
  if (std::ranges::count(planner.reads, subject) > 0) inputs.push_back({0, subject});
  return std::make_shared<const RowFunction>(planner, outputs, std::move(inputs));
}

RowEvaluator& RowEvaluator::start(const RowFunction& function, StatementContext& context, Arena& arena,
                                  std::span<const Datum> parameters) {
  return *arena.make<FunctionRun>(function, parameters, context, arena);
}

Datum evaluate_once(const bound::ExprPtr& expression, StatementContext& context, Arena& arena,
                    std::span<const Datum> parameters) {
  if (const auto* constant = expression->as<bound::Constant>())
    return without_dropped_fields(arena, context, expression->type.oid, constant->value.get()).copy(arena);
  const std::shared_ptr<const RowFunction> function = plan_row_function({&expression, 1}, context);
  Arena run_arena;
  return RowEvaluator::start(*function, context, run_arena, parameters).evaluate({})[0].copy(arena);
}

}  // namespace pgwisp
