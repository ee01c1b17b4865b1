#pragma once

#include <algorithm>
#include <iterator>

#include "runtime/time_slice.h"

namespace pgwisp {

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
