#include "sql/bind/json/json_values.h"

#include <algorithm>

#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/expression.h"
#include "types/json/changes.h"

namespace pgwisp::binding {
namespace {

using sql_json::Format;

bool is_json_type(Oid type) { return type == oid::json || type == oid::jsonb; }

/// The steps that lead up from a `Subject`, over `value` instead.
ExprPtr unseen_steps(const ExprPtr& steps, const ExprPtr& value) {
  if (steps->is<bound::Subject>()) return value;
  ExprList args = steps->args;
  args.front() = unseen_steps(args.front(), value);
  return spelled_as(bound::Spelling::implicit_cast, steps, std::move(args));
}

ExprPtr mark_formatted(const ExprPtr& converted, const ExprPtr& value, Format format) {
  if (converted == value) return value;
  return bound::make_json_form(Intrinsic::json_formatted, {.format = format}, converted->type, {converted},
                               start_of(*value));
}

ExprPtr bind_with_format(Scope& scope, const syntax::JsonValue& written) {
  ExprPtr value = bind_json_operand(scope, *written.expr);
  if (written.format.format > Format::json && value->type.oid != oid::bytea) {
    throw SqlError(SqlState::datatype_mismatch, "JSON ENCODING clause is only allowed for bytea input type")
        .at(written.format.location);
  }
  return value;
}

/// Reads a bytea as text if it `decodes`. Null if there is no cast.
ExprPtr cast_to_document(Scope& scope, const ExprPtr& value, Format format, Oid type, bool decodes) {
  const bool is_encoded = decodes && value->type.oid == oid::bytea;
  const ExprPtr source = is_encoded ? recode_unseen(scope, "convert_from", value, format) : value;
  const ExprPtr converted = convert_unseen(scope.binder, source, {type}, CastContext::explicit_only);
  return converted != nullptr ? mark_formatted(converted, value, format) : nullptr;
}

ExprPtr read_as_json(Scope& scope, const ExprPtr& value, const syntax::JsonFormat& written) {
  if (is_json_type(value->type.oid)) return value;
  if (value->type.oid != oid::bytea && !is_string_type(scope.binder, value->type.oid)) {
    throw SqlError(SqlState::datatype_mismatch, "cannot use non-string types with {} FORMAT JSON clause",
                   written.format == Format::none ? "implicit" : "explicit")
        .at(written.location >= 0 ? written.location : start_of(*value));
  }
  return cast_to_document(scope, value, written.format, oid::json, true);
}

/// The types whose values are items of a path as they are.
bool is_path_scalar(const Binder& binder, Oid type) {
  constexpr Oid scalars[] = {oid::boolean, oid::numeric, oid::int2, oid::int4,   oid::int8,      oid::float4,
                             oid::float8,  oid::date,    oid::time, oid::timetz, oid::timestamp, oid::timestamptz};
  return std::ranges::count(scalars, type) > 0 || is_string_type(binder, type);
}

ExprPtr bind_json_argument(Scope& scope, const syntax::JsonValue& written) {
  ExprPtr value = bind_with_format(scope, written);
  const Format format = written.format.format;
  const bool has_format = format != Format::none;
  if (has_format ? is_json_type(value->type.oid) : is_path_scalar(scope.binder, value->type.oid)) return value;
  if (ExprPtr document = cast_to_document(scope, value, format, has_format ? oid::json : oid::jsonb, has_format))
    return document;
  const ExprPtr call = call_builtin(scope, has_format ? "to_json" : "to_jsonb", {value});
  return mark_formatted(spelled_as(bound::Spelling::implicit_cast, call, call->args), value, format);
}

}  // namespace

bool is_string_type(const Binder& binder, Oid type) { return binder.base_type(type).category == TypeCategory::string; }

ExprPtr spelled_as(bound::Spelling spelling, const ExprPtr& step, ExprList args) {
  bound::Node node = step->node;
  if (auto* call = std::get_if<bound::Call>(&node)) call->spelling = spelling;
  if (auto* cast = std::get_if<bound::Cast>(&node)) cast->spelling = spelling;
  return make_expr(std::move(node), step->type, std::move(args), step->location);
}

ExprPtr convert_unseen(Binder& binder, const ExprPtr& value, ValueType type, CastContext context) {
  if (value->type.oid == type.oid && type.typmod < 0) return value;
  // A conversion would rearrange a constant or a COLLATE.
  const ExprPtr stand_in = make_expr(bound::Subject{}, value->type);
  const ExprPtr steps = convert(binder, stand_in, type, context);
  return steps != nullptr ? unseen_steps(steps, value) : nullptr;
}

ExprPtr recode_unseen(Scope& scope, std::string_view function, const ExprPtr& value, Format format) {
  const ExprPtr encoding = bound::make_constant(Datum::of_bytes(sql_json::encoding_of(format)), {oid::name});
  const ExprPtr call = call_builtin(scope, function, {value, encoding});
  return spelled_as(bound::Spelling::implicit_cast, call, call->args);
}

ExprPtr bind_json_operand(Scope& scope, const syntax::Expr& expr) {
  return resolve_unknown(scope.binder, bind_value(scope, expr));
}

ExprPtr bind_json_element(Scope& scope, const syntax::JsonValue& written) {
  ExprPtr value = bind_with_format(scope, written);
  if (written.format.format != Format::none) return read_as_json(scope, value, written.format);
  // A user's type may have a cast that says what its JSON is.
  const Type& type = scope.binder.base_type(value->type.oid);
  if (type.oid < oid::first_user_object || type.is_array() || type.kind == TypeKind::composite ||
      find_cast_path(scope.binder, type.oid, oid::json, CastContext::explicit_only).method != CastMethod::function)
    return value;
  return cast_to_document(scope, value, Format::none, oid::json, false);
}

ExprPtr bind_json_text(Scope& scope, const syntax::JsonValue& written) {
  return read_as_json(scope, bind_with_format(scope, written), written.format);
}

ExprPtr bind_json_document(Scope& scope, const syntax::JsonValue& written, Oid type) {
  const ExprPtr value = bind_with_format(scope, written);
  const Format format = written.format.format;
  if (ExprPtr document = cast_to_document(scope, value, format, type, format != Format::none || type == oid::json))
    return document;
  throw SqlError(SqlState::cannot_coerce, "cannot cast type {} to {}", scope.binder.name_of(value->type.oid),
                 scope.binder.name_of(type))
      .at(start_of(*value));
}

std::vector<bound::JsonArgument> bind_json_passing(Scope& scope, syntax::List<syntax::JsonValue> passing) {
  std::vector<bound::JsonArgument> arguments;
  arguments.reserve(passing.size());
  for (const syntax::JsonValue& written : passing)
    arguments.push_back({std::string(written.name), bind_json_argument(scope, written)});
  return arguments;
}

ExprPtr json_source_as_text(Scope& scope, const ExprPtr& value, Format format) {
  if (value->type.oid == oid::bytea)
    return mark_formatted(recode_unseen(scope, "convert_from", value, format), value, format);
  const ExprPtr text = is_string_type(scope.binder, value->type.oid)
                           ? convert(scope.binder, value, {oid::text}, CastContext::implicit)
                           : nullptr;
  return text != nullptr ? text : value;
}

ValueType bind_json_returning(Scope& scope, const syntax::JsonReturning& returning) {
  const auto refusal = [&](std::string_view message) {
    return SqlError(SqlState::feature_not_supported, "{}", message);
  };
  const ValueType type = bind_type(*returning.type, scope.binder.context);
  if (returning.type->is_set) throw refusal("returning SETOF types is not supported in SQL/JSON functions");
  if (scope.binder.type(type.oid).kind == TypeKind::pseudo && changes::json_strict_returning.apply())
    throw refusal("returning pseudo-types is not supported in SQL/JSON functions");
  const auto [format, location] = returning.format;
  if (format > Format::json && type.oid != oid::bytea)
    throw refusal("cannot set JSON encoding for non-bytea output types").at(location);
  if (format > Format::utf8) throw refusal("unsupported JSON encoding").hint("Only UTF8 is supported.").at(location);
  return type;
}

}  // namespace pgwisp::binding
