// pg_size_pretty and pg_size_bytes.
#include <array>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "base/text_cursor.h"
#include "types/define.h"
#include "types/numbers/changes.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/number_errors.h"

namespace pgwisp {
namespace {

/// Each is 1024 of the one before.
constexpr std::array<std::string_view, 6> units{"bytes", "kB", "MB", "GB", "TB", "PB"};

/// Uses the smallest unit in which the size rounds to less than 10240.
Text pretty_numeric(Arena& arena, Numeric size) {
  constexpr int limit = 10 * 1024;
  if (!size.is_finite()) return arena.copy(numeric::to_string(size) + " PB");
  if (numeric::compare(numeric::absolute(size), Numeric::small(limit)) < 0)
    return arena.copy(numeric::to_string(size) + " bytes");
  for (std::size_t unit = 1;; ++unit) {
    const mpz_class count = BigDecimal(size).divided(BigDecimal(Int128{1} << 10 * unit), 0).coefficient;
    if (abs(count) < limit || unit + 1 == units.size())
      return arena.copy(fmt::format("{} {}", count.get_str(), units[unit]));
  }
}

Text pretty_bigint(Arena& arena, std::int64_t size) { return pretty_numeric(arena, numeric::of_integer(arena, size)); }

/// The length of the number that the text starts with; 0 if there is none.
std::size_t number_length(std::string_view text) {
  TextCursor cursor(text);
  if (!cursor.take('+')) cursor.take('-');
  std::size_t digits = cursor.take_while(ascii::is_digit).size();
  if (cursor.take('.')) digits += cursor.take_while(ascii::is_digit).size();
  if (TextCursor ahead = cursor; (ahead.take('e') || ahead.take('E')) && ahead.take_integer<int>()) cursor = ahead;
  return digits == 0 ? 0 : text.size() - cursor.rest().size();
}

std::int64_t size_in_bytes(Arena& arena, Text text) {
  const auto invalid = [text] {
    return SqlError(SqlState::invalid_parameter_value, "invalid size: \"{}\"", text.view());
  };
  const std::string_view size = ascii::trim(text);
  const std::size_t length = number_length(size);
  if (length == 0) throw invalid();
  const Numeric count = numeric::parse(arena, size.substr(0, length));
  const std::string_view name = ascii::trim(size.substr(length));
  const bool has_short_unit = changes::short_byte_unit.apply();
  const bool is_bytes = name.empty() || (has_short_unit && ascii::equal_ignoring_case(name, "B"));
  const auto unit = std::ranges::find_if(
      units, [&](std::string_view known) { return is_bytes || ascii::equal_ignoring_case(name, known); });
  if (unit == units.end()) {
    throw invalid()
        .detail("Invalid size unit: \"{}\".", name)
        .hint(R"(Valid units are "bytes", {}"kB", "MB", "GB", "TB", and "PB".)", has_short_unit ? R"("B", )" : "");
  }
  const Numeric factor = Numeric::small(std::int64_t{1} << 10 * (unit - units.begin()));
  const std::optional<std::int64_t> bytes = numeric::to_int64(numeric::multiply(arena, count, factor));
  if (!bytes) raise_out_of_range("bigint");
  return *bytes;
}

constexpr auto functions =
    builtins(function<pretty_bigint>("pg_size_pretty"), function<pretty_numeric>("pg_size_pretty"),
             function<size_in_bytes>("pg_size_bytes"));

}  // namespace

extern constinit const Module byte_sizes_module{.functions = functions};

}  // namespace pgwisp
