#include "types/hashing/stable_hash.h"

#include <cmath>
#include <limits>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/containers/enumeration.h"
#include "types/containers/multirange.h"
#include "types/hashing/lookup3.h"
#include "types/json/jsonb.h"
#include "types/registry.h"
#include "types/text/collation.h"
#include "types/text/sort_key.h"
#include "types/time/intervals/interval.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

constexpr Oid macaddr_oid = 829;
constexpr Oid macaddr8_oid = 774;
constexpr Oid cidr_type_oid = 650;
constexpr Oid pg_lsn_oid = 3220;

using Hash = std::uint64_t;
using Hasher = Hash (*)(Datum value, Hash seed, const Collation* collation);

template <class T>
Hash of_image(const T& image, Hash seed) {
  return Lookup3::hash({reinterpret_cast<const char*>(&image), sizeof image}, seed);
}

Hash of_word(std::uint32_t word, Hash seed) { return of_image(word, seed); }

/// A value that fits in 32 bits hashes alike in every width.
Hash of_wide_word(std::int64_t value, Hash seed) {
  const auto high = static_cast<std::uint32_t>(value >> 32);
  return of_word(static_cast<std::uint32_t>(value) ^ (value >= 0 ? high : ~high), seed);
}

Hash with_halves_rotated(Hash hash) {
  return Hash{std::rotl(static_cast<std::uint32_t>(hash >> 32), 1)} << 32 |
         std::rotl(static_cast<std::uint32_t>(hash), 1);
}

Hash of_inner(Oid representation, Datum value, Hash seed, const Collation* collation) {
  check_interrupts();
  check_stack_depth();
  return value.is_null() ? 0 : stable_hash(registry::ops_of(representation), value, seed, collation);
}

Hash of_integer(Datum value, Hash seed, const Collation*) { return of_wide_word(value.integer(), seed); }
Hash of_char(Datum value, Hash seed, const Collation*) {
  return of_wide_word(static_cast<std::int8_t>(value.integer()), seed);
}
Hash of_enum(Datum value, Hash seed, const Collation*) { return of_word(enum_label_oid(value), seed); }
Hash of_bytes(Datum value, Hash seed, const Collation*) { return Lookup3::hash(value.bytes(), seed); }

Hash of_text(Datum value, Hash seed, const Collation* collation) {
  if (is_deterministic(collation)) return Lookup3::hash(value.bytes(), seed);
  return hash_sort_key(*collation, value.bytes(), Lookup3::hash, seed);
}

Hash of_caseless_text(Datum value, Hash seed, const Collation*) {
  Arena arena;
  return Lookup3::hash(map_case(arena, value.bytes(), LetterCase::lower, *Collation::find("C.UTF-8")), seed);
}

Hash of_float(Datum value, Hash seed, const Collation*) {
  if (value.real() == 0) return seed;
  return of_image(std::isnan(value.real()) ? std::numeric_limits<double>::quiet_NaN() : value.real(), seed);
}

/// Its digits in base 10,000 with no zeros at either end, and the weight of the first. The sign does not count.
Hash of_numeric(Datum value, Hash seed, const Collation*) {
  constexpr std::size_t group = 4;
  const Numeric number = Numeric::from(value);
  if (!number.is_finite()) return seed;
  if (number.is_zero()) return seed - 1;
  std::string text = numeric::to_string(numeric::absolute(number));
  const std::size_t whole = std::min(text.find('.'), text.size());
  text.erase(whole, 1).insert(0, (group - whole % group) % group, '0').append(group - 1, '0');
  auto weight = static_cast<std::int64_t>((whole + group - 1) / group) - 1;
  std::vector<std::int16_t> digits;
  for (std::size_t start = 0; start + group <= text.size(); start += group) {
    const auto digit = static_cast<std::int16_t>(std::stoi(text.substr(start, group)));
    if (digit == 0 && digits.empty()) {
      --weight;
    } else {
      digits.push_back(digit);
    }
  }
  while (digits.back() == 0) digits.pop_back();
  return Lookup3::hash({reinterpret_cast<const char*>(digits.data()), digits.size() * sizeof digits[0]}, seed) ^ weight;
}

Hash of_interval(Datum value, Hash seed, const Collation*) {
  return of_wide_word(static_cast<std::int64_t>(Interval::from(value).span()), seed);
}

Hash of_zoned_time(Datum value, Hash seed, const Collation*) {
  const TimeTz time = TimeTz::from(value);
  return of_wide_word(time.time, seed) ^ of_word(-time.offset, seed);
}

Hash of_tid(Datum value, Hash seed, const Collation*) {
  const auto part = [&](int shift) { return static_cast<std::uint16_t>(value.integer() >> shift); };
  return of_image(std::array{part(32), part(16), part(0)}, seed);
}

/// The sum of its two roles and its privileges, which is hashed further only with a seed.
Hash of_acl_item(Datum value, Hash seed, const Collation*) {
  const auto roles = static_cast<std::uint64_t>(value.integer());
  const auto sum = static_cast<std::uint32_t>(roles + (roles >> 32) + value.second_word());
  return seed == 0 ? sum : of_word(sum, seed);
}

Hash of_network(Datum value, Hash seed, const Collation*) {
  const char family = value.bytes().size() == 4 ? 2 : 3;
  return Lookup3::hash(std::string{family, static_cast<char>(value.extra())}.append(value.bytes()), seed);
}

