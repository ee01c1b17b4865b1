#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Walking UTF-8. But for the validators, everything here requires valid text.
namespace pgwisp::utf8 {

inline constexpr std::size_t max_character_size = 4;

/// Whether the code point has a UTF-8 form: it is in range and no surrogate.
constexpr bool is_scalar_value(char32_t code_point) {
  return code_point <= 0x10FFFF && (code_point < 0xD800 || code_point > 0xDFFF);
}

constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// The size of the character that starts with `lead`; 1 for a byte that starts none.
constexpr std::size_t character_size(char lead) {
  const auto byte = static_cast<unsigned char>(lead);
  if (byte < 0xC0 || byte >= 0xF8) return 1;
  return 2 + (byte >= 0xE0) + (byte >= 0xF0);
}

/// Reads the character at the cursor, and moves past it.
constexpr char32_t next(const char*& cursor) {
  const auto lead = static_cast<unsigned char>(*cursor++);
  if (lead < 0x80) return lead;
  const std::size_t size = character_size(static_cast<char>(lead));
  char32_t code_point = lead & (0x7F >> size);
  for (std::size_t index = 1; index < size; ++index) code_point = code_point << 6 | (*cursor++ & 0x3F);
  return code_point;
}

/// Writes a scalar value at the cursor, and returns the new cursor.
constexpr char* write(char* cursor, char32_t code_point) {
  const int continuations = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  const unsigned marker = continuations == 0 ? 0 : 0xFF80U >> continuations;
  *cursor++ = static_cast<char>(marker | code_point >> (6 * continuations));
  for (int shift = 6 * (continuations - 1); shift >= 0; shift -= 6) {
    *cursor++ = static_cast<char>(0x80 | (code_point >> shift & 0x3F));
  }
  return cursor;
}

void append(std::string& text, char32_t code_point);

/// The number of leading bytes below 0x80.
std::size_t ascii_prefix_size(std::string_view bytes);
inline bool is_ascii(std::string_view bytes) { return ascii_prefix_size(bytes) == bytes.size(); }

/// The number of characters.
std::size_t length(std::string_view text);
/// The size of the first `count` characters, or of all the text if it has fewer.
std::size_t offset_of(std::string_view text, std::size_t count);

/// The longest prefix of whole characters that fits in `size` bytes.
constexpr std::string_view truncate(std::string_view text, std::size_t size) {
  if (size >= text.size()) return text;
  while (size > 0 && is_continuation(text[size])) --size;
  return text.substr(0, size);
}

/// The size of the longest prefix that is valid UTF-8 and has no zero byte.
std::size_t valid_prefix_size(std::string_view bytes);
inline bool is_valid(std::string_view bytes) { return valid_prefix_size(bytes) == bytes.size(); }
/// Raises 22021 unless the bytes are valid.
void validate(std::string_view bytes);

}  // namespace pgwisp::utf8
