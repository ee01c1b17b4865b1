// The type pg_lsn: a place in a write-ahead log. pgwisp has no such log, but applications store these values.
#include <fmt/format.h>

#include <charconv>

#include "base/sql_error.h"
#include "types/numbers/decimal/numeric.h"
#include "types/numbers/number_errors.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp {
namespace {

using Position = IntegerOf<3220, std::uint64_t>;

std::optional<std::uint64_t> parse_half(std::string_view digits) {
  std::uint32_t half = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), half, 16);
  if (digits.size() > 8 || error != std::errc() || end != digits.end()) return std::nullopt;
  return half;
}

Datum input_position(std::string_view text, const Io&) {
  const std::size_t slash = text.find('/');
  const auto high = parse_half(text.substr(0, slash));
  const auto low = slash != std::string_view::npos ? parse_half(text.substr(slash + 1)) : std::nullopt;
  if (!high || !low) raise_invalid_text("pg_lsn", text);
  return Position{*high << 32 | *low}.to_datum();
}

void output_position(Buffer& out, Datum value, const Io&) {
  const std::uint64_t position = Position::from(value).value;
  out.commit(fmt::format_to(out.reserve(17), "{:X}/{:X}", position >> 32, position & 0xffffffff));
}

int compare_positions(Datum left, Datum right, const Collation*) {
  return three_way(Position::from(left).value, Position::from(right).value);
}

constexpr TypeOps position_ops{
    .representation = Position::type_oid,
    .wire_form = WireForm::ascii,
    .input = input_position,
    .output = output_position,
    .receive = receive_integer<std::int64_t>,
    .send = send_integer<std::int64_t>,
    .compare = compare_positions,
    .hash = hash_integer,
    .order_prefix = [](Datum value, const Collation*) { return Position::from(value).value; },
    .prefix_decides = true};

Position of_numeric(Arena& arena, Numeric number) {
  if (!number.is_finite())
    throw SqlError(SqlState::feature_not_supported, "cannot convert {} to pg_lsn",
                   number.is_nan() ? "NaN" : "infinity");
  // Counted from the middle, every position is a bigint.
  constexpr std::uint64_t middle = std::uint64_t{1} << 63;
  const std::optional<std::int64_t> offset =
      numeric::to_int64(numeric::subtract(arena, numeric::round(arena, number, 0), numeric::of_integer(arena, middle)));
  if (!offset) throw SqlError(SqlState::invalid_parameter_value, "pg_lsn out of range");
  return {static_cast<std::uint64_t>(*offset) + middle};
}

Position add_bytes(Arena& arena, Position position, Numeric bytes) {
  if (bytes.is_nan()) throw SqlError(SqlState::feature_not_supported, "cannot add NaN to pg_lsn");
  return of_numeric(arena, numeric::add(arena, numeric::of_integer(arena, position.value), bytes));
}

Position add_to_bytes(Arena& arena, Numeric bytes, Position position) { return add_bytes(arena, position, bytes); }

Position subtract_bytes(Arena& arena, Position position, Numeric bytes) {
  if (bytes.is_nan()) throw SqlError(SqlState::feature_not_supported, "cannot subtract NaN from pg_lsn");
  return add_bytes(arena, position, numeric::negate(bytes));
}

Numeric bytes_between(Arena& arena, Position left, Position right) {
  return numeric::of_integer(arena, Int128{left.value} - right.value);
}

constexpr Type types[] = {
    {.oid = Position::type_oid, .name = "pg_lsn", .length = 8, .array = 3221, .ops = &position_ops}};

constexpr auto functions = builtins(
    ordering<"pg_lsn_", Position::type_oid, compare_positions>("pg_lsn_cmp"), function<of_numeric>("pg_lsn"),
    function<add_bytes>("pg_lsn_pli").as_operator("+"), function<add_to_bytes>("numeric_pl_pg_lsn").as_operator("+"),
    function<subtract_bytes>("pg_lsn_mii").as_operator("-"), function<bytes_between>("pg_lsn_mi").as_operator("-"),
    function<bytes_between>("pg_wal_lsn_diff"));

constexpr BuiltinClass classes[] = {
    {10067, oid::btree_method, "pg_lsn_ops", Position::type_oid, 3253},
    {10068, oid::hash_method, "pg_lsn_ops", Position::type_oid, 3254},
    {10160, oid::brin_method, "pg_lsn_minmax_ops", Position::type_oid, 4082},
    {10161, oid::brin_method, "pg_lsn_minmax_multi_ops", Position::type_oid, 4615, "", false},
    {10162, oid::brin_method, "pg_lsn_bloom_ops", Position::type_oid, 4590, "", false},
};

}  // namespace

extern constinit const Module log_position_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