Hash of_array(Datum value, Hash seed, const Collation* collation) {
  const Array array(value);
  Hash hash = 1;
  for (const Datum element : array)
    hash = hash * 31 + of_inner(array.element_type().representation, element, seed, collation);
  return hash;
}

Hash of_record(Datum value, Hash seed, const Collation*) {
  const Record record(value);
  Hash hash = 0;
  for (std::size_t index = 0; index < record.size(); ++index) {
    const FieldType type = record.field_type(index);
    if (type.dropped()) continue;
    hash = hash * 31 + of_inner(type.representation, record[index], seed, Collation::numbered(type.collation));
  }
  return hash;
}

Hash of_range(Datum value, Hash seed, const Collation*) {
  const Range range = Range::from(value);
  if (range.empty) return with_halves_rotated(of_word(1, seed));
  const auto of_bound = [&](const RangeBound& bound) {
    return of_inner(range.subtype.representation, bound.value, seed, Collation::numbered(range.subtype.collation));
  };
  const int flags = (range.lower.inclusive ? 2 : 0) | (range.upper.inclusive ? 4 : 0) |
                    (range.lower.is_infinite() ? 8 : 0) | (range.upper.is_infinite() ? 16 : 0);
  return with_halves_rotated(of_word(flags, seed) ^ of_bound(range.lower)) ^ of_bound(range.upper);
}

Hash of_multirange(Datum value, Hash seed, const Collation*) {
  const Multirange ranges = Multirange::from(value);
  Hash hash = 1;
  for (std::size_t index = 0; index < ranges.size(); ++index)
    hash = hash * 31 + of_range(ranges.packed(index), seed, nullptr);
  return hash;
}

Hash of_json_scalar(Jsonb scalar, Hash seed) {
  if (scalar.kind() == JsonKind::string) return Lookup3::hash(scalar.string(), seed);
  if (scalar.kind() == JsonKind::number) return of_numeric(scalar.number().to_datum(), seed, nullptr);
  if (scalar.kind() == JsonKind::null) return seed + 1;
  if (seed != 0) return of_word(scalar.boolean() ? 1 : 0, seed);
  return scalar.boolean() ? 2 : 4;
}

void add_json(Jsonb value, Hash seed, Hash& hash) {
  check_interrupts();
  check_stack_depth();
  if (value.is_scalar()) {
    hash = with_halves_rotated(hash) ^ of_json_scalar(value, seed);
    return;
  }
  const bool is_object = value.kind() == JsonKind::object;
  hash ^= is_object ? 0x2000'0000'2000'0000 : 0x4000'0000'4000'0000;
  for (std::size_t index = 0; index < value.size(); ++index) {
    if (is_object) hash = with_halves_rotated(hash) ^ Lookup3::hash(value.key(index), seed);
    add_json(value[index], seed, hash);
  }
}

/// A lone scalar counts as an array of one.
Hash of_jsonb(Datum value, Hash seed, const Collation*) {
  const Jsonb document = Jsonb::from(value);
  if (!document.is_scalar() && document.size() == 0) return seed;
  Hash hash = document.is_scalar() ? 0x4000'0000'4000'0000 : 0;
  add_json(document, seed, hash);
  return hash;
}

Hasher hasher_of(const TypeOps& ops) {
  switch (ops.representation) {
    case oid::boolean:
    case oid::int2:
    case oid::int4:
    case oid::int8:
    case oid::oid:
    case oid::xid:
    case oid::xid8:
    case oid::cid:
    case pg_lsn_oid:
    case oid::date:
    case oid::time:
    case oid::timestamp:
    case oid::timestamptz: return of_integer;
    case oid::internal_char: return of_char;
    case oid::anyenum: return of_enum;
    case oid::bytea:
    case oid::uuid:
    case macaddr_oid:
    case macaddr8_oid: return of_bytes;
    case oid::name:
    case oid::text:
    case oid::varchar:
    case oid::bpchar: return of_text;
    case oid::float4:
    case oid::float8: return of_float;
    case oid::numeric: return of_numeric;
    case oid::interval: return of_interval;
    case oid::timetz: return of_zoned_time;
    case oid::aclitem: return of_acl_item;
    case oid::tid: return of_tid;
    case oid::inet:
    case cidr_type_oid: return of_network;
    case oid::anyarray: return of_array;
    case oid::record: return of_record;
    case oid::anyrange: return of_range;
    case oid::anymultirange: return of_multirange;
    case oid::jsonb: return of_jsonb;
    default: break;
  }
  if (ops.names_objects) return of_integer;
  const bool ignores_case = ops.wire_form == WireForm::string && ops.compare != nullptr &&
                            ops.compare(Datum::of_bytes("a"), Datum::of_bytes("A"), nullptr) == 0;
  return ignores_case ? of_caseless_text : nullptr;
}

}  // namespace

std::uint64_t stable_hash(const TypeOps& ops, Datum value, std::uint64_t seed, const Collation* collation) {
  const Hasher hasher = hasher_of(ops);
  if (hasher == nullptr && ops.hash == nullptr) {
    throw SqlError(SqlState::undefined_function, "could not identify a hash function for type {}",
                   registry::find_type(ops.representation)->display_name());
  }
  if (hasher == nullptr) throw not_supported("PostgreSQL's hash of this type");
  return hasher(value, seed, collation);
}

bool has_stable_hash(const TypeOps& ops) { return hasher_of(ops) != nullptr; }

}  // namespace pgwisp
