// SQL/JSON's constructors and aggregates, and IS JSON.
#include <algorithm>

#include "catalog/transaction.h"
#include "sql/bind/expressions/aggregates.h"
#include "sql/bind/expressions/collation.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/json/json_forms.h"
#include "sql/bind/json/json_values.h"
#include "types/json/changes.h"
#include "types/registry.h"

namespace pgwisp::binding {
namespace {

using JsonSyntax = sql_json::Syntax;

bool is_json_aggregate(JsonSyntax form) {
  return form == JsonSyntax::object_aggregate || form == JsonSyntax::array_aggregate;
}

ExprPtr bind_text_with_unique_keys(Scope& scope, const syntax::JsonValue& written, int location) {
  const ExprPtr value = bind_json_operand(scope, *written.expr);
  if (written.format.format > sql_json::Format::json && value->type.oid != oid::bytea) {
    throw SqlError(SqlState::feature_not_supported, "cannot use JSON FORMAT ENCODING clause for non-bytea input types")
        .at(written.format.location);
  }
  ExprPtr text = json_source_as_text(scope, value, written.format.format);
  if (text->type.oid == oid::text) return text;
  throw SqlError(SqlState::datatype_mismatch, "cannot use non-string types with WITH UNIQUE KEYS clause").at(location);
}

ExprList bind_constructor_operands(Scope& scope, const syntax::JsonConstructor& written) {
  switch (written.options.syntax) {
    case JsonSyntax::parse:
      return {written.options.unique_keys ? bind_text_with_unique_keys(scope, written.values[0], written.location)
                                          : bind_json_document(scope, written.values[0], oid::json)};
    case JsonSyntax::serialize: return {bind_json_text(scope, written.values[0])};
    default: break;
  }
  ExprList operands;
  for (const syntax::JsonValue& value : written.values) {
    // A key that is a literal or a parameter stays without a type.
    if (value.key != nullptr) {
      const bool is_bare = value.key->is<syntax::Literal>() || value.key->is<syntax::Parameter>();
      operands.push_back(is_bare ? bind_value(scope, *value.key) : bind_json_element(scope, {value.key}));
    }
    operands.push_back(bind_json_element(scope, value));
  }
  return operands;
}

ValueType constructor_result(Scope& scope, const syntax::JsonConstructor& written, const ExprList& operands) {
  Binder& binder = scope.binder;
  const JsonSyntax form = written.options.syntax;
  if (written.returning.type == nullptr) {
    if (form == JsonSyntax::serialize) return binder.value_type(oid::text);
    const bool has_jsonb =
        std::ranges::any_of(operands, [](const ExprPtr& one) { return one->type.oid == oid::jsonb; });
    return {has_jsonb && form != JsonSyntax::scalar ? oid::jsonb : oid::json};
  }
  const ValueType type = bind_json_returning(scope, written.returning);
  if (form == JsonSyntax::serialize && type.oid != oid::bytea && !is_string_type(binder, type.oid)) {
    throw SqlError(SqlState::datatype_mismatch, "cannot use type {} in RETURNING clause of JSON_SERIALIZE()",
                   binder.name_of(type.oid))
        .hint("Return a string or a bytea.");
  }
  return is_json_aggregate(form) ? type : derived_type(binder, type.oid, type.typmod, operands);
}

ExprPtr call_json_aggregate(Scope& scope, const syntax::JsonConstructor& written, ExprList operands, Oid result,
                            const ExprPtr& set_call_before) {
  const sql_json::Options options = written.options;
  const std::string name = fmt::format("{}{}_agg{}{}", result == oid::jsonb ? "jsonb" : "json",
                                       options.syntax == JsonSyntax::object_aggregate ? "_object" : "",
                                       options.unique_keys ? "_unique" : "", options.absent_on_null ? "_strict" : "");
  const catalog::Routine& routine = scope.binder.catalog.routine(registry::functions_named(name).front().oid);
  return bind_aggregate(scope, written.clauses, {routine, std::move(operands), result}, set_call_before);
}

ExprPtr convert_to_returned(Scope& scope, const ExprPtr& value, ValueType type, int location) {
  Binder& binder = scope.binder;
  if (type.oid == oid::bytea) {
    const ExprPtr text = convert_unseen(binder, value, {oid::text}, CastContext::assignment);
    return recode_unseen(scope, "convert_to", text, sql_json::Format::utf8);
  }
  const bool assigns = changes::json_strict_returning.apply();
  if (ExprPtr converted =
          convert_unseen(binder, value, type, assigns ? CastContext::assignment : CastContext::explicit_only))
    return converted;
  throw SqlError(SqlState::cannot_coerce, "cannot cast type {} to {}", binder.name_of(value->type.oid),
                 binder.name_of(type.oid))
      .at(location);
}

}  // namespace

ExprPtr bind_json_constructor(Scope& scope, const syntax::JsonConstructor& written) {
  if (written.subquery != nullptr) return bind_value(scope, *written.subquery);
  const ExprPtr set_call_before = scope.last_set_call;
  ExprList operands = bind_constructor_operands(scope, written);
  const ValueType type = constructor_result(scope, written, operands);
  sql_json::Options options = written.options;
  // Only for jsonb does FORMAT JSON change anything: the value is then made as text.
  if (type.oid == oid::jsonb) options.format = written.returning.format.format;
  const Oid made = options.syntax == JsonSyntax::serialize                              ? oid::text
                   : type.oid == oid::jsonb && options.format == sql_json::Format::none ? oid::jsonb
                                                                                        : oid::json;
  const ExprPtr value = is_json_aggregate(options.syntax)
                            ? call_json_aggregate(scope, written, std::move(operands), made, set_call_before)
                            : bound::make_json_form(Intrinsic::json_construct, options, scope.binder.value_type(made),
                                                    std::move(operands), written.location);
  return bound::make_json_form(Intrinsic::json_returning, options, type,
                               {convert_to_returned(scope, value, type, written.location)}, written.location);
}

ExprPtr bind_json_test(Scope& scope, const syntax::JsonTest& written) {
  const ExprPtr value = json_source_as_text(scope, bind_json_operand(scope, *written.value), written.options.format);
  const Oid type = value->type.oid;
  if (type != oid::text && type != oid::json && type != oid::jsonb)
    throw SqlError(SqlState::datatype_mismatch, "cannot use type {} in IS JSON predicate", scope.binder.name_of(type));
  return bound::make_json_form(Intrinsic::json_test, written.options, boolean_type, {value}, written.location);
}

}  // namespace pgwisp::binding
