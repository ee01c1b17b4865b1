#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

#include "types/numbers/number_errors.h"
#include "types/oid.h"

/// Range checks and parsing for smallint, integer, bigint and their kin.
namespace pgwisp {

template <std::signed_integral T>
inline constexpr std::string_view integer_type_name = sizeof(T) == 2   ? "smallint"
                                                      : sizeof(T) == 4 ? "integer"
                                                                       : "bigint";

/// The same value in a narrower type, or 22003.
template <std::signed_integral To, class From>
To narrow(From value) {
  if (value != static_cast<To>(value)) [[unlikely]]
    raise_out_of_range(integer_type_name<To>);
  return static_cast<To>(value);
}

/// The input function of the integer type of this width.
template <std::signed_integral T>
T parse_integer(std::string_view text);
Oid parse_oid(std::string_view text);
/// Any spelling of a boolean, with no blanks around it.
std::optional<bool> parse_boolean(std::string_view word);

}  // namespace pgwisp
