#include "types/json/sql/forms.h"

#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/define.h"
#include "types/json/json_text.h"
#include "types/json/to_json.h"

namespace pgwisp::sql_json {
namespace {

Datum pass_on(CallFrame& frame) { return frame[1]; }

Datum construct(CallFrame& frame) {
  const Options options = Options::from(frame[0]);
  if (options.syntax != Syntax::parse && options.syntax != Syntax::serialize) return json_of_arguments(frame, options);
  const Datum value = frame[1];
  if (value.is_null()) return value;
  if (frame.argument_type(1).oid == oid::jsonb) return Datum::of_bytes(Jsonb::from(value).text(frame.arena()));
  if (options.unique_keys && !Json::parse(frame.arena(), value.bytes()).has_unique_keys(frame.arena()))
    throw SqlError(SqlState::duplicate_json_object_key_value, "duplicate JSON object key value");
  return value;
}

bool has_shape(JsonKind kind, Syntax test) {
  if (test == Syntax::is_any) return true;
  return test == (kind == JsonKind::object  ? Syntax::is_object
                  : kind == JsonKind::array ? Syntax::is_array
                                            : Syntax::is_scalar);
}

Datum test(CallFrame& frame) {
  const Options options = Options::from(frame[0]);
  const Datum value = frame[1];
  if (value.is_null()) return value;
  const Oid type = frame.argument_type(1).oid;
  if (type == oid::jsonb) return Datum::of_bool(has_shape(Jsonb::from(value).kind(), options.syntax));
  try {
    const Json json = type == oid::json ? Json::from(value) : Json::parse(frame.arena(), value.bytes());
    return Datum::of_bool(has_shape(json.kind(), options.syntax) &&
                          (!options.unique_keys || json.has_unique_keys(frame.arena())));
  } catch (const SqlError& error) {
    if (!sql_state_code(error.state()).starts_with("22")) throw;
    return Datum::of_bool(false);
  }
}

/// The executor has code of its own for these, which evaluates a default only where one is needed.
Datum never_called(CallFrame&) { throw SqlError(SqlState::internal_error, "a form of SQL/JSON was left unplanned"); }

constexpr Oid form_parameters[] = {oid::internal};

/// Its result has the type of its expression.
constexpr Builtin form(Intrinsic which, Datum (*call)(CallFrame&), Oid result = oid::any) {
  return {.name = name_of(which),
          .result = result,
          .parameters = form_parameters,
          .volatility = Volatility::stable,
          .strict = false,
          .intrinsic = which,
          .call = call};
}

constexpr auto functions =
    builtins(form(Intrinsic::json_formatted, pass_on), form(Intrinsic::json_returning, pass_on),
             form(Intrinsic::json_construct, construct), form(Intrinsic::json_test, test, oid::boolean),
             form(Intrinsic::json_query, never_called), form(Intrinsic::json_table, never_called, oid::record));

}  // namespace

extern constinit const Module form_module{.functions = functions};

}  // namespace pgwisp::sql_json
