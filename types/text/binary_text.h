#pragma once

#include <cstdint>
#include <string_view>

/// Ways of writing bytes as ASCII text. The decoders put their result in the arena.
namespace pgwisp {

class Arena;
class Buffer;

/// A backslash and three octal digits.
inline constexpr std::size_t octal_escape_size = 4;
bool starts_with_octal_escape(std::string_view text, char highest_first_digit = '3');
std::uint8_t read_octal_escape(std::string_view text);
char* write_octal_escape(char* cursor, std::uint8_t byte);

/// Writes two digits for each byte.
char* write_hex(char* cursor, std::string_view bytes);
std::string_view encode_hex(Arena& arena, std::string_view bytes);
std::string_view decode_hex(Arena& arena, std::string_view text);

/// Doubles backslashes, and writes zero and the bytes over 127 in octal; also the control bytes if asked.
void write_escaped(Buffer& out, std::string_view bytes, bool escapes_controls);
std::string_view decode_escaped(Arena& arena, std::string_view text);

/// In lines of 76 characters.
void write_base64(Buffer& out, std::string_view bytes);
std::string_view decode_base64(Arena& arena, std::string_view text);

}  // namespace pgwisp
