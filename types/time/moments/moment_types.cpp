// date, time, timetz, timestamp and timestamptz: their descriptors, modifiers and order.
#include "base/sql_error.h"
#include "types/define_modifiers.h"
#include "types/hash.h"
#include "types/numbers/scalar_ops.h"
#include "types/time/moments/moment_text.h"
#include "types/time/moments/moments.h"

namespace pgwisp {
namespace {

template <class Moment>
Moment with_precision(Moment moment, std::int32_t precision) {
  if constexpr (std::is_same_v<Moment, TimeTz>) {
    return {round_to_precision(moment.time, precision), moment.offset};
  } else if constexpr (std::is_same_v<Moment, Date>) {
    return moment;
  } else {
    return {is_finite_moment(moment.value) ? round_to_precision(moment.value, precision) : moment.value};
  }
}

Date receive_date(ByteReader& in) {
  const auto day = in.read<std::int32_t>();
  if (is_finite_moment(day) && !is_valid_date(day)) raise_time_overflow("date");
  return {day};
}

Time receive_time(ByteReader& in) {
  const auto time = in.read<std::int64_t>();
  if (time < 0 || time > microseconds_per_day) raise_time_overflow("time");
  return {time};
}

// On the wire an offset counts westwards.
TimeTz receive_timetz(ByteReader& in) {
  constexpr std::int32_t limit = 16 * 3600;
  const Time time = receive_time(in);
  const auto west = in.read<std::int32_t>();
  if (west <= -limit || west >= limit)
    throw SqlError(SqlState::invalid_time_zone_displacement_value, "time zone displacement out of range");
  return {time.value, -west};
}

void send_timetz(Buffer& out, Datum value, const Io&) {
  out.append_big_endian(TimeTz::from(value).time);
  out.append_big_endian(-TimeTz::from(value).offset);
}

template <class Moment>
Moment receive_timestamp(ByteReader& in) {
  const auto value = in.read<std::int64_t>();
  return {is_finite_moment(value) ? checked_timestamp(value) : value};
}

/// By the time in UTC, and then by the offset, so that only identical values are equal.
std::int64_t timetz_rank(Datum datum) {
  const TimeTz value = TimeTz::from(datum);
  return (value.time - value.offset * microseconds_per_second) * (1 << 22) - value.offset;
}

int compare_timetz(Datum left, Datum right, const Collation*) {
  return three_way(timetz_rank(left), timetz_rank(right));
}

template <class Moment>
std::int32_t parse_precision(std::span<const std::int32_t> numbers, CallContext& context) {
  if (numbers.size() != 1) throw SqlError(SqlState::invalid_parameter_value, "invalid type modifier");
  constexpr Oid type = Moment::type_oid;
  return checked_precision(numbers[0], type == oid::time || type == oid::timetz ? "TIME" : "TIMESTAMP",
                           type == oid::timetz || type == oid::timestamptz ? " WITH TIME ZONE" : "", context);
}

std::string format_precision(std::int32_t typmod) { return typmod < 0 ? "" : fmt::format("({})", typmod); }

template <class Moment>
void output(Buffer& out, Datum value, const Io& io) {
  out.commit(write_moment(out.reserve(moment_text_room), Moment::from(value), io.context.formats()));
}

template <class Moment, Moment (*Parse)(std::string_view, const CallContext&), Moment (*Receive)(ByteReader&)>
constexpr TypeOps ops = [] {
  TypeOps made = ordered_as_integer({
      .representation = Moment::type_oid,
      // The abbreviation of a POSIX zone can be any text.
      .wire_form = std::is_same_v<Moment, TimestampTz> ? WireForm::general : WireForm::ascii,
      .input = [](std::string_view text,
                  const Io& io) { return with_precision(Parse(text, io.context), io.typmod).to_datum(); },
      .output = output<Moment>,
      .receive = [](ByteReader& in, const Io& io) { return with_precision(Receive(in), io.typmod).to_datum(); },
  });
  if constexpr (std::is_same_v<Moment, TimeTz>) {
    made.send = send_timetz;
    made.compare = compare_timetz;
    made.hash = [](Datum value, const Collation*) { return hash_word(timetz_rank(value)); };
    made.order_prefix = [](Datum value, const Collation*) {
      return integer_prefix(Datum::of_integer(timetz_rank(value)), nullptr);
    };
  } else {
    made.send = send_integer<decltype(Moment::value)>;
  }
  if constexpr (!std::is_same_v<Moment, Date>) {
    made.parse_modifier = parse_precision<Moment>;
    made.format_modifier = format_precision;
  }
  return made;
}();

template <class Moment, auto Parse, auto Receive>
constexpr Type describe(std::string_view name, std::int16_t length, Oid array) {
  return {.oid = Moment::type_oid,
          .name = name,
          .sql_name = sql_name_of<Moment>,
          .category = TypeCategory::datetime,
          .preferred = std::is_same_v<Moment, TimestampTz>,
          .length = length,
          .array = array,
          .ops = &ops<Moment, Parse, Receive>};
}

constexpr Type types[] = {
    describe<Date, parse_date, receive_date>("date", 4, 1182),
    describe<Time, parse_time, receive_time>("time", 8, 1183),
    describe<TimeTz, parse_timetz, receive_timetz>("timetz", 12, 1270),
    describe<Timestamp, parse_timestamp, &receive_timestamp<Timestamp>>("timestamp", 8, 1115),
    describe<TimestampTz, parse_timestamptz, &receive_timestamp<TimestampTz>>("timestamptz", 8, 1185),
};

/// A date or a timestamp on a line that is long enough for both, in UTC if `zone` is set.
template <class Moment>
__int128 position_of(Moment moment, const TimeZone* zone) {
  if (!is_finite_moment(moment.value)) return static_cast<__int128>(moment.value < 0 ? -1 : 1) << 100;
  if constexpr (std::is_same_v<Moment, Date>) {
    return zone != nullptr ? to_utc(moment.value, 0, *zone)
                           : static_cast<__int128>(moment.value) * microseconds_per_day;
  } else if constexpr (std::is_same_v<Moment, Timestamp>) {
    return zone != nullptr ? to_utc(day_of(moment.value), time_of(moment.value), *zone) : moment.value;
  } else {
    return moment.value;
  }
}

template <class Left, class Right>
constexpr bool involves_zone = std::is_same_v<Left, TimestampTz> || std::is_same_v<Right, TimestampTz>;

template <class Left, class Right>
std::int32_t compare_across(CallFrame& frame, Left left, Right right) {
  const TimeZone* zone = involves_zone<Left, Right> ? &session_zone(frame.context()) : nullptr;
  return three_way(position_of(left, zone), position_of(right, zone));
}

template <class Left, class Right, Comparison Which>
bool holds_across(CallFrame& frame, Left left, Right right) {
  return satisfies(Which, compare_across(frame, left, right));
}

/// It leaves `Builtin::comparison` unset: the types share `compare_integers`, but not its unit.
template <class Left, class Right, Comparison Which>
constexpr Builtin comparison_across(std::string_view name, std::string_view symbol) {
  return function<holds_across<Left, Right, Which>>(name).as_operator(symbol).with(&Builtin::other_comparison, Which);
}

template <FixedName LeftName, class Left, FixedName RightName, class Right>
constexpr auto comparisons_across() {
  using enum Comparison;
  auto all = builtins(comparison_across<Left, Right, equal>(joined_name<LeftName, "_eq_", RightName>, "="),
                      comparison_across<Left, Right, not_equal>(joined_name<LeftName, "_ne_", RightName>, "<>"),
                      comparison_across<Left, Right, less>(joined_name<LeftName, "_lt_", RightName>, "<"),
                      comparison_across<Left, Right, less_equal>(joined_name<LeftName, "_le_", RightName>, "<="),
                      comparison_across<Left, Right, greater>(joined_name<LeftName, "_gt_", RightName>, ">"),
                      comparison_across<Left, Right, greater_equal>(joined_name<LeftName, "_ge_", RightName>, ">="),
                      function<compare_across<Left, Right>>(joined_name<LeftName, "_cmp_", RightName>));
  for (Builtin& builtin : all) builtin = involves_zone<Left, Right> ? builtin.stable() : builtin;
  return all;
}

template <FixedName OneName, class One, FixedName OtherName, class Other>
constexpr auto both_ways() {
  return builtins(comparisons_across<OneName, One, OtherName, Other>(),
                  comparisons_across<OtherName, Other, OneName, One>());
}

constexpr auto functions =
    builtins(modifier_functions<"time", oid::time, " without time zone">(),
             modifier_functions<"timetz", oid::timetz, " with time zone">(),
             modifier_functions<"timestamp", oid::timestamp, " without time zone">(),
             modifier_functions<"timestamptz", oid::timestamptz, " with time zone">(),
             ordering<"date_", oid::date, compare_integers>("date_cmp"),
             ordering<"time_", oid::time, compare_integers>("time_cmp"),
             ordering<"timetz_", oid::timetz, compare_timetz>("timetz_cmp"),
             ordering<"timestamp_", oid::timestamp, compare_integers>("timestamp_cmp"),
             ordering<"timestamptz_", oid::timestamptz, compare_integers>("timestamptz_cmp"),
             both_ways<"date", Date, "timestamp", Timestamp>(), both_ways<"date", Date, "timestamptz", TimestampTz>(),
             both_ways<"timestamp", Timestamp, "timestamptz", TimestampTz>(),
             function<with_precision<Time>>("time").as_cast(CastContext::implicit),
             function<with_precision<TimeTz>>("timetz").as_cast(CastContext::implicit),
             function<with_precision<Timestamp>>("timestamp").as_cast(CastContext::implicit),
             function<with_precision<TimestampTz>>("timestamptz").as_cast(CastContext::implicit));

constexpr BuiltinClass classes[] = {
    {3122, oid::btree_method, "date_ops", oid::date, 434, "datetime_ops"},
    {10011, oid::hash_method, "date_ops", oid::date, 435},
    {10138, oid::brin_method, "date_bloom_ops", oid::date, 4576, "datetime_bloom_ops", false},
    {10137, oid::brin_method, "date_minmax_multi_ops", oid::date, 4605, "datetime_minmax_multi_ops", false},
    {10136, oid::brin_method, "date_minmax_ops", oid::date, 4059, "datetime_minmax_ops"},
    {10038, oid::btree_method, "time_ops", oid::time, 1996},
    {10039, oid::hash_method, "time_ops", oid::time, 1997},
    {10135, oid::brin_method, "time_bloom_ops", oid::time, 4587, "", false},
    {10134, oid::brin_method, "time_minmax_multi_ops", oid::time, 4612, "", false},
    {10133, oid::brin_method, "time_minmax_ops", oid::time, 4077},
    {10041, oid::btree_method, "timetz_ops", oid::timetz, 2000},
    {10042, oid::hash_method, "timetz_ops", oid::timetz, 2001},
    {10150, oid::brin_method, "timetz_bloom_ops", oid::timetz, 4575, "", false},
    {10149, oid::brin_method, "timetz_minmax_multi_ops", oid::timetz, 4604, "", false},
    {10148, oid::brin_method, "timetz_minmax_ops", oid::timetz, 4058},
    {3128, oid::btree_method, "timestamp_ops", oid::timestamp, 434, "datetime_ops"},
    {10046, oid::hash_method, "timestamp_ops", oid::timestamp, 2040},
    {10141, oid::brin_method, "timestamp_bloom_ops", oid::timestamp, 4576, "datetime_bloom_ops", false},
    {10140, oid::brin_method, "timestamp_minmax_multi_ops", oid::timestamp, 4605, "datetime_minmax_multi_ops", false},
    {10139, oid::brin_method, "timestamp_minmax_ops", oid::timestamp, 4059, "datetime_minmax_ops"},
    {3127, oid::btree_method, "timestamptz_ops", oid::timestamptz, 434, "datetime_ops"},
    {10040, oid::hash_method, "timestamptz_ops", oid::timestamptz, 1999},
    {10144, oid::brin_method, "timestamptz_bloom_ops", oid::timestamptz, 4576, "datetime_bloom_ops", false},
    {10143, oid::brin_method, "timestamptz_minmax_multi_ops", oid::timestamptz, 4605, "datetime_minmax_multi_ops",
     false},
    {10142, oid::brin_method, "timestamptz_minmax_ops", oid::timestamptz, 4059, "datetime_minmax_ops"},
};

}  // namespace

extern constinit const Module moment_types_module{.types = types, .functions = functions, .classes = classes};

}  // namespace pgwisp
