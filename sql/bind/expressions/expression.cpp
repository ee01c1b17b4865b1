#include "sql/bind/expressions/expression.h"

#include <algorithm>

#include "catalog/operator_classes.h"
#include "sql/bind/expressions/aggregates.h"
#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/collation.h"
#include "sql/bind/expressions/columns.h"
#include "sql/bind/expressions/fields.h"
#include "sql/bind/expressions/operators.h"
#include "sql/bind/expressions/subqueries.h"
#include "sql/bind/expressions/xml.h"
#include "sql/bind/json/json_forms.h"
#include "types/numbers/digit_forms.h"
#include "types/postgres/facts.h"

namespace pgwisp::binding {
namespace {

using syntax::ExprKind;

constexpr std::size_t max_row_fields = 1664;

ExprPtr bind_number(Binder& binder, std::string_view text, int location) {
  const std::optional<std::int64_t> value = integer_literal_value(text);
  if (!value) return read_constant(binder, text, {oid::numeric}, location);
  return bound::make_constant(Datum::of_integer(*value), std::in_range<std::int32_t>(*value) ? int4_type : int8_type,
                              location);
}

ExprPtr bind_literal(Binder& binder, const syntax::Literal& literal) {
  const auto constant = [&](Datum value, Oid type) { return bound::make_constant(value, {type}, literal.location); };
  switch (literal.form) {
    case syntax::Literal::boolean: return constant(Datum::of_integer(literal.value), oid::boolean);
    case syntax::Literal::integer: return constant(Datum::of_integer(literal.value), oid::int4);
    case syntax::Literal::number: return bind_number(binder, literal.text, literal.location);
    case syntax::Literal::string: return constant(Datum::of_bytes(literal.text), oid::unknown);
    case syntax::Literal::bit_string: return read_constant(binder, literal.text, {oid::bit}, literal.location);
    default: return constant(Datum::null(), oid::unknown);
  }
}

ExprPtr bind_boolean(Scope& scope, const syntax::Expr& expr, std::string_view construct) {
  const ExprPtr before = scope.last_set_call;
  return require_boolean(scope, bind_value(scope, expr), before, construct);
}

ExprPtr bind_logic(Scope& scope, const syntax::Logic& logic) {
  static constexpr std::string_view names[] = {"AND", "OR", "NOT"};
  ExprList args;
  args.reserve(logic.args.size());
  for (const syntax::Expr* arg : logic.args) args.push_back(bind_boolean(scope, *arg, names[logic.form]));
  return make_expr(bound::Logic{static_cast<bound::Logic::Kind>(logic.form)}, boolean_type, std::move(args),
                   logic.location);
}

ExprPtr bind_test(Scope& scope, const syntax::Test& test) {
  if (test.form == syntax::Test::null) {
    return make_null_test(scope.binder, bind_value(scope, *test.value), test.negated, test.location);
  }
  static constexpr std::string_view names[][2] = {
      {"IS TRUE", "IS NOT TRUE"}, {"IS FALSE", "IS NOT FALSE"}, {"IS UNKNOWN", "IS NOT UNKNOWN"}};
  static constexpr bound::Test::Kind kinds[] = {bound::Test::is_true, bound::Test::is_false, bound::Test::unknown};
  const int index = test.form - syntax::Test::is_true;
  return make_expr(bound::Test{kinds[index], test.negated}, boolean_type,
                   {bind_boolean(scope, *test.value, names[index][test.negated ? 1 : 0])}, test.location);
}

ExprPtr cast_to(Binder& binder, const ExprPtr& value, ValueType type, int location) {
  if (ExprPtr result = convert(binder, value, type, CastContext::explicit_only, location)) return result;
  if (postgres::find_cast(value->type.oid, type.oid) != nullptr)
    throw not_supported(
        fmt::format("the cast from {} to {}", binder.name_of(value->type.oid), binder.name_of(type.oid)))
        .at(location);
  throw SqlError(SqlState::cannot_coerce, "cannot cast type {} to {}", binder.name_of(value->type.oid),
                 binder.name_of(type.oid))
      .found_in(postgres::versions_with_cast(value->type.oid, type.oid))
      .at(location >= 0 ? location : start_of(*value));
}

/// `wanted` is the array type of a cast around the constructor, whose elements are then cast one by one.
ExprPtr bind_array(Scope& scope, const syntax::Array& array, ValueType wanted) {
  check_stack_depth();
  Binder& binder = scope.binder;
  ExprList elements;
  elements.reserve(array.elements.size());
  bool of_arrays = false;
  for (const syntax::Expr* element : array.elements) {
    const auto* inner = element->as<syntax::Array>();
    elements.push_back(inner != nullptr ? bind_array(scope, *inner, wanted) : bind_value(scope, *element));
    const Type& type = binder.type(elements.back()->type.oid);
    of_arrays |= type.is_array() && type.oid != oid::int2vector && type.oid != oid::oidvector;
  }
  ValueType type;
  if (wanted.oid != oid::none) {
    const ValueType each{of_arrays ? wanted.oid : binder.type(wanted.oid).element, wanted.typmod};
    for (ExprPtr& element : elements) element = cast_to(binder, element, each, -1);
    type = derived_type(binder, wanted.oid, elements.empty() ? -1 : wanted.typmod, elements);
  } else if (elements.empty()) {
    throw SqlError(SqlState::indeterminate_datatype, "cannot determine type of empty array")
        .hint("Explicitly cast to the desired type, for example ARRAY[]::integer[].")
        .at(array.location);
  } else {
    type = unify(binder, elements, "ARRAY");
    if (!of_arrays) type.oid = binder.array_of(type.oid, array.location);
  }
  return make_expr(bound::ArrayConstructor{of_arrays}, type, std::move(elements), array.location);
}

ExprPtr bind_cast(Scope& scope, const syntax::Cast& cast) {
  Binder& binder = scope.binder;
  const ValueType type = bind_type(*cast.type, binder.context);
  const auto* array = cast.value->as<syntax::Array>();
  const ExprPtr value = array != nullptr && binder.base_type(type.oid).is_array()
                            ? bind_array(scope, *array, binder.base_of(type))
                            : bind_value(scope, *cast.value);
  return cast_to(binder, value, type, cast.location >= 0 ? cast.location : cast.type->location);
}

ExprPtr bind_collate(Scope& scope, const syntax::Collate& collate) {
  Binder& binder = scope.binder;
  ExprPtr value = bind_value(scope, *collate.value);
  ValueType type = value->type;
  if (type.oid != oid::unknown && binder.type(type.oid).collation == oid::none) {
    throw SqlError(SqlState::datatype_mismatch, "collations are not supported by type {}", binder.name_of(type.oid))
        .at(collate.location);
  }
  type.collation = bind_collation(collate.collation, binder.context);
  binder.has_explicit_collation = true;
  return make_expr(bound::Collate{}, type, {std::move(value)}, collate.location);
}

ExprPtr bind_case(Scope& scope, const syntax::Case& choice, bool repeats_subject = false) {
  Binder& binder = scope.binder;
  const ExprPtr before = scope.last_set_call;
  ExprList args;
  ExprPtr subject;
  if (choice.subject != nullptr) {
    subject = resolve_unknown(binder, bind_value(scope, *choice.subject));
    if (!repeats_subject) args.push_back(std::exchange(subject, make_expr(bound::Subject{}, subject->type)));
  }
  const bool has_subject = !args.empty();
  const int domain_value_reads = binder.domain_value_reads;
  // The ELSE result comes first, as it weighs most in the choice of a type.
  ExprList results(1);
  ExprList conditions;
  for (const syntax::Case::When& when : choice.branches) {
    ExprPtr condition = bind_value(scope, *when.condition);
    if (subject != nullptr)
      condition = apply_operator(scope, {.name = "=", .location = when.location}, subject, condition);
    conditions.push_back(convert_for(binder, condition, oid::boolean, "CASE/WHEN"));
    results.push_back(bind_value(scope, *when.result));
  }
  results[0] = choice.otherwise != nullptr ? bind_value(scope, *choice.otherwise) : null_of({oid::unknown});
  // A domain's VALUE is a `Subject` too, which this CASE's own would hide.
  if (has_subject && binder.domain_value_reads != domain_value_reads && !args[0]->is<bound::Subject>()) {
    return bind_case(scope, choice, true);
  }
  const ValueType type = unify(binder, results, "CASE");
  refuse_sets_since(scope, before, "CASE");
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    args.push_back(conditions[index]);
    args.push_back(results[index + 1]);
  }
  args.push_back(results[0]);
  return make_expr(bound::Case{has_subject}, type, std::move(args), choice.location);
}

ExprPtr bind_choice(Scope& scope, const syntax::Choice& choice) {
  static constexpr std::string_view names[] = {"COALESCE", "GREATEST", "LEAST"};
  const ExprPtr before = scope.last_set_call;
  ExprList args;
  args.reserve(choice.args.size());
  for (const syntax::Expr* arg : choice.args) args.push_back(bind_value(scope, *arg));
  const ValueType type = unify(scope.binder, args, names[choice.form]);
  if (choice.form == syntax::Choice::coalesce) {
    refuse_sets_since(scope, before, "COALESCE");
  } else if (!catalog::is_sortable(scope.binder.catalog, type.oid)) {
    throw SqlError(SqlState::undefined_function, "could not identify a comparison function for type {}",
                   scope.binder.name_of(type.oid));
  }
  return make_expr(bound::Choice{static_cast<bound::Choice::Kind>(choice.form)}, type, std::move(args),
                   choice.location);
}

ExprPtr bind_row(Scope& scope, const syntax::Row& row) {
  ExprList fields = bind_list(scope, row.fields);
  if (fields.size() > max_row_fields) {
    throw SqlError(SqlState::too_many_columns, "ROW expressions can have at most {} entries", max_row_fields)
        .at(row.location);
  }
  return make_row(std::move(fields), row.location);
}

}  // namespace

