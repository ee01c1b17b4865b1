#pragma once

#include <string_view>

#include "base/memory_host.h"

namespace pgwisp {

/// Copies bytes, and returns their end. Other connections may run during a long copy: hold no latch.
inline char* copy_gradually(std::string_view bytes, char* to) {
  constexpr std::size_t piece = 256 << 10;
  for (; bytes.size() > piece; bytes.remove_prefix(piece)) {
    to += bytes.copy(to, piece);
    if (memory::host != nullptr) memory::host->pause_copying();
  }
  return to + bytes.copy(to, bytes.size());
}

}  // namespace pgwisp
