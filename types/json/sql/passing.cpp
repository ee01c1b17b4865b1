#include "types/json/sql/passing.h"

#include <algorithm>

#include "types/call_context.h"
#include "types/json/json_text.h"
#include "types/value_io.h"

namespace pgwisp::sql_json {

std::optional<json_path::Item> Passing::operator()(std::string_view name) const {
  const auto found = std::ranges::find(parameters_, name, &Parameter::name);
  if (found == parameters_.end()) return std::nullopt;
  return item_of(values_[found - parameters_.begin()], found->type);
}

json_path::Item Passing::item_of(Datum value, Oid type) const {
  const auto number = [&](Numeric amount) { return json_path::Item{Jsonb::of_number(arena_, amount)}; };
  if (value.is_null()) return {};
  switch (type) {
    case oid::jsonb: return {Jsonb::from(value)};
    case oid::json: return {Jsonb::parse(arena_, value.bytes())};
    case oid::boolean: return {Jsonb::of_bool(value.is_true())};
    case oid::text:
    case oid::varchar: return {Jsonb::of_string(arena_, value.bytes())};
    case oid::int2:
    case oid::int4:
    case oid::int8: return number(numeric::of_integer(arena_, value.integer()));
    case oid::numeric: return number(Numeric::from(value));
    // As in the casts, only the digits that the type is sure of.
    case oid::float4: return number(numeric::parse(arena_, fmt::format("{:.6g}", value.real())));
    case oid::float8: return number(numeric::of_double(arena_, value.real()));
    default: break;
  }
  if (const std::optional<json_path::Datetime> datetime = json_path::Datetime::of(value, type))
    return {Jsonb::of_string(arena_, datetime->text()), datetime};
  throw json_path::PathFault(SqlError(SqlState::invalid_parameter_value,
                                      "could not convert value of type {} to jsonpath", context_.type_name(type, -1)));
}

std::string_view sql_text_of(const json_path::Item& item, CallContext& context, Arena& arena) {
  if (item.datetime) return ValueIo(context, arena, item.datetime->type()).text(item.datetime->to_datum());
  if (item.value.kind() == JsonKind::boolean) return item.value.boolean() ? "t" : "f";
  return json_as_text(arena, item.value).value_or("");
}

}  // namespace pgwisp::sql_json
