#include <cmath>
#include <limits>

#include "base/sql_error.h"
#include "types/define.h"
#include "types/index_key_type.h"
#include "types/network/network.h"
#include "types/numbers/money.h"
#include "types/numbers/number_errors.h"
#include "types/scalar_search.h"
#include "types/time/moments/moments.h"

// The btree_gist extension: ordinary columns in a GiST index, beside ranges; and the distances between their values.
namespace pgwisp {
namespace {

__int128 gap_between(__int128 left, __int128 right) { return left > right ? left - right : right - left; }

template <class Integer>
Integer integer_distance(CallFrame& frame, Integer left, Integer right) {
  const __int128 gap = gap_between(left, right);
  if (gap > std::numeric_limits<Integer>::max()) raise_out_of_range(frame.result_type().display_name());
  return static_cast<Integer>(gap);
}

template <class Real>
Real real_distance(Real left, Real right) {
  const Real gap = std::abs(left - right);
  if (std::isinf(gap) && !std::isinf(left) && !std::isinf(right)) raise_float_overflow();
  return gap;
}

Money money_distance(CallFrame& frame, Money left, Money right) {
  return {integer_distance(frame, left.value, right.value)};
}

DatumOf<oid::oid> oid_distance(DatumOf<oid::oid> left, DatumOf<oid::oid> right) {
  return {Datum::of_integer(static_cast<std::int64_t>(gap_between(left.datum.integer(), right.datum.integer())))};
}

template <class Moment>
bool is_endless(Moment moment) {
  return moment.value == infinite<Moment>(true).value || moment.value == infinite<Moment>(false).value;
}

std::int32_t date_distance(Date left, Date right) {
  if (is_endless(left) || is_endless(right))
    throw SqlError(SqlState::datetime_field_overflow, "cannot subtract infinite dates");
  return static_cast<std::int32_t>(gap_between(left.value, right.value));
}

StoredInterval time_distance(Arena& arena, Time left, Time right) {
  return checked_interval(0, 0, gap_between(left.value, right.value)).stored(arena);
}

template <class Moment>
StoredInterval moment_distance(Arena& arena, Moment left, Moment right) {
  constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
  if (is_endless(left) || is_endless(right))
    return Interval{std::numeric_limits<std::int64_t>::max(), most, most}.stored(arena);
  const __int128 gap = gap_between(left.value, right.value);
  return checked_interval(0, static_cast<std::int64_t>(gap / microseconds_per_day), gap % microseconds_per_day)
      .stored(arena);
}

StoredInterval interval_distance(Arena& arena, Interval left, Interval right) {
  if (left.span() < right.span()) std::swap(left, right);
  if (!left.is_finite() || !right.is_finite()) {
    if (left == right) raise_time_overflow("interval");
    return Interval::infinity(false).stored(arena);
  }
  return checked_interval(std::int64_t{left.months} - right.months, std::int64_t{left.days} - right.days,
                          static_cast<__int128>(left.time) - right.time)
      .stored(arena);
}

template <auto Distance>
constexpr Builtin distance(std::string_view name) {
  return function<Distance>(name).as_operator("<->");
}

/// The five orderings have the same numbers as strategies here.
std::int16_t strategy_of_comparison(std::int32_t comparison) {
  return static_cast<std::int16_t>(comparison >= 1 && comparison <= 5 ? comparison : 0);
}

constexpr auto functions = builtins(
    function<strategy_of_comparison>("gist_translate_cmptype_btree").in(since(18)),
    distance<integer_distance<std::int16_t>>("int2_dist"), distance<integer_distance<std::int32_t>>("int4_dist"),
    distance<integer_distance<std::int64_t>>("int8_dist"), distance<real_distance<float>>("float4_dist"),
    distance<real_distance<double>>("float8_dist"), distance<oid_distance>("oid_dist"),
    distance<date_distance>("date_dist"), distance<time_distance>("time_dist"),
    distance<moment_distance<Timestamp>>("ts_dist"), distance<moment_distance<TimestampTz>>("tstz_dist"),
    distance<interval_distance>("interval_dist"), distance<money_distance>("cash_dist"));

enum KeyPlace : std::uint8_t { key_2, key_4, key_8, key_16, key_32, key_var };
constexpr Type types[] = {index_key_type(3, "gbtreekey2", "gbtreekey2_", 2),
                          index_key_type(5, "gbtreekey4", "gbtreekey4_", 4),
                          index_key_type(7, "gbtreekey8", "gbtreekey8_", 8),
                          index_key_type(9, "gbtreekey16", "gbtreekey16_", 16),
                          index_key_type(11, "gbtreekey32", "gbtreekey32_", 32),
                          index_key_type(13, "gbtreekey_var", "gbtreekey_var_", -1, bytes_key_ops)};

constexpr BuiltinClass class_for(std::string_view name, Oid type, KeyPlace key) {
  return searched_class(oid::gist_method, name, type, types[key].oid, scalar_box_search_with_inequality);
}

constexpr BuiltinClass classes[] = {
    class_for("gist_bit_ops", oid::bit, key_var),
    class_for("gist_bool_ops", oid::boolean, key_2),
    class_for("gist_bpchar_ops", oid::bpchar, key_var),
    class_for("gist_bytea_ops", oid::bytea, key_var),
    class_for("gist_cash_ops", Money::type_oid, key_16),
    class_for("gist_cidr_ops", cidr_oid, key_16),
    class_for("gist_date_ops", oid::date, key_8),
    class_for("gist_enum_ops", oid::anyenum, key_8),
    class_for("gist_float4_ops", oid::float4, key_8),
    class_for("gist_float8_ops", oid::float8, key_16),
    class_for("gist_inet_ops", oid::inet, key_16),
    class_for("gist_int2_ops", oid::int2, key_4),
    class_for("gist_int4_ops", oid::int4, key_8),
    class_for("gist_int8_ops", oid::int8, key_16),
    class_for("gist_interval_ops", oid::interval, key_32),
    class_for("gist_macaddr8_ops", macaddr8_oid, key_16),
    class_for("gist_macaddr_ops", macaddr_oid, key_16),
    class_for("gist_numeric_ops", oid::numeric, key_var),
    class_for("gist_oid_ops", oid::oid, key_8),
    class_for("gist_text_ops", oid::text, key_var),
    class_for("gist_time_ops", oid::time, key_16),
    class_for("gist_timestamp_ops", oid::timestamp, key_16),
    class_for("gist_timestamptz_ops", oid::timestamptz, key_16),
    class_for("gist_timetz_ops", oid::timetz, key_16),
    class_for("gist_uuid_ops", oid::uuid, key_32),
    class_for("gist_vbit_ops", oid::varbit, key_var),
};

constexpr Module members{.types = types, .functions = functions, .classes = classes};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.2", "1.3", "1.4", "1.5", "1.6", "1.7"};
constexpr LaterVersion later_versions[] = {{"1.8", since(18)}};

}  // namespace

extern constinit const ExtensionDescriptor btree_gist_extension{
    .name = "btree_gist",
    .comment = "support for indexing common datatypes in GiST",
    .versions = versions,
    .modules = modules,
    .later_versions = later_versions};

}  // namespace pgwisp
