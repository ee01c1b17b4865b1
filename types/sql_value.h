#pragma once

#include <concepts>
#include <optional>
#include <string_view>

#include "types/datum.h"
#include "types/oid.h"

/// The C++ types that built-in functions take and return.
namespace pgwisp {

/// Maps a C++ type to its SQL type. A class opts in with `type_oid`, `from` and `to_datum`.
template <class T>
struct SqlValue {
  static constexpr Oid type = T::type_oid;
  static T from(Datum value) { return T::from(value); }
  static Datum to_datum(const T& value) { return value.to_datum(); }
};

template <std::integral T>
struct SqlValue<T> {
  static constexpr Oid type = std::same_as<T, bool>           ? oid::boolean
                              : std::same_as<T, std::int16_t> ? oid::int2
                              : std::same_as<T, std::int32_t> ? oid::int4
                              : std::same_as<T, std::int64_t> ? oid::int8
                              : std::same_as<T, Oid>          ? oid::oid
                                                              : oid::none;
  static_assert(type != oid::none);
  static T from(Datum value) { return static_cast<T>(value.integer()); }
  static Datum to_datum(T value) { return Datum::of_integer(value); }
};

template <std::floating_point T>
struct SqlValue<T> {
  static constexpr Oid type = sizeof(T) == 4 ? oid::float4 : oid::float8;
  static T from(Datum value) { return static_cast<T>(value.real()); }
  static Datum to_datum(T value) { return Datum::of_double(value); }
};

/// A parameter that accepts NULL, or a result that can be NULL.
template <class T>
struct SqlValue<std::optional<T>> {
  static constexpr Oid type = SqlValue<T>::type;
  static std::optional<T> from(Datum value) {
    return value.is_null() ? std::optional<T>() : std::optional<T>(SqlValue<T>::from(value));
  }
  static Datum to_datum(const std::optional<T>& value) { return value ? SqlValue<T>::to_datum(*value) : Datum::null(); }
};

/// A value that is just its bytes. They must outlive the row: return an argument's, or the arena's.
template <Oid Type>
struct BytesOf : std::string_view {
  static constexpr Oid type_oid = Type;

  constexpr BytesOf() = default;
  constexpr BytesOf(std::string_view bytes) : std::string_view(bytes) {}
  constexpr BytesOf(const char* bytes, std::size_t size) : std::string_view(bytes, size) {}

  static BytesOf from(Datum value) { return value.bytes(); }
  Datum to_datum() const { return Datum::of_bytes(*this); }
  constexpr std::string_view view() const { return *this; }
};

using Text = BytesOf<oid::text>;
using Varchar = BytesOf<oid::varchar>;
using Name = BytesOf<oid::name>;
using Bytea = BytesOf<oid::bytea>;
using CString = BytesOf<oid::cstring>;

/// A value that is one integer, such as a timestamp or a regclass.
template <Oid Type, class Integer>
struct IntegerOf {
  static constexpr Oid type_oid = Type;
  Integer value;

  static IntegerOf from(Datum datum) { return {static_cast<Integer>(datum.integer())}; }
  Datum to_datum() const { return Datum::of_integer(value); }
  auto operator<=>(const IntegerOf&) const = default;
};

/// "char".
using InternalChar = IntegerOf<oid::internal_char, std::uint8_t>;

/// A value that is passed on as it is, such as a polymorphic one. As a result it may be NULL.
template <Oid Type>
struct DatumOf {
  static constexpr Oid type_oid = Type;
  Datum datum;

  static DatumOf from(Datum value) { return {value}; }
  Datum to_datum() const { return datum; }
};

struct Void {
  static constexpr Oid type_oid = oid::void_type;

  static Datum to_datum() { return Datum::of_bytes(""); }
};

}  // namespace pgwisp
