#pragma once

#include <bit>

#include "types/builtin.h"

/// The forms of SQL/JSON are calls of built-ins that SQL cannot name. The first argument of each is a constant that
/// holds its `Options`.
///
///     json_formatted  OPTIONS, value    Gives the value, which is under the implicit casts that read it as JSON
///     json_returning  OPTIONS, value    The same for the casts of a constructor or an aggregate to its RETURNING type
///     json_construct  OPTIONS, values...
///     json_test       OPTIONS, value
///     json_query      see `catalog/bound/json_forms.h`
///     json_table      likewise
///
/// All are marked stable, so that none is computed while planning. `sql/bind/` knows when one is immutable.
namespace pgwisp::sql_json {

constexpr bool is_form(Intrinsic intrinsic) {
  return intrinsic >= Intrinsic::json_formatted && intrinsic <= Intrinsic::json_table;
}

/// No name of a user's function is likely to clash with these.
constexpr std::string_view name_of(Intrinsic form) {
  constexpr std::string_view names[] = {"sql/json formatted", "sql/json returning", "sql/json constructor",
                                        "sql/json test",      "sql/json query",     "sql/json table"};
  return names[static_cast<int>(form) - static_cast<int>(Intrinsic::json_formatted)];
}

enum class Syntax : std::uint8_t {
  object,
  array,
  object_aggregate,
  array_aggregate,
  parse,
  scalar,
  serialize,
  exists,
  query,
  value,
  /// IS JSON.
  is_any,
  is_object,
  is_array,
  is_scalar,
};

/// In lower case, as it names a column.
constexpr std::string_view keyword_of(Syntax syntax) {
  constexpr std::string_view keywords[] = {"json_object", "json_array",  "json_objectagg", "json_arrayagg",
                                           "json",        "json_scalar", "json_serialize", "json_exists",
                                           "json_query",  "json_value"};
  return syntax < Syntax::is_any ? keywords[static_cast<int>(syntax)] : "";
}

/// The last three are FORMAT JSON with an ENCODING.
enum class Format : std::uint8_t { none, json, utf8, utf16, utf32 };

constexpr std::string_view encoding_of(Format format) {
  return format == Format::utf16 ? "UTF16" : format == Format::utf32 ? "UTF32" : "UTF8";
}

enum class Wrapper : std::uint8_t { unspecified, none, conditional, unconditional };

/// What is done ON EMPTY or ON ERROR.
enum class Behavior : std::uint8_t {
  null,
  error,
  is_true,
  is_false,
  unknown,
  empty_array,
  empty_object,
  default_value,
};

constexpr std::string_view keyword_of(Behavior behavior) {
  constexpr std::string_view keywords[] = {"NULL",    "ERROR",       "TRUE",         "FALSE",
                                           "UNKNOWN", "EMPTY ARRAY", "EMPTY OBJECT", "DEFAULT"};
  return keywords[static_cast<int>(behavior)];
}

/// Where no clause says otherwise.
constexpr Behavior usual_behavior(Syntax syntax) {
  return syntax == Syntax::exists ? Behavior::is_false : Behavior::null;
}

/// What the keywords of a form say.
struct Options {
  Syntax syntax = Syntax::object;
  /// Of the value in `json_formatted`, and otherwise of the result.
  Format format = Format::none;
  bool absent_on_null = false;
  bool unique_keys = false;
  Wrapper wrapper = Wrapper::unspecified;
  bool omits_quotes = false;
  Behavior on_empty = Behavior::null;
  Behavior on_error = Behavior::null;

  /// As a bigint.
  Datum to_datum() const { return Datum::of_integer(std::bit_cast<std::int64_t>(*this)); }
  static Options from(Datum value) { return std::bit_cast<Options>(value.integer()); }
};

}  // namespace pgwisp::sql_json
