#pragma once

#include <span>
#include <string>
#include <string_view>

#include "types/datum.h"
#include "types/oid.h"

namespace pgwisp {

class Buffer;
class ByteReader;
class CallContext;
class Collation;
struct MapOps;
struct Type;

/// What reading or writing a value may depend on. `type` is never a domain.
struct Io {
  CallContext& context;
  /// Takes the value that is read, and scratch data.
  Arena& arena;
  const Type& type;
  std::int32_t typmod = -1;
};

/// Tells row writers of the forms that they can write in line, without calling `output` or `send`.
enum class WireForm : std::uint8_t {
  /// Any UTF-8 text.
  general,
  /// Text that is always ASCII, and so is never transcoded.
  ascii,
  boolean,
  /// A decimal integer in text; in binary, big-endian of the type's length.
  integer,
  /// "char".
  single_byte,
  /// The Datum's bytes, then `extra` blanks, in both formats.
  string,
};

/// The behaviour of a type. No function here ever sees NULL.
struct TypeOps {
  /// The built-in type whose operations these are. Containers store it beside their elements, so that
  /// comparing and hashing never need a catalog.
  Oid representation = oid::none;
  WireForm wire_form = WireForm::general;
  /// A value is an OID, and its text the name that the catalog has for it.
  bool names_objects = false;

  /// Parses valid UTF-8 and applies the type modifier. The value may borrow from `text`.
  Datum (*input)(std::string_view text, const Io& io) = nullptr;
  /// Appends UTF-8.
  void (*output)(Buffer& out, Datum value, const Io& io) = nullptr;
  /// The binary format, whose text parts are in the client's encoding. The value may borrow from `in`.
  Datum (*receive)(ByteReader& in, const Io& io) = nullptr;
  void (*send)(Buffer& out, Datum value, const Io& io) = nullptr;

  /// The B-tree order; null if there is none. A null collation orders bytewise. Two types with the same
  /// function here can be compared, hashed and looked up in each other's indexes with no cast.
  int (*compare)(Datum left, Datum right, const Collation* collation) = nullptr;
  /// Agrees with `compare`, and has all 64 bits mixed; null if the type cannot be hashed.
  std::uint64_t (*hash)(Datum value, const Collation* collation) = nullptr;
  /// Optional: a smaller prefix means a smaller value, and equal values have equal prefixes.
  std::uint64_t (*order_prefix)(Datum value, const Collation* collation) = nullptr;
  /// Equal prefixes also mean equal values.
  bool prefix_decides = false;

  /// Turns the numbers in `name(a, b)` into a type modifier; null if the type takes none.
  std::int32_t (*parse_modifier)(std::span<const std::int32_t> numbers, CallContext& context) = nullptr;
  /// The modifier as it is spelled after the name, such as "(10,2)".
  std::string (*format_modifier)(std::int32_t typmod) = nullptr;

  /// Set if a value maps texts to texts.
  const MapOps* map = nullptr;
};

/// As `pg_type.typtype`. An array is a base type with an element.
enum class TypeKind : char {
  base = 'b',
  composite = 'c',
  domain = 'd',
  enumeration = 'e',
  multirange = 'm',
  pseudo = 'p',
  range = 'r',
};

/// As `pg_type.typcategory`.
enum class TypeCategory : char {
  array = 'A',
  boolean = 'B',
  composite = 'C',
  datetime = 'D',
  enumeration = 'E',
  network = 'I',
  numeric = 'N',
  pseudo = 'P',
  range = 'R',
  string = 'S',
  timespan = 'T',
  user = 'U',
  bit_string = 'V',
  unknown = 'X',
  internal = 'Z',
};

/// A field of a composite type. A dropped one keeps its place.
struct Field {
  std::string_view name;
  Oid type = oid::none;
  std::int32_t typmod = -1;
  Oid collation = oid::none;
  bool dropped = false;
};

struct EnumLabel {
  std::string_view name;
  Oid oid = oid::none;
  float sort_order = 0;
};

/// Describes a type. Built-in ones are constants; the catalog owns the others and what they refer to.
struct Type {
  Oid oid = oid::none;
  /// As in `pg_type`, such as "int4".
  std::string_view name;
  /// As in messages where that differs, such as "integer".
  std::string_view sql_name;
  TypeKind kind = TypeKind::base;
  TypeCategory category = TypeCategory::user;
  bool preferred = false;
  /// As `pg_type.typlen`; it says nothing of how pgwisp stores the value.
  std::int16_t length = -1;
  /// The array type over this one.
  Oid array = oid::none;
  /// An array's element type, a domain's base type, a range's subtype or a multirange's range type.
  Oid element = oid::none;
  /// The multirange type over this range type.
  Oid multirange = oid::none;
  /// A domain's modifier for its base type.
  std::int32_t base_typmod = -1;
  /// The collation that values have by default; none if the type is not collatable.
  Oid collation = oid::none;
  /// The collation that orders a range's bounds, if they have one.
  Oid bound_collation = oid::none;
  /// A domain has those of its base type.
  const TypeOps* ops = nullptr;
  std::span<const Field> fields;
  std::span<const EnumLabel> labels;
  /// The extension that must be installed for the type to be visible. The registry sets it.
  std::string_view extension;
  /// How the names of an extension's I/O functions begin, such as "hstore_"; empty if that is the type's name.
  std::string_view io_prefix;

  constexpr std::string_view display_name() const { return sql_name.empty() ? name : sql_name; }
  constexpr bool is_array() const {
    return kind != TypeKind::domain && ops->representation == oid::anyarray && element != oid::none;
  }
};

}  // namespace pgwisp