ExprPtr bind_value(Scope& scope, const syntax::Expr& expr) {
  check_stack_depth();
  check_interrupts();
  switch (expr.kind) {
    case ExprKind::literal: return bind_literal(scope.binder, *expr.as<syntax::Literal>());
    case ExprKind::parameter: return scope.binder.parameter(expr.as<syntax::Parameter>()->number, expr.location);
    case ExprKind::column: return bind_column(scope, *expr.as<syntax::ColumnRef>());
    case ExprKind::operation: return bind_operation(scope, *expr.as<syntax::Operation>());
    case ExprKind::logic: return bind_logic(scope, *expr.as<syntax::Logic>());
    case ExprKind::test: return bind_test(scope, *expr.as<syntax::Test>());
    case ExprKind::call: return bind_call(scope, *expr.as<syntax::Call>());
    case ExprKind::value_function: return bind_value_function(scope, *expr.as<syntax::ValueFunction>());
    case ExprKind::cast: return bind_cast(scope, *expr.as<syntax::Cast>());
    case ExprKind::collate: return bind_collate(scope, *expr.as<syntax::Collate>());
    case ExprKind::case_when: return bind_case(scope, *expr.as<syntax::Case>());
    case ExprKind::choice: return bind_choice(scope, *expr.as<syntax::Choice>());
    case ExprKind::array: return bind_array(scope, *expr.as<syntax::Array>(), {});
    case ExprKind::row: return bind_row(scope, *expr.as<syntax::Row>());
    case ExprKind::subquery: return bind_subquery(scope, *expr.as<syntax::Subquery>());
    case ExprKind::grouping: return bind_grouping_call(scope, *expr.as<syntax::Grouping>());
    case ExprKind::xml: return bind_xml(scope, *expr.as<syntax::Xml>());
    case ExprKind::json_constructor: return bind_json_constructor(scope, *expr.as<syntax::JsonConstructor>());
    case ExprKind::json_test: return bind_json_test(scope, *expr.as<syntax::JsonTest>());
    case ExprKind::json_query: return bind_json_query(scope, *expr.as<syntax::JsonQuery>());
    case ExprKind::indirection: {
      const auto& path = *expr.as<syntax::Indirection>();
      return bind_selectors(scope, bind_value(scope, *path.value), path.selectors);
    }
    case ExprKind::default_value:
      throw SqlError(SqlState::syntax_error, "DEFAULT is not allowed in this context").at(expr.location);
    default: throw SqlError(SqlState::syntax_error, "this is not allowed in an expression").at(expr.location);
  }
}

