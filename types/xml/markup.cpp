#include "types/xml/markup.h"

#include <libxml/chvalid.h>

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/text/binary_text.h"
#include "types/time/moments/moment_text.h"
#include "types/time/zones/time_zone.h"

namespace pgwisp::xml {
namespace {

bool is_name_start(char32_t character) {
  return xmlIsBaseChar(character) != 0 || xmlIsIdeographic(character) != 0 || character == '_' || character == ':';
}

/// Empty for a character that stands for itself.
std::string_view escape_in_text(char letter) {
  switch (letter) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '\r': return "&#x0d;";
    default: return {};
  }
}

std::string_view escape_in_attribute(char letter) {
  switch (letter) {
    case '"': return "&quot;";
    case '\t': return "&#9;";
    case '\n': return "&#10;";
    case '\r': return "&#13;";
    default: return escape_in_text(letter);
  }
}

void write_binary(Buffer& out, std::string_view bytes, bool in_hex) {
  if (in_hex) {
    char* const digits = out.reserve(2 * bytes.size());
    char* const end = write_hex(digits, bytes);
    std::transform(digits, end, digits, [](char digit) { return ascii::to_upper(digit); });
    return out.commit(end);
  }
  constexpr std::size_t bytes_per_line = 54;
  for (std::size_t offset = 0; offset < bytes.size(); offset += bytes_per_line) {
    check_interrupts();
    if (offset > 0) out.append("\r\n");
    write_base64(out, bytes.substr(offset, bytes_per_line));
  }
}

void write_moment_of(Buffer& out, Datum value, const Io& io) {
  const bool is_date = io.type.oid == oid::date;
  if (is_date ? !is_finite_moment(Date::from(value).value) : !is_finite_moment(value.integer())) {
    throw SqlError(SqlState::datetime_field_overflow, "{} out of range", is_date ? "date" : "timestamp")
        .detail("XML has no way to write an infinite one.");
  }
  char* const cursor = out.reserve(moment_text_room);
  if (is_date) return out.commit(write_moment(cursor, Date::from(value), FormatSettings()));
  if (io.type.oid == oid::timestamp) return out.commit(write_xsd(cursor, Timestamp::from(value)));
  const TimeZone* zone = io.context.formats().time_zone;
  const std::int64_t seconds =
      value.integer() / microseconds_per_second - static_cast<int>(value.integer() % microseconds_per_second < 0);
  out.commit(write_xsd(cursor, TimestampTz::from(value), zone != nullptr ? zone->at_utc(seconds).offset : 0));
}

void write_elements(Buffer& out, const Array& array, const Io& io) {
  check_stack_depth();
  const Io element_io{io.context, io.arena, io.context.base_type(array.element_type().oid)};
  for (const Datum element : array) {
    check_interrupts();
    if (element.is_null()) continue;
    out.append("<element>");
    write_content(out, element, element_io);
    out.append("</element>");
  }
}

/// Returns whether what it wrote is markup already, rather than text that has yet to be escaped.
bool write_value(Buffer& out, Datum value, const Io& io) {
  if (io.type.ops->representation == oid::anyarray || io.type.oid == oid::int2vector || io.type.oid == oid::oidvector) {
    write_elements(out, Array(value), io);
    return true;
  }
  switch (io.type.oid) {
    case oid::boolean: out.append(value.is_true() ? "true" : "false"); return true;
    case oid::bytea: write_binary(out, value.bytes(), io.context.formats().xml_binary_in_hex); return true;
    case oid::date:
    case oid::timestamp:
    case oid::timestamptz: write_moment_of(out, value, io); return true;
    default: io.type.ops->output(out, value, io); return io.type.oid == oid::xml;
  }
}

/// Escapes what the buffer has from `start` on. Most values need no change, and are not copied.
template <class NeedsEscape>
void escape_tail(Buffer& out, std::size_t start, Arena& arena, NeedsEscape needs_escape,
                 void (*write)(Buffer&, std::string_view)) {
  const std::string_view written = out.view().substr(start);
  const auto plain = static_cast<std::size_t>(std::ranges::find_if(written, needs_escape) - written.begin());
  if (plain == written.size()) return;
  const std::string_view rest = arena.copy(written.substr(plain));
  out.truncate(start + plain);
  write(out, rest);
}

}  // namespace

Xml finished(Arena& arena, const Buffer& out) {
  check_value_size(out.size());
  return arena.copy(out.view());
}

void append_all(Buffer& out, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) out.append(part);
}

bool is_name_character(char32_t character) {
  return is_name_start(character) || xmlIsDigit(character) != 0 || character == '.' || character == '-' ||
         xmlIsCombining(character) != 0 || xmlIsExtender(character) != 0;
}

std::string escaped_name(std::string_view identifier, Escaping escaping) {
  const bool is_full = escaping == Escaping::fully;
  std::string name;
  for (std::string_view rest = identifier; !rest.empty();) {
    const bool is_first = name.empty();
    const char* cursor = rest.data();
    const char32_t character = utf8::next(cursor);
    const bool is_reserved = (character == ':' && (is_first || is_full)) || rest.starts_with("_x") ||
                             (is_first && is_full && ascii::equal_ignoring_case(rest.substr(0, 3), "xml"));
    if (is_reserved || !(is_first ? is_name_start(character) : is_name_character(character))) {
      name += fmt::format("_x{:04X}_", static_cast<std::uint32_t>(character));
    } else {
      utf8::append(name, character);
    }
    rest.remove_prefix(cursor - rest.data());
  }
  return name;
}

std::string unescaped_name(std::string_view name) {
  std::string identifier;
  for (std::size_t escape = name.find("_x"); escape != std::string_view::npos; escape = name.find("_x")) {
    identifier += name.substr(0, escape);
    const std::size_t end = name.find('_', escape + 2);
    std::uint32_t character = 0;
    std::from_chars(name.data() + escape + 2, name.data() + end, character, 16);
    utf8::append(identifier, character);
    name.remove_prefix(end + 1);
  }
  return identifier.append(name);
}

void write_text(Buffer& out, std::string_view text) {
  for (const char letter : text) {
    const std::string_view escape = escape_in_text(letter);
    escape.empty() ? out.append(letter) : out.append(escape);
  }
}

void write_attribute_text(Buffer& out, std::string_view text) {
  for (const char* cursor = text.data(); cursor != text.data() + text.size();) {
    const char32_t character = utf8::next(cursor);
    if (character >= 0x80) {
      out.append(fmt::format("&#x{:X};", static_cast<std::uint32_t>(character)));
    } else {
      const std::string_view escape = escape_in_attribute(cursor[-1]);
      escape.empty() ? out.append(cursor[-1]) : out.append(escape);
    }
  }
}

void write_content(Buffer& out, Datum value, const Io& io) {
  const std::size_t start = out.size();
  if (write_value(out, value, io)) return;
  escape_tail(out, start, io.arena, [](char letter) { return !escape_in_text(letter).empty(); }, write_text);
}

void write_attribute_value(Buffer& out, Datum value, const Io& io) {
  const std::size_t start = out.size();
  write_value(out, value, io);
  const auto is_special = [](char letter) {
    return static_cast<unsigned char>(letter) >= 0x80 || !escape_in_attribute(letter).empty();
  };
  escape_tail(out, start, io.arena, is_special, write_attribute_text);
}

}  // namespace pgwisp::xml
