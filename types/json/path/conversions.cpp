#include "types/json/path/conversions.h"

#include <array>
#include <charconv>
#include <cmath>

#include "base/ascii.h"
#include "types/call_context.h"
#include "types/json/changes.h"
#include "types/json/json_text.h"
#include "types/value_io.h"

namespace pgwisp::json_path {
namespace {

constexpr SqlState bad_number = SqlState::non_numeric_sql_json_item;
constexpr SqlState bad_datetime = SqlState::invalid_argument_for_sql_json_datetime_function;

/// One method applied to one item.
class Conversion {
 public:
  Conversion(const Node& method, const Item& item, const Environment& environment)
      : method_(method),
        value_(item.value),
        is_datetime_(item.datetime.has_value()),
        environment_(environment),
        arena_(environment.arena) {}

  Jsonb to_double() const {
    require_string_or_number();
    std::string_view digits = ascii::trim(text());
    if (digits.starts_with('+')) digits.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    const bool is_read = error == std::errc() && end == digits.end();
    if (is_read && std::isfinite(value)) return is_number() ? value_ : number(numeric::of_double(arena_, value));
    if (changes::json_path_conversions.apply()) throw is_read ? not_finite() : invalid_for(oid::float8);
    throw SqlError(bad_number, "{} argument of jsonpath item method .double() is {}",
                   is_number() ? "numeric" : "string",
                   is_number() ? "out of range for type double precision"
                               : "not a valid representation of a double precision number");
  }

  /// A number is rounded, while a string must be an integer already.
  Jsonb to_integer(Oid type) const {
    require_string_or_number();
    const std::optional<std::int64_t> value = is_number() ? numeric::to_int64(value_.number()) : read(type).integer();
    if (!value || (type == oid::int4 && !std::in_range<std::int32_t>(*value))) throw invalid_for(type);
    return number(numeric::of_integer(arena_, *value));
  }

  Jsonb to_decimal() const {
    require_string_or_number();
    const Numeric value = is_number() ? value_.number() : Numeric::from(read(oid::numeric));
    if (!value.is_finite()) throw not_finite();
    return number(method_.operands.size() == 1 ? value : Numeric::from(read(oid::numeric, decimal_modifier())));
  }

  Jsonb to_boolean() const {
    if (value_.kind() == JsonKind::boolean) return value_;
    if (!is_number() && !is_string()) throw only_for(bad_number, "a boolean, string, or numeric value");
    if (is_string()) {
      if (ascii::trim(text()) != text()) throw invalid_for(oid::boolean);
      return Jsonb::of_bool(read(oid::boolean).is_true());
    }
    const std::string_view digits = text();
    std::int32_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc() || end != digits.end()) throw invalid_for(oid::boolean);
    return Jsonb::of_bool(value != 0);
  }

  Jsonb to_string() const {
    if (!value_.is_scalar() || value_.kind() == JsonKind::null)
      throw only_for(bad_number, "a boolean, string, numeric, or datetime value");
    return Jsonb::of_string(arena_, text());
  }

  /// `type` is none for `.datetime()`, which takes any.
  Item to_datetime(Oid type) const {
    if (!is_string()) throw only_for(bad_datetime, "a string");
    const bool has_argument = method_.operands.size() > 1;
    const bool has_template = has_argument && type == oid::none;
    DatetimeReader& reader = environment_.reader;
    std::optional<Datetime> datetime =
        has_template ? reader.read(text(), method_.operands[1]->value.string()) : reader.read(text());
    if (datetime && type != oid::none)
      datetime = convert(*datetime, type, environment_.session, environment_.uses_zone);
    if (!datetime) {
      SqlError error(bad_datetime, "{} format is not recognized: \"{}\"", method_.name, text());
      throw type != oid::none ? error
                              : error.hint("Use a datetime template argument to specify the input data format.");
    }
    if (has_argument && !has_template)
      datetime = rounded(*datetime, argument(1, bad_datetime, "time precision"), environment_.session);
    return {Jsonb::of_string(arena_, datetime->text()), datetime};
  }

 private:
  bool is_number() const { return value_.kind() == JsonKind::number; }
  bool is_string() const { return value_.kind() == JsonKind::string && !is_datetime_; }
  std::string_view text() const { return json_as_text(arena_, value_).value_or(""); }
  Jsonb number(Numeric value) const { return Jsonb::of_number(arena_, value); }

  SqlError only_for(SqlState state, std::string_view items) const {
    return {state, "jsonpath item method .{}() can only be applied to {}", method_.name, items};
  }
  SqlError invalid_for(Oid type) const {
    return {bad_number, "argument \"{}\" of jsonpath item method .{}() is invalid for type {}", text(), method_.name,
            environment_.session.type(type).display_name()};
  }
  SqlError not_finite() const {
    return {bad_number, "NaN or Infinity is not allowed for jsonpath item method .{}()", method_.name};
  }
  void require_string_or_number() const {
    if (!is_number() && !is_string()) throw only_for(bad_number, "a string or numeric value");
  }

  Datum read(Oid type, std::int32_t typmod = -1) const {
    try {
      return ValueIo(environment_.session, arena_, type, typmod).input(text());
    } catch (const SqlError& error) {
      if (!is_suppressible(error)) throw;
      throw invalid_for(type);
    }
  }

  std::int32_t argument(std::size_t index, SqlState state, std::string_view what) const {
    if (index >= method_.operands.size()) return 0;
    const std::optional<std::int64_t> value = numeric::to_int64(method_.operands[index]->value.number());
    if (value && std::in_range<std::int32_t>(*value)) return static_cast<std::int32_t>(*value);
    throw SqlError(state, "{} of jsonpath item method .{}() is out of range for type integer", what, method_.name);
  }

  std::int32_t decimal_modifier() const {
    const std::array numbers{argument(1, bad_number, "precision"), argument(2, bad_number, "scale")};
    try {
      return environment_.session.type(oid::numeric).ops->parse_modifier(numbers, environment_.session);
    } catch (const SqlError& error) {
      if (changes::json_path_silent_modifiers.apply()) throw;
      throw PathFault(error);
    }
  }

  const Node& method_;
  Jsonb value_;
  bool is_datetime_;
  const Environment& environment_;
  Arena& arena_;
};

}  // namespace

std::optional<Item> apply_conversion(const Node& method, const Item& item, const Environment& environment) {
  const Conversion conversion(method, item, environment);
  const std::string& name = method.name;
  if (name == "double") return Item{conversion.to_double()};
  if (name == "integer") return Item{conversion.to_integer(oid::int4)};
  if (name == "bigint") return Item{conversion.to_integer(oid::int8)};
  if (name == "number" || name == "decimal") return Item{conversion.to_decimal()};
  if (name == "boolean") return Item{conversion.to_boolean()};
  if (name == "string") return Item{conversion.to_string()};
  const Oid type = datetime_type_of_method(name);
  if (type == oid::none && name != "datetime") return std::nullopt;
  return conversion.to_datetime(type);
}

}  // namespace pgwisp::json_path
