#pragma once

#include <string_view>

#include "conversion/code_table.h"

/// The loops that convert text through a `CodeTable`. Each stops at the first character that it cannot convert.
namespace pgwisp::transcoding {

/// The cursors where a loop stopped.
struct Progress {
  const char* from;
  char* to;
};

/// Converts valid UTF-8; `to` has `Encoding::encoding_room`.
Progress encode(Encoding::Form form, const CodeTable& table, std::string_view text, char* to);

/// The room that `decode` needs for `size` bytes.
constexpr std::size_t decoding_room(std::size_t size) { return 3 * size + 1; }
/// Converts any bytes to UTF-8.
Progress decode(Encoding::Form form, const CodeTable& table, std::string_view bytes, char* to);

}  // namespace pgwisp::transcoding
