#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/define.h"
#include "types/text/strings.h"

// Code points, encodings and Unicode's normal forms.
namespace pgwisp {
namespace {

std::int32_t first_code_point(Text text) {
  const char* cursor = text.data();
  return text.empty() ? 0 : utf8::next(cursor);
}

Text chr(Arena& arena, std::int32_t code_point) {
  if (code_point < 0) throw SqlError(SqlState::invalid_parameter_value, "character number must be positive");
  if (code_point == 0) throw SqlError(SqlState::program_limit_exceeded, "null character not permitted");
  if (!utf8::is_scalar_value(code_point)) {
    throw SqlError(SqlState::program_limit_exceeded, "requested character {} for encoding: {}",
                   code_point > 0x10ffff ? "too large" : "not valid", code_point);
  }
  char* const bytes = arena.allocate(utf8::max_character_size);
  return std::string_view(bytes, utf8::write(bytes, code_point));
}

/// Reads what follows a backslash: XXXX, uXXXX, +XXXXXX or UXXXXXXXX.
char32_t read_unicode_escape(std::string_view& rest) {
  const std::size_t digits = rest.starts_with('+') ? 6 : rest.starts_with('U') ? 8 : 4;
  if (digits > 4 || rest.starts_with('u')) rest.remove_prefix(1);
  std::uint32_t code_point = 0;
  for (std::size_t index = 0; index < digits; ++index) {
    if (index == rest.size() || ascii::hex_value(rest[index]) < 0) {
      throw SqlError(SqlState::syntax_error, "invalid Unicode escape")
          .hint(R"(Write \XXXX, \+XXXXXX, \uXXXX or \UXXXXXXXX.)");
    }
    code_point = code_point << 4 | ascii::hex_value(rest[index]);
  }
  rest.remove_prefix(digits);
  if (code_point > 0 && code_point <= 0x10ffff) return code_point;
  throw SqlError(SqlState::invalid_parameter_value, "invalid Unicode code point: {:04X}", code_point);
}

/// Reads one escape, or the two of a surrogate pair.
char32_t read_escaped_character(std::string_view& rest) {
  const char32_t first = read_unicode_escape(rest);
  if (!U_IS_SURROGATE(first)) return first;
  if (U_IS_LEAD(first) && rest.starts_with('\\')) {
    rest.remove_prefix(1);
    if (const char32_t second = read_unicode_escape(rest); U_IS_TRAIL(second)) {
      return U16_GET_SUPPLEMENTARY(first, second);
    }
  }
  throw SqlError(SqlState::syntax_error, "invalid Unicode surrogate pair");
}

Text unistr(Arena& arena, Text text) {
  char* const bytes = arena.allocate(text.size());
  char* cursor = bytes;
  for (std::string_view rest = text; !rest.empty();) {
    const char first = rest.front();
    const bool is_doubled = rest.starts_with("\\\\");
    rest.remove_prefix(is_doubled ? 2 : 1);
    if (first == '\\' && !is_doubled) {
      cursor = utf8::write(cursor, read_escaped_character(rest));
    } else {
      *cursor++ = first;
    }
  }
  return std::string_view(bytes, cursor);
}

const icu::Normalizer2& normalizer(std::string_view name) {
  const std::string form = ascii::to_upper(name);
  if (form != "NFC" && form != "NFD" && form != "NFKC" && form != "NFKD") {
    throw SqlError(SqlState::invalid_parameter_value, "invalid normalization form: {}", name);
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* found = icu::Normalizer2::getInstance(
      nullptr, form[2] == 'K' ? "nfkc" : "nfc", form.back() == 'C' ? UNORM2_COMPOSE : UNORM2_DECOMPOSE, status);
  if (U_FAILURE(status)) throw SqlError(SqlState::internal_error, "could not load {}: {}", form, u_errorName(status));
  return *found;
}

Text normalize(Arena& arena, Text text, Text form) {
  std::string normal;
  icu::StringByteSink<std::string> sink(&normal);
  UErrorCode status = U_ZERO_ERROR;
  normalizer(form).normalizeUTF8(0, text.view(), sink, nullptr, status);
  if (U_FAILURE(status)) throw SqlError(SqlState::internal_error, "normalization failed: {}", u_errorName(status));
  return concatenate(arena, {normal});
}

bool is_normalized(Arena& arena, Text text, Text form) { return normalize(arena, text, form) == text; }

bool unicode_assigned(Text text) {
  for (const char* cursor = text.data(); cursor != text.data() + text.size();) {
    check_interrupts();
    if (u_charType(static_cast<UChar32>(utf8::next(cursor))) == U_UNASSIGNED) return false;
  }
  return true;
}

/// All that pgwisp knows of Unicode comes from ICU.
Text unicode_version() { return std::string_view(U_UNICODE_VERSION); }

const Encoding& encoding_named(std::string_view name, std::string_view role) {
  if (const Encoding* encoding = Encoding::find(name)) return *encoding;
  throw SqlError(SqlState::invalid_parameter_value, "invalid {}encoding name \"{}\"", role, name);
}

std::string_view transcode(Arena& arena, std::string_view bytes, const Encoding& source, const Encoding& target) {
  if (bytes.empty()) return bytes;
  const bool from_unknown = source.name() == "SQL_ASCII";
  if (&source == &target || from_unknown || target.name() == "SQL_ASCII") {
    (from_unknown ? target : source).validate(bytes);
    return bytes;
  }
  // Malformed bytes anywhere come before a character that has no equivalent.
  source.validate(bytes);
  Buffer converted;
  target.encode(source.decode(bytes, arena), converted);
  return concatenate(arena, {converted.view()});
}

Bytea convert(Arena& arena, Bytea bytes, Name source, Name target) {
  const Encoding& from = encoding_named(source, "source ");
  return transcode(arena, bytes, from, encoding_named(target, "destination "));
}

Text convert_from(Arena& arena, Bytea bytes, Name source) {
  return transcode(arena, bytes, encoding_named(source, "source "), Encoding::utf8());
}

Bytea convert_to(Arena& arena, Text text, Name target) {
  return transcode(arena, text, Encoding::utf8(), encoding_named(target, "destination "));
}

std::int32_t length_in(Bytea bytes, Name encoding) { return encoding_named(encoding, "").validate(bytes); }

/// PostgreSQL's converts only from single-byte encodings, so it fails in any UTF-8 database.
Text to_ascii(Text) {
  throw SqlError(SqlState::feature_not_supported, "encoding conversion from UTF8 to ASCII not supported");
}

Text to_ascii_from(Text, Name) { throw not_supported("to_ascii from a named encoding"); }

constexpr auto functions =
    builtins(function<first_code_point>("ascii"), function<chr>("chr"), function<unistr>("unistr"),
             function<normalize>("normalize").with_defaults("NFC;"),
             function<is_normalized>("is_normalized").with_defaults("NFC;"), function<convert>("convert").stable(),
             function<convert_from>("convert_from").stable(), function<convert_to>("convert_to").stable(),
             function<length_in>("length").stable(), function<to_ascii>("to_ascii"),
             function<to_ascii_from>("to_ascii"), function<unicode_assigned>("unicode_assigned"),
             function<unicode_version>("unicode_version"), function<unicode_version>("icu_unicode_version"));

}  // namespace

extern constinit const Module character_module{.functions = functions};

}  // namespace pgwisp
