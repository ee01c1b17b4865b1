#pragma once

#include <string_view>

#include "types/datum.h"
#include "types/oid.h"

namespace pgwisp {

/// The size of the text without its trailing blanks. It reads no byte outside the text.
std::size_t trimmed_size(std::string_view text);

/// A char(n) value: bytes that do not end in a blank, and a count of the blanks after them.
struct PaddedChar {
  static constexpr Oid type_oid = oid::bpchar;

  std::string_view trimmed;
  std::uint32_t blanks = 0;

  static PaddedChar of(std::string_view text) {
    const std::size_t size = text.empty() || text.back() != ' ' ? text.size() : trimmed_size(text);
    return {{text.data(), size}, static_cast<std::uint32_t>(text.size() - size)};
  }
  static PaddedChar from(Datum value) { return {value.bytes(), value.extra()}; }
  Datum to_datum() const { return Datum::of_bytes(trimmed, blanks); }

  /// With the blanks written out: in the arena, unless there are none.
  std::string_view padded(Arena& arena) const;
};

}  // namespace pgwisp
