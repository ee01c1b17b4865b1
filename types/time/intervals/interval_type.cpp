// The interval type: its descriptor, modifier and order.
#include <algorithm>

#include "base/sql_error.h"
#include "types/define_modifiers.h"
#include "types/hash.h"
#include "types/numbers/scalar_ops.h"
#include "types/time/intervals/interval_text.h"
#include "types/time/moments/moments.h"

namespace pgwisp {
namespace {

using namespace interval_fields;

/// A modifier has the fields above the precision.
constexpr int any_precision = 0xffff;
int fields_of(std::int32_t typmod) { return typmod < 0 ? all : typmod >> 16 & all; }

constexpr std::pair<int, std::string_view> field_spellings[] = {
    {all, ""},
    {year, " year"},
    {month, " month"},
    {day, " day"},
    {hour, " hour"},
    {minute, " minute"},
    {second, " second"},
    {year | month, " year to month"},
    {day | hour, " day to hour"},
    {day | hour | minute, " day to minute"},
    {day | hour | minute | second, " day to second"},
    {hour | minute, " hour to minute"},
    {hour | minute | second, " hour to second"},
    {minute | second, " minute to second"},
};

[[noreturn]] void raise_invalid_modifier() {
  throw SqlError(SqlState::invalid_parameter_value, "invalid INTERVAL type modifier");
}

std::string_view spelling_of(int fields) {
  for (const auto& [known, spelling] : field_spellings) {
    if (known == fields) return spelling;
  }
  raise_invalid_modifier();
}

/// The grammar passes the fields, and then any precision.
std::int32_t parse_modifier(std::span<const std::int32_t> numbers, CallContext& context) {
  if (numbers.empty() || numbers.size() > 2) raise_invalid_modifier();
  const bool has_all_fields = spelling_of(numbers[0]).empty();
  if (numbers.size() == 1) return has_all_fields ? -1 : numbers[0] << 16 | any_precision;
  return numbers[0] << 16 | checked_precision(numbers[1], "INTERVAL", "", context);
}

std::string format_modifier(std::int32_t typmod) {
  const std::string fields(spelling_of(fields_of(typmod)));
  const int precision = typmod & any_precision;
  return typmod < 0 || precision == any_precision ? fields : fmt::format("{}({})", fields, precision);
}

/// Drops what is below the last field; the fields above the first stay.
StoredInterval apply_modifier(Arena& arena, Interval value, std::int32_t typmod) {
  if (!value.is_finite()) return value.stored(arena);
  const int fields = fields_of(typmod);
  if ((fields & second) != 0) {
    value.time = round_to_precision(value.time, typmod & any_precision);
  } else if ((fields & (minute | hour)) != 0) {
    value.time -= value.time % ((fields & minute) != 0 ? microseconds_per_minute : microseconds_per_hour);
  } else {
    value.time = 0;
    if (fields != day) value.days = 0;
    if (fields == year) value.months -= value.months % months_per_year;
  }
  return value.stored(arena);
}

Datum input(std::string_view text, const Io& io) {
  const Interval value = parse_interval(text, io.context.formats().interval_style, fields_of(io.typmod));
  return apply_modifier(io.arena, value, io.typmod).datum;
}

void output(Buffer& out, Datum value, const Io& io) {
  const IntervalStyle style = io.context.formats().interval_style;
  out.commit(write_interval(out.reserve(interval_text_room), Interval::from(value), style));
}

Datum receive(ByteReader& in, const Io& io) {
  const Interval value{in.read<std::int64_t>(), in.read<std::int32_t>(), in.read<std::int32_t>()};
  return apply_modifier(io.arena, value, io.typmod).datum;
}

void send(Buffer& out, Datum datum, const Io&) {
  const Interval value = Interval::from(datum);
  out.append_big_endian(value.time);
  out.append_big_endian(value.days);
  out.append_big_endian(value.months);
}

int compare_intervals(Datum left, Datum right, const Collation*) {
  return three_way(Interval::from(left).span(), Interval::from(right).span());
}

std::uint64_t order_prefix(Datum value, const Collation*) {
  using Limits = std::numeric_limits<std::int64_t>;
  const auto span = std::clamp<__int128>(Interval::from(value).span(), Limits::min(), Limits::max());
  return integer_prefix(Datum::of_integer(static_cast<std::int64_t>(span)), nullptr);
}

constexpr TypeOps ops{
    .representation = oid::interval,
    .wire_form = WireForm::ascii,
    .input = input,
    .output = output,
    .receive = receive,
    .send = send,
    .compare = compare_intervals,
    .hash = [](Datum value,
               const Collation*) { return hash_word(static_cast<std::uint64_t>(Interval::from(value).span())); },
    .order_prefix = order_prefix,
    .parse_modifier = parse_modifier,
    .format_modifier = format_modifier,
};

constexpr Type types[] = {{.oid = oid::interval,
                           .name = "interval",
                           .category = TypeCategory::timespan,
                           .preferred = true,
                           .length = 16,
                           .array = 1187,
                           .ops = &ops}};

constexpr auto functions = builtins(modifier_functions<"interval", oid::interval>(),
                                    ordering<"interval_", oid::interval, compare_intervals>("interval_cmp"),
                                    function<apply_modifier>("interval").as_cast(CastContext::implicit));

constexpr BuiltinClass classes[] = {
    {10022, oid::btree_method, "interval_ops", oid::interval, 1982},
    {10023, oid::hash_method, "interval_ops", oid::interval, 1983},
    {10147, oid::brin_method, "interval_bloom_ops", oid::interval, 4588, "", false},
    {10146, oid::brin_method, "interval_minmax_multi_ops", oid::interval, 4613, "", false},
    {10145, oid::brin_method, "interval_minmax_ops", oid::interval, 4078},
};

}  // namespace

extern constinit const Module interval_type_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
