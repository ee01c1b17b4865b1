#pragma once

#include <bit>
#include <cmath>
#include <vector>

#include "base/arena.h"
#include "base/byte_order.h"
#include "types/extension.h"
#include "types/sql_value.h"

/// The values of pgvector's three types. Every element is finite.
namespace pgwisp::pgvector {

/// The elements of a `vector`.
struct Single {
  using Stored = float;
  static constexpr Oid type_oid = extension_type_oid(80);
  static constexpr std::string_view name = "vector";

  static float widen(Stored element) { return element; }
  static Stored narrow(float value) { return value; }
  static bool overflows(float value) { return std::isinf(value); }
};

/// The elements of a `halfvec`: IEEE 754 binary16, which GCC 12 has no portable type for.
struct Half {
  using Stored = std::uint16_t;
  static constexpr Oid type_oid = extension_type_oid(82);
  static constexpr std::string_view name = "halfvec";

  static float widen(Stored element) {
    const float magnitude = std::bit_cast<float>((element & ~sign) << extra_bits) * 0x1p112F;
    return (element & sign) != 0 ? -magnitude : magnitude;
  }
  /// To the nearest, and ties to even. The value must not overflow.
  static Stored narrow(float value) {
    const float magnitude = std::abs(value);
    const std::uint32_t bits = std::bit_cast<std::uint32_t>(magnitude) - (112U << 23);
    const std::uint32_t rounded = magnitude < 0x1p-14F ? static_cast<std::uint32_t>(std::lrint(magnitude * 0x1p24F))
                                                       : (bits + 0xfff + (bits >> extra_bits & 1)) >> extra_bits;
    return static_cast<Stored>(rounded | (std::signbit(value) ? sign : 0));
  }
  static bool overflows(float value) { return std::abs(value) >= 65520; }

 private:
  static constexpr std::uint32_t sign = 0x8000;
  static constexpr int extra_bits = 13;
};

/// A view of a vector that has all its elements, one after another and at any alignment.
template <class Kind>
class Dense {
 public:
  using Stored = typename Kind::Stored;
  static constexpr Oid type_oid = Kind::type_oid;
  static constexpr std::string_view name = Kind::name;
  static constexpr std::int32_t max_dimensions = 16'000;

  static Dense from(Datum value) { return Dense(value.bytes()); }
  Datum to_datum() const { return Datum::of_bytes(bytes_); }

  std::int32_t dimensions() const { return static_cast<std::int32_t>(bytes_.size() / sizeof(Stored)); }
  /// The number of elements that are stored; `axis` and `[]` take a place among those.
  std::int32_t size() const { return dimensions(); }
  static std::int32_t axis(std::int32_t place) { return place; }
  float operator[](std::int32_t place) const { return Kind::widen(load<Stored>(data() + place * sizeof(Stored))); }
  const char* data() const { return bytes_.data(); }

 private:
  explicit Dense(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes_;
};

using Vector = Dense<Single>;
using HalfVector = Dense<Half>;

/// A view of a vector that has only its elements other than zero, by ascending axis. Its dimensions are `Datum::extra`.
class Sparse {
 public:
  struct Element {
    /// Counted from 0.
    std::int32_t axis;
    float value;
  };

  static constexpr Oid type_oid = extension_type_oid(84);
  static constexpr std::string_view name = "sparsevec";
  static constexpr std::int32_t max_dimensions = 1'000'000'000;
  /// Of those that are read as text or in binary.
  static constexpr std::int32_t max_elements = 16'000;

  static Sparse from(Datum value) { return Sparse(value); }
  static Sparse of(Arena& arena, std::int32_t dimensions, std::span<const Element> elements);
  Datum to_datum() const { return value_; }

  std::int32_t dimensions() const { return static_cast<std::int32_t>(value_.extra()); }
  std::int32_t size() const { return static_cast<std::int32_t>(value_.bytes().size() / sizeof(Element)); }
  std::int32_t axis(std::int32_t place) const { return element(place).axis; }
  float operator[](std::int32_t place) const { return element(place).value; }

 private:
  explicit Sparse(Datum value) : value_(value) {}
  Element element(std::int32_t place) const { return load<Element>(value_.bytes().data() + place * sizeof(Element)); }

  Datum value_;
};

/// These raise pgvector's errors. `type` is the name of the type.
void require_dimensions(std::string_view type, std::int64_t dimensions, std::int32_t most);
/// A negative `expected`, as of a type with no modifier, allows any.
void require_expected(std::int32_t expected, std::int32_t dimensions);
void require_finite(std::string_view type, float element);
[[noreturn]] void raise_out_of_range(std::string_view type, std::string_view number);
[[noreturn]] void raise_out_of_range(std::string_view type, float number);
[[noreturn]] void raise_different(std::string_view type, std::int32_t left, std::int32_t right);

template <class Value>
void require_alike(Value left, Value right) {
  if (left.dimensions() != right.dimensions()) [[unlikely]]
    raise_different(Value::name, left.dimensions(), right.dimensions());
}

/// Makes a value of the type, in the arena, and checks its dimensions and each element. What is not set is zero, and
/// axes are set in ascending order.
template <class Value>
class Builder;

template <class Kind>
class Builder<Dense<Kind>> {
 public:
  Builder(Arena& arena, std::int64_t dimensions, std::int32_t typmod = -1) {
    require_dimensions(Kind::name, dimensions, Dense<Kind>::max_dimensions);
    require_expected(typmod, static_cast<std::int32_t>(dimensions));
    size_ = static_cast<std::size_t>(dimensions) * sizeof(typename Kind::Stored);
    bytes_ = static_cast<char*>(std::memset(arena.allocate(size_), 0, size_));
  }

  void set(std::int32_t axis, float value) {
    if (!std::isfinite(value)) require_finite(Kind::name, value);
    if (Kind::overflows(value)) raise_out_of_range(Kind::name, value);
    store(bytes_ + axis * sizeof(typename Kind::Stored), Kind::narrow(value));
  }
  Dense<Kind> finish() const { return Dense<Kind>::from(Datum::of_bytes({bytes_, size_})); }

 private:
  char* bytes_;
  std::size_t size_;
};

template <>
class Builder<Sparse> {
 public:
  Builder(Arena& arena, std::int64_t dimensions, std::int32_t typmod = -1);

  void set(std::int32_t axis, float value);
  Sparse finish() const { return Sparse::of(arena_, dimensions_, elements_); }

 private:
  Arena& arena_;
  std::int32_t dimensions_;
  std::vector<Sparse::Element> elements_;
};

extern const Module type_module;
extern const Module arithmetic_module;
extern const Module cast_module;
extern const Module distance_module;
extern const Module index_module;

}  // namespace pgwisp::pgvector
