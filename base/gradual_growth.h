#pragma once

#include <algorithm>
#include <iterator>
#include <string_view>

#include "base/time_slice.h"

namespace pgwisp {

/// Copies bytes, and returns their end. Other connections may run during a long copy: hold no latch.
inline char* copy_gradually(std::string_view bytes, char* to) {
  constexpr std::size_t piece = 256 << 10;
  for (; bytes.size() > piece; bytes.remove_prefix(piece)) {
    to += bytes.copy(to, piece);
    offer_thread();
  }
  return to + bytes.copy(to, bytes.size());
}

/// Makes room for one more element. A vector that can be very long is copied in pieces, between which other
/// connections may run: hold no latch.
template <class Vector>
void make_room_gradually(Vector& elements) {
  if (elements.size() < elements.capacity()) [[likely]]
    return;
  constexpr std::size_t piece = 4096;
  Vector larger;
  larger.reserve(2 * elements.size() + 8);
  for (auto next = elements.begin(); next != elements.end();) {
    const auto size = std::min<std::size_t>(piece, elements.end() - next);
    larger.insert(larger.end(), std::make_move_iterator(next), std::make_move_iterator(next + size));
    next += size;
    if (size == piece) share_thread(piece);
  }
  elements.swap(larger);
}

}  // namespace pgwisp
