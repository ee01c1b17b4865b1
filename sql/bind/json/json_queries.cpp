// JSON_EXISTS, JSON_QUERY and JSON_VALUE.
#include <algorithm>

#include "catalog/transaction.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/json/json_forms.h"
#include "sql/bind/json/json_values.h"
#include "sql/bind/levels.h"
#include "types/json/changes.h"
#include "types/json/path/json_path.h"
#include "types/postgres/facts.h"
#include "types/xml/forms.h"

namespace pgwisp::binding {
namespace {

using sql_json::Behavior;

bool takes_behavior(sql_json::Syntax form, Behavior behavior) {
  switch (behavior) {
    case Behavior::error: return true;
    case Behavior::null:
    case Behavior::default_value: return form != sql_json::Syntax::exists;
    case Behavior::empty_array:
    case Behavior::empty_object: return form == sql_json::Syntax::query;
    default: return form == sql_json::Syntax::exists;
  }
}

Behavior checked_behavior(const syntax::JsonBehavior& written, sql_json::Syntax form, std::string_view event,
                          std::string_view column) {
  if (!written.is_written) return sql_json::usual_behavior(form);
  if (takes_behavior(form, written.behavior)) return written.behavior;
  throw SqlError(SqlState::syntax_error, "invalid ON {} behavior{}", event,
                 column.empty() ? "" : fmt::format(" for column \"{}\"", column))
      .detail("{} does not take {} here.", sql_json::keyword_of(form), sql_json::keyword_of(written.behavior))
      .at(written.location);
}

sql_json::Options checked_options(const syntax::JsonClauses& clauses, std::string_view column, int location) {
  const sql_json::Syntax form = clauses.syntax;
  if (form == sql_json::Syntax::value && clauses.returning.format.format != sql_json::Format::none) {
    throw SqlError(SqlState::syntax_error, "cannot specify FORMAT JSON in RETURNING clause of JSON_VALUE()")
        .at(clauses.returning.format.location);
  }
  if (clauses.omits_quotes && clauses.wrapper > sql_json::Wrapper::none) {
    throw SqlError(SqlState::syntax_error, "SQL/JSON QUOTES behavior must not be specified when WITH WRAPPER is used")
        .at(location);
  }
  return {.syntax = form,
          .wrapper = std::max(clauses.wrapper, sql_json::Wrapper::none),
          .omits_quotes = clauses.omits_quotes || form == sql_json::Syntax::value,
          .on_empty = checked_behavior(clauses.on_empty, form, "EMPTY", column),
          .on_error = checked_behavior(clauses.on_error, form, "ERROR", column)};
}

ValueType query_result(Scope& scope, const syntax::JsonClauses& clauses) {
  Binder& binder = scope.binder;
  if (clauses.returning.type == nullptr) {
    if (clauses.syntax == sql_json::Syntax::exists) return boolean_type;
    return binder.value_type(clauses.syntax == sql_json::Syntax::query ? oid::jsonb : oid::text);
  }
  const ValueType type = bind_json_returning(scope, clauses.returning);
  const bool holds_text =
      type.oid == oid::bytea || type.oid == oid::json || type.oid == oid::jsonb || is_string_type(binder, type.oid);
  if (clauses.returning.format.format != sql_json::Format::none && !holds_text) {
    throw SqlError(SqlState::feature_not_supported, "cannot use JSON format with non-string output types")
        .at(clauses.returning.format.location);
  }
  return type;
}

ExprPtr bind_json_path(Scope& scope, const syntax::Expr& written) {
  const ExprPtr path = bind_value(scope, written);
  if (path->type.oid == oid::unknown) return convert(scope.binder, path, {oid::jsonpath}, CastContext::implicit);
  if (ExprPtr converted = convert_unseen(scope.binder, path, {oid::jsonpath}, CastContext::explicit_only))
    return converted;
  throw SqlError(SqlState::datatype_mismatch, "JSON path expression must be of type jsonpath, not of type {}",
                 scope.binder.name_of(path->type.oid))
      .at(start_of(*path));
}

/// As PostgreSQL sees it, which needs no function for some casts that have one here. COLLATE counts too.
bool is_cast_without_function(const Expr& step) {
  const auto* call = step.as<bound::Call>();
  if (call == nullptr) return step.is<bound::Cast>() || step.is<bound::Collate>();
  if (call->spelling != bound::Spelling::explicit_cast && call->spelling != bound::Spelling::implicit_cast)
    return false;
  const postgres::CastFacts* cast = postgres::find_cast(step.args.front()->type.oid, step.type.oid);
  return cast != nullptr && cast->method != 'f';
}

/// A constant or a call, perhaps under casts. Keywords such as CURRENT_DATE, and the forms of XML and JSON, are no
/// calls.
bool may_be_default(const Binder& binder, const Expr& value) {
  const Expr* core = &value;
  while (is_cast_without_function(*core)) core = core->args.front().get();
  const auto* call = core->as<bound::Call>();
  if (call == nullptr) return core->is<bound::Constant>();
  if (call->spelling < bound::Spelling::keyword) return true;
  const catalog::Routine& routine = binder.catalog.routine(call->function);
  return !core->args.empty() && routine.builtin->cast == CastContext::none && !xml::is_form(routine.intrinsic()) &&
         !sql_json::is_form(routine.intrinsic());
}

void check_json_default(Binder& binder, const Expr& value, ValueType type, bool returns_set) {
  const auto refusal = [&](std::string_view message) {
    return SqlError(SqlState::datatype_mismatch, "{}", message).at(start_of(value));
  };
  if (!may_be_default(binder, value))
    throw refusal("can only specify a constant, non-aggregate function, or operator expression for DEFAULT");
  if (find_own_column(value) != nullptr) throw refusal("DEFAULT expression must not contain column references");
  if (returns_set) throw refusal("DEFAULT expression must not return a set");
  // What the default derives from its operands does not count.
  const Oid collation = value.is<bound::Collate>() ? value.type.collation : binder.type(value.type.oid).collation;
  if (type.collation != oid::none && collation != oid::none && type.collation != collation) {
    throw SqlError(SqlState::collation_mismatch, "collation of DEFAULT expression conflicts with RETURNING clause")
        .detail("\"{}\" versus \"{}\"", binder.catalog.find(collation)->name, binder.catalog.find(type.collation)->name)
        .at(start_of(value));
  }
}

ExprPtr bind_json_default(Scope& scope, const syntax::JsonBehavior& written, ValueType type) {
  Binder& binder = scope.binder;
  if (written.value == nullptr) return null_of(type);
  const ExprPtr set_call_before = scope.last_set_call;
  ExprPtr value = bind_value(scope, *written.value);
  check_json_default(binder, *value, type, scope.last_set_call != set_call_before);
  const Oid source = value->type.oid;
  const bool is_null = value->is<bound::Constant>() && value->as<bound::Constant>()->value.get().is_null();
  const bool needs_modifier =
      type.typmod >= 0 && value->type.typmod != type.typmod && changes::json_sized_defaults.apply();
  if ((source == type.oid && !needs_modifier) || source == oid::jsonb || is_null) return value;
  // PostgreSQL puts this in the place of any boolean, whatever its value.
  if (source == oid::boolean && binder.base_type(type.oid).oid != oid::int4)
    return read_constant(binder, "false", {oid::jsonb});

  // A cast would cut a string short.
  const bool is_sized =
      is_string_type(binder, type.oid) || binder.base_type(type.oid).category == TypeCategory::bit_string;
  const ExprPtr converted =
      convert(binder, value, type, is_sized ? CastContext::assignment : CastContext::explicit_only);
  if (converted == nullptr) {
    throw SqlError(SqlState::cannot_coerce, "cannot cast behavior expression of type {} to {}", binder.name_of(source),
                   binder.name_of(type.oid))
        .at(start_of(*value));
  }
  return spelled_as(bound::Spelling::explicit_cast, converted, converted->args);
}

/// The text of a path that is a constant, or a cast of one.
std::optional<Datum> constant_path(const Expr& path) {
  const Expr* core = &path;
  while (is_cast_without_function(*core)) core = core->args.front().get();
  const auto* constant = core->as<bound::Constant>();
  return constant != nullptr && (constant->value.get().is_null() || constant->value.get().borrows())
             ? std::optional(constant->value.get())
             : std::nullopt;
}

bool is_immutable_json_query(const bound::JsonQuery& query) {
  const std::optional<Datum> text = constant_path(*query.path);
  if (!text) return false;
  Arena arena;
  return text->is_null() || json_path::is_immutable(json_path::parse(arena, text->bytes()), [&](std::string_view name) {
           const auto found = std::ranges::find(query.passing, name, &bound::JsonArgument::name);
           return found != query.passing.end() ? found->value->type.oid : oid::none;
         });
}

}  // namespace

ExprPtr bind_json_clauses(Scope& scope, const syntax::JsonClauses& clauses, bound::JsonQuery query, int location) {
  query.options = checked_options(clauses, query.column, location);
  if (clauses.path != nullptr) query.path = bind_json_path(scope, *clauses.path);
  query.type = query_result(scope, clauses);
  if (query.type.oid == oid::jsonb) query.options.format = clauses.returning.format.format;
  query.on_empty = bind_json_default(scope, clauses.on_empty, query.type);
  query.on_error = bind_json_default(scope, clauses.on_error, query.type);
  return query.to_call(location);
}

ExprPtr bind_json_query(Scope& scope, const syntax::JsonQuery& written) {
  return bind_json_clauses(scope, written.clauses,
                           {.document = bind_json_document(scope, written.document, oid::jsonb),
                            .passing = bind_json_passing(scope, written.passing)},
                           written.location);
}

bool is_immutable_json_form(const Expr& call, const std::function<bool(Oid)>& has_unstable_text) {
  const Intrinsic form = bound::json_form_of(call);
  if (form == Intrinsic::json_query) return is_immutable_json_query(bound::JsonQuery::from_call(call));
  if (form != Intrinsic::json_construct) return form != Intrinsic::json_table;
  return std::ranges::none_of(call.args, [&](const ExprPtr& operand) {
    const Oid type = operand->type.oid;
    return type != oid::unknown && type != oid::time && type != oid::timetz && has_unstable_text(type);
  });
}

}  // namespace pgwisp::binding
