#pragma once

#include <string>

#include "types/sql_value.h"

namespace pgwisp {

inline constexpr Oid cidr_oid = 650;
inline constexpr Oid macaddr_oid = 829;
inline constexpr Oid macaddr8_oid = 774;

using Address = unsigned __int128;

/// An inet or cidr value. Its bytes are the address, 4 or 16 of them, and its `extra` is the mask's length.
struct Network {
  static constexpr Oid type_oid = oid::inet;
  static Network from(Datum value);
  Datum stored(Arena& arena) const;

  /// Raises 22P02. A cidr may leave out its last bytes and its mask.
  static Network parse(std::string_view text, bool is_cidr);
  std::string host_text() const;
  /// The address and the mask, which is left out if it is whole and `hides_whole_mask`.
  std::string text(bool hides_whole_mask) const;
  /// Without the bytes that are past the mask.
  std::string short_text() const;

  Address all_ones() const { return width == 32 ? Address{0xffffffff} : ~Address{0}; }
  Address host_mask() const { return mask_length == width ? 0 : all_ones() >> mask_length; }
  Address prefix() const { return address & ~host_mask(); }
  Network with_address(Address other) const { return {other, width, mask_length}; }
  Network with_mask(int length) const { return {address, width, length}; }

  Address address = 0;
  /// 32 or 128.
  int width = 32;
  int mask_length = 32;
};

}  // namespace pgwisp
