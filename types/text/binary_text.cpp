#include "types/text/binary_text.h"

#include "base/arena.h"
#include "base/ascii.h"
#include "base/buffer.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"

namespace pgwisp {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool is_separator(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

std::string_view character_at(std::string_view text, std::size_t offset) {
  return text.substr(offset, utf8::character_size(text[offset]));
}

int hex_digit_at(std::string_view text, std::size_t offset) {
  if (offset == text.size()) {
    throw SqlError(SqlState::invalid_parameter_value, "invalid hexadecimal data: odd number of digits");
  }
  const int value = ascii::hex_value(text[offset]);
  if (value < 0) {
    throw SqlError(SqlState::invalid_parameter_value, "invalid hexadecimal digit: \"{}\"", character_at(text, offset));
  }
  return value;
}

}  // namespace

bool starts_with_octal_escape(std::string_view text, char highest_first_digit) {
  const auto in_range = [](char c, char highest) { return c >= '0' && c <= highest; };
  return text.size() >= octal_escape_size && text[0] == '\\' && in_range(text[1], highest_first_digit) &&
         in_range(text[2], '7') && in_range(text[3], '7');
}

std::uint8_t read_octal_escape(std::string_view text) {
  return (text[1] - '0') << 6 | (text[2] - '0') << 3 | (text[3] - '0');
}

char* write_octal_escape(char* cursor, std::uint8_t byte) {
  *cursor++ = '\\';
  for (int shift = 6; shift >= 0; shift -= 3) *cursor++ = static_cast<char>('0' + (byte >> shift & 7));
  return cursor;
}

char* write_hex(char* cursor, std::string_view bytes) {
  // Spreads four bytes over eight nibbles, and makes digits of them all at once.
  const auto digits_of = [](std::uint64_t word) {
    word = (word | word << 16) & 0x0000'ffff'0000'ffff;
    word = (word | word << 8) & 0x00ff'00ff'00ff'00ff;
    word = (word >> 4 | word << 8) & 0x0f0f'0f0f'0f0f'0f0f;
    const std::uint64_t letters = (word + 0x0606'0606'0606'0606) >> 4 & 0x0101'0101'0101'0101;
    return word + 0x3030'3030'3030'3030 + letters * ('a' - '0' - 10);
  };
  for (; bytes.size() >= 4; bytes.remove_prefix(4))
    cursor = store(cursor, digits_of(load<std::uint32_t>(bytes.data())));
  for (const char byte : bytes) cursor = store<std::uint16_t>(cursor, digits_of(static_cast<unsigned char>(byte)));
  return cursor;
}

std::string_view encode_hex(Arena& arena, std::string_view bytes) {
  check_value_size(2 * bytes.size());
  char* const text = arena.allocate(2 * bytes.size());
  return {text, write_hex(text, bytes)};
}

std::string_view decode_hex(Arena& arena, std::string_view text) {
  char* const bytes = arena.allocate(text.size() / 2);
  char* cursor = bytes;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (is_separator(text[offset])) continue;
    const int high = hex_digit_at(text, offset);
    const int low = hex_digit_at(text, ++offset);
    *cursor++ = static_cast<char>(high << 4 | low);
  }
  return {bytes, cursor};
}

void write_escaped(Buffer& out, std::string_view bytes, bool escapes_controls) {
  for (const char c : bytes) {
    const auto byte = static_cast<std::uint8_t>(c);
    if (byte == 0 || byte >= 0x80 || (escapes_controls && (byte < ' ' || byte == 0x7f))) {
      out.commit(write_octal_escape(out.reserve(octal_escape_size), byte));
    } else {
      out.append(c == '\\' ? 2 : 1, c);
    }
  }
}

std::string_view decode_escaped(Arena& arena, std::string_view text) {
  if (text.find('\\') == std::string_view::npos) return text;
  char* const bytes = arena.allocate(text.size());
  char* cursor = bytes;
  while (!text.empty()) {
    if (starts_with_octal_escape(text)) {
      *cursor++ = static_cast<char>(read_octal_escape(text));
      text.remove_prefix(octal_escape_size);
    } else if (text.front() != '\\' || text.starts_with("\\\\")) {
      *cursor++ = text.front();
      text.remove_prefix(text.front() == '\\' ? 2 : 1);
    } else {
      throw SqlError(SqlState::invalid_text_representation, "invalid input syntax for type bytea");
    }
  }
  return {bytes, cursor};
}

void write_base64(Buffer& out, std::string_view bytes) {
  constexpr std::size_t bytes_per_line = 57;
  for (std::size_t offset = 0; offset < bytes.size(); offset += 3) {
    const std::string_view group = bytes.substr(offset, 3);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < group.size(); ++index) {
      bits |= static_cast<unsigned char>(group[index]) << (16 - 8 * index);
    }
    for (std::size_t index = 0; index < 4; ++index) {
      out.append(index <= group.size() ? base64_digits[bits >> (18 - 6 * index) & 63] : '=');
    }
    if ((offset + group.size()) % bytes_per_line == 0) out.append('\n');
  }
}

std::string_view decode_base64(Arena& arena, std::string_view text) {
  char* const bytes = arena.allocate(text.size());
  char* cursor = bytes;
  std::uint32_t bits = 0;
  int digits = 0;
  int group_size = 3;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (is_separator(text[offset])) continue;
    const std::size_t value = text[offset] == '=' ? 0 : base64_digits.find(text[offset]);
    if (value == std::string_view::npos) {
      throw SqlError(SqlState::invalid_parameter_value, "invalid symbol \"{}\" found while decoding base64 sequence",
                     character_at(text, offset));
    }
    if (text[offset] == '=' && group_size == 3) {
      if (digits < 2)
        throw SqlError(SqlState::invalid_parameter_value, "unexpected \"=\" while decoding base64 sequence");
      group_size = digits - 1;
    }
    bits = bits << 6 | value;
    if (++digits < 4) continue;
    for (int index = 0; index < group_size; ++index) *cursor++ = static_cast<char>(bits >> (16 - 8 * index));
    digits = 0;
  }
  if (digits != 0) {
    throw SqlError(SqlState::invalid_parameter_value, "invalid base64 end sequence")
        .hint("The text must be whole groups of four digits; pad the last one with \"=\".");
  }
  return {bytes, cursor};
}

}  // namespace pgwisp
