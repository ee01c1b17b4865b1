#pragma once

#include <optional>
#include <vector>

#include "base/byte_order.h"
#include "types/extension.h"

namespace pgwisp::hstore {

struct Pair {
  std::string_view key;
  /// Text or NULL.
  Datum value;
};

/// A view of an hstore: its pairs, in the order of their keys' lengths and then bytes. The layout is a count, a word
/// for each key and value that says where it ends, and their bytes. It is PostgreSQL's, as the order and the hash of
/// values follow from it.
class Pairs {
 public:
  static constexpr Oid type_oid = extension_type_oid(32);
  static Pairs from(Datum value) { return Pairs(value.bytes()); }
  /// Of pairs with one key, the first is kept.
  static Pairs make(Arena& arena, std::vector<Pair> pairs);
  /// The pairs are in order already, each with a key of its own.
  static Pairs of_ordered(Arena& arena, std::span<const Pair> pairs);

  Datum to_datum() const { return Datum::of_bytes(bytes_); }
  std::string_view bytes() const { return bytes_; }
  std::size_t size() const { return word(0) & ~mark; }
  std::string_view key(std::size_t index) const { return part(2 * index); }
  Datum value(std::size_t index) const {
    return is_null(2 * index + 1) ? Datum::null() : Datum::of_bytes(part(2 * index + 1));
  }
  Pair operator[](std::size_t index) const { return {key(index), value(index)}; }
  std::vector<Pair> list() const;

  /// Nothing if the key is absent.
  std::optional<Datum> find(std::string_view key) const;
  bool contains(const Pair& pair) const;
  /// With the pairs of `newer` added, or put in the place of those with their keys.
  Pairs merged(Arena& arena, Pairs newer) const;
  int compare(Pairs other) const;

 private:
  /// It is set in the first two words.
  static constexpr std::uint32_t mark = 1U << 31;
  static constexpr std::uint32_t null_flag = 1U << 30;

  explicit Pairs(std::string_view bytes) : bytes_(bytes) {}

  std::uint32_t word(std::size_t index) const { return load<std::uint32_t>(bytes_.data() + index * sizeof(mark)); }
  bool is_null(std::size_t place) const { return (word(place + 1) & null_flag) != 0; }
  std::size_t end_of(std::size_t place) const { return word(place + 1) & (null_flag - 1); }
  std::string_view texts() const { return bytes_.substr((1 + 2 * size()) * sizeof(mark)); }
  std::string_view part(std::size_t place) const {
    const std::size_t start = place == 0 ? 0 : end_of(place - 1);
    return {texts().data() + start, end_of(place) - start};
  }

  std::string_view bytes_;
};

/// Raises 22004 for NULL.
std::string_view required_key(Datum key);
void write_json(Buffer& out, Datum map);

extern const Module operator_module;
extern const Module conversion_module;

}  // namespace pgwisp::hstore
