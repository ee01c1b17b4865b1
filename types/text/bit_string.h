#pragma once

#include "types/datum.h"
#include "types/oid.h"

namespace pgwisp {

/// A bit or varbit value. The first bit is the top one of the first byte. `Datum::extra` counts the unused bits
/// of the last byte, which are zero.
struct BitString {
  static constexpr Oid type_oid = oid::bit;
  static constexpr std::size_t max_size = 2'147'483'640;

  std::string_view bytes;
  std::size_t size = 0;

  static BitString from(Datum value) { return {value.bytes(), value.bytes().size() * 8 - value.extra()}; }
  Datum to_datum() const { return Datum::of_bytes(bytes, bytes.size() * 8 - size); }
  bool operator[](std::size_t index) const { return (bytes[index / 8] & (0x80 >> index % 8)) != 0; }
};

struct VaryingBits : BitString {
  static constexpr Oid type_oid = oid::varbit;

  VaryingBits(BitString bits) : BitString(bits) {}
};

/// Fills a bit string of a given size, in the arena, from its start. What is not written stays zero.
class BitWriter {
 public:
  BitWriter(Arena& arena, std::size_t size);

  BitWriter& add(bool bit);
  /// Up to `count` bits from `offset` on, as far as the source has them and they fit.
  BitWriter& add(BitString source, std::size_t offset = 0, std::size_t count = BitString::max_size);
  BitWriter& skip(std::size_t count);
  BitString finish() const { return {{bytes_, (size_ + 7) / 8}, size_}; }

 private:
  char* bytes_;
  std::size_t size_;
  std::size_t written_ = 0;
};

}  // namespace pgwisp
