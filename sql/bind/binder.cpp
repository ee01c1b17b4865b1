#include "sql/bind/binder.h"

#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/transaction.h"
#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/columns.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/polymorphism.h"
#include "sql/bind/json/json_forms.h"
#include "sql/bind/levels.h"
#include "sql/bind/queries/query.h"
#include "sql/context/routine_calls.h"
#include "sql/context/statement_context.h"

namespace pgwisp {
namespace {

using namespace binding;

struct UseRules {
  /// As messages call the place.
  std::string_view name;
  /// What a type error calls it if it must be boolean.
  std::string_view condition;
  /// The message for an expression that is not immutable, if it must be.
  std::string_view if_mutable;
  /// The catalog keeps it.
  bool is_stored = true;
};

UseRules rules_of(ExpressionUse use) {
  switch (use) {
    case ExpressionUse::check_constraint:
    case ExpressionUse::domain_check: return {"check constraint", "CHECK"};
    case ExpressionUse::index_expression:
      return {"index expression", "", "functions in index expression must be marked IMMUTABLE"};
    case ExpressionUse::index_predicate:
      return {"index predicate", "WHERE", "functions in index predicate must be marked IMMUTABLE"};
    case ExpressionUse::statistics_expression: return {"statistics expression"};
    case ExpressionUse::generated_column:
      return {"column generation expression", "", "generation expression is not immutable"};
    case ExpressionUse::publication_where: return {"WHERE", "PUBLICATION WHERE"};
    case ExpressionUse::alter_using: return {"transform expression"};
    case ExpressionUse::execute_argument: return {.name = "EXECUTE parameter", .is_stored = false};
    case ExpressionUse::call_argument: return {.name = "CALL argument", .is_stored = false};
    case ExpressionUse::copy_where:
      return {.name = "COPY FROM WHERE condition", .condition = "WHERE", .is_stored = false};
    case ExpressionUse::trigger_when: return {"trigger WHEN condition", "WHEN"};
    case ExpressionUse::partition_key:
      return {"partition key expression", "", "functions in partition key expression must be marked IMMUTABLE"};
    case ExpressionUse::partition_bound: return {"partition bound"};
    default: return {"DEFAULT expression"};
  }
}

void add_tables(Scope& scope, std::span<const ExpressionTable> tables) {
  for (const ExpressionTable& table : tables) {
    RangeVariable& variable = scope.add_source({.columns = {table.columns.begin(), table.columns.end()}}, table.name);
    variable.row_type = table.row_type;
    variable.has_system_columns = true;
    scope.visible.push_back({&variable});
  }
}

/// Only `tableoid` is known before a row is stored.
void check_columns(const Scope& scope, const Expr& value, ExpressionUse use) {
  walk(value, [&](const Expr& node, int) {
    const auto* column = node.as<bound::Column>();
    if (column == nullptr || column->number > 0) return Walk::enter;
    if (use == ExpressionUse::statistics_expression)
      throw SqlError(SqlState::feature_not_supported, "statistics creation on system columns is not supported");
    if (column->number == bound::column_number::whole_row) {
      if (use != ExpressionUse::generated_column) return Walk::enter;
      throw SqlError(SqlState::invalid_object_definition,
                     "cannot use whole-row variable in column generation expression")
          .at(node.location);
    }
    if (use == ExpressionUse::publication_where) return Walk::enter;
    if (use == ExpressionUse::index_expression || use == ExpressionUse::index_predicate) {
      throw SqlError(SqlState::feature_not_supported, "index creation on system columns is not supported");
    }
    if (use == ExpressionUse::partition_key) {
      throw SqlError(SqlState::invalid_object_definition,
                     "partition key expressions cannot contain system column references");
    }
    if (column->number == bound::column_number::tableoid || use == ExpressionUse::trigger_when) return Walk::enter;
    throw SqlError(SqlState::invalid_column_reference, "cannot use system column \"{}\" in {}",
                   column_name(scope.query->sources[column->source], column->number), scope.clause.name)
        .at(node.location);
  });
}

ExprPtr convert_result(Binder& binder, const ExprPtr& value, const ExpressionOptions& options) {
  if (ExprPtr converted = convert(binder, value, options.type, CastContext::assignment)) return converted;
  const std::string wanted = binder.name_of(options.type.oid);
  const std::string given = binder.name_of(value->type.oid);
  if (options.use == ExpressionUse::alter_using) {
    throw SqlError(SqlState::datatype_mismatch,
                   "result of USING clause for column \"{}\" cannot be cast automatically to type {}", options.column,
                   wanted)
        .hint("You might need to add an explicit cast.");
  }
  if (options.column.empty()) {
    throw SqlError(SqlState::datatype_mismatch, "{} of type {} cannot be coerced to the expected type {}",
                   rules_of(options.use).name, given, wanted)
        .at(start_of(*value));
  }
  throw SqlError(SqlState::datatype_mismatch, "column \"{}\" is of type {} but default expression is of type {}",
                 options.column, wanted, given)
      .hint("You will need to rewrite or cast the expression.");
}

/// Whether the text form of the type's values depends on settings or on the catalog.
bool has_unstable_text(Oid type, StatementContext& context) {
  constexpr Oid money = 790;
  const Type& base = context.base_type(type);
  return base.is_array() || base.oid == money || base.kind != TypeKind::base ||
         base.category == TypeCategory::datetime || base.category == TypeCategory::timespan || base.ops->names_objects;
}

Volatility own_volatility(const Expr& node, StatementContext& context) {
  if (const auto* call = node.as<bound::Call>()) {
    const catalog::Routine& routine = context.catalog().routine(call->function);
    if (sql_json::is_form(routine.intrinsic())) {
      const auto is_unstable = [&](Oid type) { return has_unstable_text(type, context); };
      return is_immutable_json_form(node, is_unstable) ? Volatility::immutable : Volatility::stable;
    }
    // A built-in that takes any value but an array joins its text, and is as stable as that.
    const auto is_unstable = [&](const ExprPtr& operand) { return has_unstable_text(operand->type.oid, context); };
    const bool joins_text = routine.builtin != nullptr && routine.builtin->result == oid::text &&
                            std::ranges::count(routine.builtin->parameters, oid::anynonarray) > 0;
    return joins_text && std::ranges::none_of(node.args, is_unstable) ? Volatility::immutable : routine.volatility;
  }
  if (const auto* test = node.as<bound::ArrayCompare>()) return context.catalog().routine(test->function).volatility;
  const auto* cast = node.as<bound::Cast>();
  if (cast == nullptr || cast->method != bound::Cast::through_text) return Volatility::immutable;
  const Oid source = node.args[0]->type.oid;
  const bool writes_alike = source == oid::time || source == oid::timetz || !has_unstable_text(source, context);
  return writes_alike && !has_unstable_text(node.type.oid, context) ? Volatility::immutable : Volatility::stable;
}

bool is_immutable(const ExprPtr& value, StatementContext& context) {
  return volatility_of(*value, context) == Volatility::immutable ||
         volatility_of(*context.routine_calls().inlined(value), context) == Volatility::immutable;
}

}  // namespace

bound::QueryPtr bind_query(const syntax::Query& query, StatementContext& context, const BindOptions& options) {
  Binder binder(context, options);
  Scope scope(binder, nullptr);
  bind_into(scope, query);
  binder.finish_parameters();
  if (options.variables != nullptr) options.variables->note_query(*scope.query);
  return scope.query;
}

ExprPtr bind_expression(const syntax::Expr& expr, StatementContext& context, const ExpressionOptions& options) {
  const UseRules rules = rules_of(options.use);
  Binder binder(context, options.names);
  binder.domain_value = options.subject;
  Scope scope(binder, nullptr);
  scope.clause = {
      .name = rules.name,
      .allowed = Clause::nothing,
      .allows_columns = options.use != ExpressionUse::column_default && options.use != ExpressionUse::partition_bound};
  add_tables(scope, options.tables);

  ExprPtr value = bind_value(scope, expr);
  check_columns(scope, *value, options.use);
  if (!rules.if_mutable.empty() && !is_immutable(value, context)) {
    throw SqlError(SqlState::invalid_object_definition, "{}", rules.if_mutable);
  }
  if (!rules.condition.empty()) {
    value = convert_for(binder, value, oid::boolean, rules.condition);
  } else if (options.type.oid != oid::none) {
    value = convert_result(binder, value, options);
  }
  binder.finish_parameters();
  return rules.is_stored ? bound::without_locations(value) : value;
}

ExprPtr bind_procedure_call(const syntax::Call& call, StatementContext& context, const BindOptions& options) {
  Binder binder(context, options);
  Scope scope(binder, nullptr);
  scope.clause = {.name = rules_of(ExpressionUse::call_argument).name, .allowed = Clause::nothing};
  ExprPtr bound = bind_procedure(scope, call);
  binder.finish_parameters();
  return bound;
}

Oid actual_type(Oid declared, const catalog::Routine& routine, std::span<const Oid> inputs, StatementContext& context) {
  if (!is_polymorphic(declared)) return declared;
  const Binder binder(context);
  Polymorphism polymorphism(binder);
  polymorphism.deduce(inputs, routine.input_types);
  return polymorphism.resolve(declared);
}

ExprPtr coerce(const ExprPtr& value, ValueType type, CastContext cast, StatementContext& context) {
  Binder binder(context);
  return convert(binder, value, type, cast);
}

bool can_coerce(Oid source, Oid target, CastContext cast, StatementContext& context) {
  return can_convert(Binder(context), source, target, cast);
}

Volatility volatility_of(const Expr& expr, StatementContext& context) {
  check_stack_depth();
  check_interrupts();
  // The letters of the three happen to be in that order.
  Volatility most = own_volatility(expr, context);
  for (const ExprPtr& operand : expr.args) most = std::max(most, volatility_of(*operand, context));
  return most;
}

}  // namespace pgwisp
