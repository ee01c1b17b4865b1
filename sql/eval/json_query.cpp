#include "sql/eval/json_query.h"

#include "base/ascii.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/emitter.h"
#include "sql/eval/operation.h"
#include "types/input_faults.h"
#include "types/json/from_json.h"
#include "types/json/path/searcher.h"
#include "types/value_io.h"

namespace pgwisp::eval {
namespace {

using sql_json::Behavior;

bool is_constrained_domain(const catalog::Transaction& catalog, Oid oid) {
  for (const Type* type = &catalog.type(oid); type->kind == TypeKind::domain; type = &catalog.type(type->element)) {
    const auto* domain = catalog.find<catalog::UserType>(type->oid);
    if (domain != nullptr && (domain->not_null || !domain->constraints.empty())) return true;
  }
  return false;
}

Jsonb json_array_of(Arena& arena, std::span<const Jsonb> values) {
  JsonbBuilder array;
  array.open(JsonKind::array);
  for (const Jsonb value : values) array.add(value);
  array.close();
  return array.finish(arena);
}

}  // namespace

JsonPassing::JsonPassing(std::span<const bound::JsonArgument> arguments) {
  for (const bound::JsonArgument& argument : arguments) {
    parameters.push_back({argument.name, argument.value->type.oid});
    values.push_back(argument.value);
  }
}

JsonQueryPlan::JsonQueryPlan(const bound::JsonQuery& query, Scratch scratch, ExpressionCompiler& compiler,
                             const std::function<Program(const bound::Expr&)>& compile)
    : options_(query.options),
      type_(query.type),
      column_(query.column),
      has_constraints_(is_constrained_domain(compiler.context().catalog(), query.type.oid)),
      scratch_(scratch),
      searcher_(compiler.new_state()) {
  const auto fallback = [&](std::string_view event, Behavior behavior, const bound::Expr& value) {
    const auto* cast = value.as<bound::Cast>();
    return Fallback{
        event, behavior, behavior == Behavior::default_value ? compile(value) : Program{}, value.type.oid != type_.oid,
        cast != nullptr && (cast->method == bound::Cast::domain || cast->method == bound::Cast::through_text)};
  };
  on_empty_ = fallback("EMPTY", options_.on_empty, *query.on_empty);
  on_error_ = fallback("ERROR", options_.on_error, *query.on_error);
}

Datum JsonQueryPlan::evaluate(Run& run, Datum document, Datum path, const json_path::Variables& variables) const {
  const bool raises_errors = options_.on_error == Behavior::error;
  const bool is_null = document.is_null() || path.is_null();
  json_path::Found found;
  if (!is_null) {
    found = run.state<json_path::Searcher>(searcher_, run.context(), run.scratch(scratch_))
                .find({Jsonb::from(document), path.bytes(), variables, !raises_errors,
                       options_.syntax == sql_json::Syntax::exists, true});
  }
  if (found.has_failed) return fall_back(run, on_error_);
  try {
    if (const std::optional<Datum> result = is_null ? of_jsonb(run, Datum::null()) : result_of(run, found))
      return *result;
  } catch (const SqlError& error) {
    if (raises_errors || !is_input_fault(error, run.context().base_type(type_.oid))) throw;
    found.has_failed = true;
  }
  if (found.has_failed) return fall_back(run, on_error_);
  if (options_.on_empty != Behavior::error) return fall_back(run, on_empty_);
  throw SqlError(SqlState::no_sql_json_item, "no SQL/JSON item found for specified path{}",
                 column_.empty() ? "" : fmt::format(" of column \"{}\"", column_));
}

std::optional<Datum> JsonQueryPlan::result_of(Run& run, const json_path::Found& found) const {
  const std::vector<Jsonb>& values = found.values;
  if (options_.syntax == sql_json::Syntax::exists) return of_truth(run, !values.empty());
  if (values.empty()) return std::nullopt;
  if (options_.wrapper == sql_json::Wrapper::unconditional ||
      (options_.wrapper == sql_json::Wrapper::conditional && values.size() > 1))
    return of_jsonb(run, json_array_of(run.scratch(scratch_), values).to_datum());
  if (values.size() > 1) throw not_single(SqlState::more_than_one_sql_json_item);
  if (options_.syntax == sql_json::Syntax::query) return of_jsonb(run, values[0].to_datum());
  if (!values[0].is_scalar()) throw not_single(SqlState::sql_json_scalar_required);
  return of_scalar(run, found.item_of(values[0]));
}

Datum JsonQueryPlan::of_scalar(Run& run, const json_path::Item& item) const {
  if (item.value.kind() == JsonKind::null) return of_jsonb(run, Datum::null());
  if (has_constraints_) return of_jsonb(run, item.value.to_datum());
  Arena& arena = run.scratch(scratch_);
  const bool keeps_quotes = type_.oid == oid::json || type_.oid == oid::jsonb;
  return ValueIo(run.context(), arena, type_.oid, type_.typmod)
      .input(keeps_quotes ? item.value.text(arena) : sql_json::sql_text_of(item, run.context(), arena));
}

Datum JsonQueryPlan::of_truth(Run& run, bool truth) const {
  const Datum value = Datum::of_bool(truth);
  if (type_.oid == oid::boolean || type_.oid == oid::int4) return value;
  if (run.context().base_type(type_.oid).oid != oid::int4) return of_jsonb(run, Jsonb::of_bool(truth).to_datum());
  run.context().check_domain(run.context().type(type_.oid), value);
  return value;
}

Datum JsonQueryPlan::of_jsonb(Run& run, Datum jsonb) const {
  return value_from_jsonb(run.context(), run.scratch(scratch_), jsonb, run.context().type(type_.oid), type_.typmod,
                          options_.omits_quotes);
}

Datum JsonQueryPlan::value_of(Run& run, const Fallback& fallback) const {
  switch (fallback.behavior) {
    case Behavior::default_value: return run.evaluate(fallback.value);
    case Behavior::is_true: return of_truth(run, true);
    case Behavior::is_false: return of_truth(run, false);
    case Behavior::empty_array: return of_jsonb(run, Jsonb::parse(run.scratch(scratch_), "[]").to_datum());
    case Behavior::empty_object: return of_jsonb(run, Jsonb::parse(run.scratch(scratch_), "{}").to_datum());
    default: return of_jsonb(run, Datum::null());
  }
}

Datum JsonQueryPlan::fall_back(Run& run, const Fallback& fallback) const {
  const bool is_default = fallback.behavior == Behavior::default_value;
  if (is_default && !fallback.needs_conversion && !fallback.ends_in_cast) return value_of(run, fallback);
  const Datum unconverted = fallback.needs_conversion ? value_of(run, fallback) : Datum::null();
  try {
    return fallback.needs_conversion ? of_jsonb(run, unconverted) : value_of(run, fallback);
  } catch (const SqlError& error) {
    if (options_.on_error == Behavior::error || !is_input_fault(error, run.context().base_type(type_.oid))) throw;
    throw SqlError(SqlState::datatype_mismatch, "could not coerce ON {} expression ({}) to the RETURNING type",
                   fallback.event, sql_json::keyword_of(fallback.behavior))
        .detail("{}", error.fields().message);
  }
}

SqlError JsonQueryPlan::not_single(SqlState state) const {
  const std::string place = column_.empty() ? "in " + ascii::to_upper(sql_json::keyword_of(options_.syntax))
                                            : fmt::format("for column \"{}\"", column_);
  if (options_.syntax == sql_json::Syntax::value)
    return {state, "JSON path expression {} must return single scalar item", place};
  return SqlError(state, "JSON path expression {} must return single item when no wrapper is requested", place)
      .hint("WITH WRAPPER puts the items in an array.");
}

void Emitter::emit_json_query(const bound::Expr& call, Slot out) {
  const bound::JsonQuery query = bound::JsonQuery::from_call(call);
  const JsonPassing passing(query.passing);
  const Slot document = value(*query.document);
  const Slot path = value(*query.path);
  const Slot values = list(passing.values);
  const JsonQueryPlan plan(query, scratch_, compiler_, [&](const bound::Expr& expr) {
    Emitter lazy(compiler_, scratch_);
    lazy.subject_ = subject_;
    return lazy.finish(lazy.value(expr));
  });
  operate(make_operation(compiler_,
                         [=, parameters = passing.parameters, scratch = scratch_](Run& run) {
                           const sql_json::Passing variables(parameters, &run[values], run.context(),
                                                             run.scratch(scratch));
                           return plan.evaluate(run, run[document], run[path], std::cref(variables));
                         }),
          out);
}

}  // namespace pgwisp::eval