ExprPtr bind_value(Scope& scope, const syntax::Expr& expr, const Clause& clause) {
  const Override inside(scope.clause, clause);
  return bind_value(scope, expr);
}

ExprPtr bind_condition(Scope& scope, const syntax::Expr* expr, const Clause& clause, std::string_view construct) {
  if (expr == nullptr) return nullptr;
  return convert_for(scope.binder, bind_value(scope, *expr, clause), oid::boolean,
                     construct.empty() ? clause.name : construct);
}

ExprList bind_list(Scope& scope, syntax::ExprList exprs) {
  ExprList values;
  values.reserve(exprs.size());
  for (const syntax::Expr* expr : exprs) {
    if (const auto expanded = expand_star(scope, *expr)) {
      for (const bound::Target& target : *expanded) values.push_back(target.expr);
    } else {
      values.push_back(bind_value(scope, *expr));
    }
  }
  return values;
}

ExprPtr make_row(ExprList fields, int location) {
  bound::RowConstructor row;
  row.names.reserve(fields.size());
  while (row.names.size() < fields.size()) row.names.push_back("f" + std::to_string(row.names.size() + 1));
  return make_expr(std::move(row), record_type, std::move(fields), location);
}

void refuse_sets_since(const Scope& scope, const ExprPtr& before, std::string_view construct) {
  if (scope.last_set_call == before) return;
  throw SqlError(SqlState::feature_not_supported, "set-returning functions are not allowed in {}", construct)
      .hint("Try moving the function into a LATERAL FROM item.")
      .at(start_of(*scope.last_set_call));
}

SqlError too_deep() { return {SqlState::statement_too_complex, "stack depth limit exceeded"}; }

}  // namespace pgwisp::binding
