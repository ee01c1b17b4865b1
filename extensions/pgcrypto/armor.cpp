#include <algorithm>

#include "base/buffer.h"
#include "conversion/utf8.h"
#include "extensions/pgcrypto/primitives.h"
#include "runtime/interrupts.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/text/binary_text.h"

// The ASCII armor of RFC 4880, section 6.
namespace pgwisp::pgcrypto {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

constexpr auto crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte << 16;
    for (int bit = 0; bit < 8; ++bit) crc = (crc << 1) ^ ((crc & 0x800000) != 0 ? 0x1864CFB : 0);
    table[byte] = crc;
  }
  return table;
}();

std::string checksum_of(std::string_view data) {
  std::uint32_t crc = 0xB704CE;
  for (const char byte : data) {
    check_interrupts();
    crc = (crc << 8) ^ crc_table[(crc >> 16 ^ static_cast<unsigned char>(byte)) & 0xFF];
  }
  return {static_cast<char>(crc >> 16), static_cast<char>(crc >> 8), static_cast<char>(crc)};
}

Text armored(Arena& arena, std::string_view data, std::string_view headers) {
  Buffer out;
  out.append("-----BEGIN PGP MESSAGE-----\n");
  out.append(headers);
  out.append('\n');
  write_base64(out, data);
  if (!out.view().ends_with('\n')) out.append('\n');
  out.append('=');
  write_base64(out, checksum_of(data));
  out.append("\n-----END PGP MESSAGE-----\n");
  return arena.copy(out.view());
}

Text armor(Arena& arena, Bytea data) { return armored(arena, data, {}); }

std::string_view header_part(Datum part, std::string_view what) {
  if (part.is_null()) throw SqlError(SqlState::null_value_not_allowed, "null value not allowed for header {}", what);
  const auto forbid = [&](bool is_there, std::string_view content) {
    if (is_there) throw SqlError(SqlState::invalid_parameter_value, "header {} must not contain {}", what, content);
  };
  forbid(!utf8::is_ascii(part.bytes()), "non-ASCII characters");
  forbid(what == "key" && part.bytes().find(": ") != nowhere, "\": \"");
  forbid(part.bytes().find('\n') != nowhere, "newlines");
  return part.bytes();
}

Text armor_with_headers(Arena& arena, Bytea data, TextArray keys, TextArray values) {
  if (keys.rank() > 1 || keys.rank() != values.rank())
    throw SqlError(SqlState::array_subscript_error, "wrong number of array subscripts");
  if (keys.size() != values.size()) throw SqlError(SqlState::array_subscript_error, "mismatched array dimensions");
  std::string headers;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    check_interrupts();
    headers.append(header_part(keys[index], "key")).append(": ");
    headers.append(header_part(values[index], "value")).append("\n");
  }
  return armored(arena, data, headers);
}

SqlError corrupt_armor() { return failure("Corrupt ascii-armor"); }

/// Takes off the next line, and gives it without its end.
std::string_view take_line(std::string_view& text) {
  check_interrupts();
  if (text.empty()) throw corrupt_armor();
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

/// Takes off all up to the end of the first line that begins so, and gives what came before that line.
std::string_view take_through_marker(std::string_view& text, std::string_view beginning) {
  const std::string_view whole = text;
  std::string_view line = take_line(text);
  while (!line.starts_with(beginning)) line = take_line(text);
  const std::size_t dashes = line.find('-', beginning.size());
  if (dashes == nowhere || line.substr(dashes) != "-----") throw corrupt_armor();
  return whole.substr(0, line.data() - whole.data());
}

struct Armor {
  /// Reads the first in the text.
  explicit Armor(std::string_view text) {
    take_through_marker(text, "-----BEGIN");
    const std::string_view inside = take_through_marker(text, "-----END");
    body = inside;
    while (!take_line(body).empty()) headers = inside.substr(0, inside.size() - body.size());
  }

  std::string_view headers;
  std::string_view body;
};

Bytea dearmor(Arena& arena, Text text) {
  const std::string_view body = Armor(text).body;
  const std::size_t sign = body.rfind('=');
  if (sign == nowhere) throw corrupt_armor();
  try {
    const std::string_view data = decode_base64(arena, body.substr(0, sign));
    if (decode_base64(arena, body.substr(sign + 1, 4)) == checksum_of(data)) return data;
  } catch (const SqlError& error) {
    if (error.state() != SqlState::invalid_parameter_value) throw;
  }
  throw corrupt_armor();
}

struct HeaderRows {
  std::optional<std::tuple<Text, Text>> next(Arena&) {
    if (lines.empty()) return std::nullopt;
    const std::string_view line = take_line(lines);
    const std::size_t colon = line.find(": ");
    if (colon == nowhere) throw corrupt_armor();
    return std::tuple<Text, Text>(line.substr(0, colon), line.substr(colon + 2));
  }

  std::string_view lines;
};

HeaderRows armor_headers(Arena& arena, Text text) {
  const HeaderRows rows{Armor(text).headers};
  for (HeaderRows trial = rows; trial.next(arena);) {
  }
  return rows;
}

constexpr auto functions =
    builtins(function<armor>("armor"), function<armor_with_headers>("armor"), function<dearmor>("dearmor"),
             set_function<armor_headers>("pgp_armor_headers").outputs("key,value"));

}  // namespace

extern constinit const Module armor_module{.functions = functions};

}  // namespace pgwisp::pgcrypto
