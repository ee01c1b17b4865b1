#include "sql/system/information_schema/type_limits.h"

#include <algorithm>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "sql/system/functions/modules.h"
#include "types/containers/record.h"
#include "types/define.h"
#include "types/registry.h"

namespace pgwisp {
namespace type_limits {
namespace {

constexpr std::int32_t no_modifier = -1;
constexpr std::int32_t default_time_precision = 6;
constexpr std::int32_t half_word = 0xFFFF;

/// The modifiers of strings and of numeric count from 4. It wraps, since SQL may pass any integer.
std::int32_t declared(std::int32_t typmod) { return static_cast<std::int32_t>(std::int64_t{typmod} - 4); }

bool has_characters(Oid type) { return type == oid::bpchar || type == oid::varchar; }

}  // namespace

Limit character_length(Oid type, std::int32_t typmod) {
  if (typmod == no_modifier) return std::nullopt;
  if (has_characters(type)) return declared(typmod);
  return type == oid::bit || type == oid::varbit ? Limit(typmod) : std::nullopt;
}

Limit octet_length(Oid type, std::int32_t typmod) {
  if (typmod == no_modifier && (has_characters(type) || type == oid::text)) return 1 << 30;
  if (!has_characters(type)) return std::nullopt;
  return static_cast<std::int32_t>(std::int64_t{declared(typmod)} * utf8::max_character_size);
}

Limit numeric_precision(Oid type, std::int32_t typmod) {
  switch (type) {
    case oid::int2: return 16;
    case oid::int4: return 32;
    case oid::int8: return 64;
    case oid::float4: return 24;
    case oid::float8: return 53;
    case oid::numeric: return typmod != no_modifier ? Limit(declared(typmod) >> 16 & half_word) : std::nullopt;
    default: return std::nullopt;
  }
}

Limit numeric_radix(Oid type, std::int32_t typmod) {
  if (type == oid::numeric) return 10;
  return numeric_precision(type, typmod) ? Limit(2) : std::nullopt;
}

Limit numeric_scale(Oid type, std::int32_t typmod) {
  if (type == oid::int2 || type == oid::int4 || type == oid::int8) return 0;
  return type == oid::numeric && typmod != no_modifier ? Limit(declared(typmod) & half_word) : std::nullopt;
}

Limit datetime_precision(Oid type, std::int32_t typmod) {
  switch (type) {
    case oid::date: return 0;
    case oid::time:
    case oid::timetz:
    case oid::timestamp:
    case oid::timestamptz: return typmod < 0 ? default_time_precision : typmod;
    case oid::interval:
      return typmod < 0 || (typmod & half_word) == half_word ? default_time_precision : typmod & half_word;
    default: return std::nullopt;
  }
}

std::optional<std::string> interval_fields(Oid type, std::int32_t typmod) {
  if (type != oid::interval || typmod < 0) return std::nullopt;
  const std::string fields = registry::find_type(type)->ops->format_modifier(typmod);
  if (!fields.starts_with(' ')) return std::nullopt;
  return ascii::to_upper(std::string_view(fields).substr(1));
}

}  // namespace type_limits

namespace {

std::optional<Text> interval_type(Arena& arena, Oid type, std::int32_t typmod) {
  const std::optional<std::string> fields = type_limits::interval_fields(type, typmod);
  if (!fields) return std::nullopt;
  return arena.copy(*fields);
}

using AttributeRow = DatumOf<75>;
using TypeRow = DatumOf<71>;

Datum field_named(CallFrame& frame, Datum row, std::string_view name) {
  const Record record(row);
  const std::span<const Field> fields = record.fields(frame.context(), frame.arena());
  return record[std::ranges::find(fields, name, &Field::name) - fields.begin()];
}

/// A field of a column's row, unless its type is a domain: then one of the domain's row.
template <class T>
std::optional<T> under_domain(CallFrame& frame, AttributeRow column, std::string_view of_column, TypeRow type,
                              std::string_view of_domain) {
  const Datum kind = field_named(frame, type.datum, "typtype");
  const Datum value = !kind.is_null() && kind.integer() == 'd' ? field_named(frame, type.datum, of_domain)
                                                               : field_named(frame, column.datum, of_column);
  return value.is_null() ? std::nullopt : std::optional(static_cast<T>(value.integer()));
}

std::optional<Oid> true_type(CallFrame& frame, AttributeRow column, TypeRow type) {
  return under_domain<Oid>(frame, column, "atttypid", type, "typbasetype");
}

std::optional<std::int32_t> true_modifier(CallFrame& frame, AttributeRow column, TypeRow type) {
  return under_domain<std::int32_t>(frame, column, "atttypmod", type, "typtypmod");
}

template <auto Kernel>
constexpr Builtin standard(std::string_view name) {
  return function<Kernel>(name).in_schema("information_schema");
}

constexpr auto functions =
    builtins(standard<type_limits::character_length>("_pg_char_max_length").named("typid,typmod"),
             standard<type_limits::octet_length>("_pg_char_octet_length").named("typid,typmod"),
             standard<type_limits::numeric_precision>("_pg_numeric_precision").named("typid,typmod"),
             standard<type_limits::numeric_radix>("_pg_numeric_precision_radix").named("typid,typmod"),
             standard<type_limits::numeric_scale>("_pg_numeric_scale").named("typid,typmod"),
             standard<type_limits::datetime_precision>("_pg_datetime_precision").named("typid,typmod"),
             standard<interval_type>("_pg_interval_type").named("typid,mod"), standard<true_type>("_pg_truetypid"),
             standard<true_modifier>("_pg_truetypmod"));

}  // namespace

constinit const Module type_limit_module{.functions = functions};

}  // namespace pgwisp
