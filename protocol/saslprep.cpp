#include "protocol/saslprep.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>

#include <algorithm>

// ICU's own profile tests the normalised text. PostgreSQL and libpq test it before, and so pass other passwords.
namespace pgwisp::protocol {
namespace {

icu::UnicodeSet set_of(const char* pattern) {
  UErrorCode status = U_ZERO_ERROR;
  return {icu::UnicodeString::fromUTF8(pattern), status};
}

/// The tables of RFC 3454 that RFC 4013 names.
struct Tables {
  icu::UnicodeSet spaces = set_of(R"([\u00A0\u1680\u2000-\u200B\u202F\u205F\u3000])");
  icu::UnicodeSet dropped = set_of(R"([\u00AD\u034F\u1806\u180B-\u180D\u200C\u200D\u2060\uFE00-\uFE0F\uFEFF])");
  icu::UnicodeSet prohibited =
      set_of(R"([[:^Age=3.2:][:Cc:][:Co:][:Cs:][:NChar:]\u0340\u0341\u06DD\u070F\u180E\u200E\u200F\u2028-\u202E)"
             R"(\u2061-\u2063\u206A-\u206F\u2FF0-\u2FFB\uFFF9-\uFFFD\U0001D173-\U0001D17A\U000E0001-\U000E007F])");
  icu::UnicodeSet right_to_left = set_of("[[:bc=R:][:bc=AL:]]");
  icu::UnicodeSet left_to_right = set_of("[:bc=L:]");
};

bool is_allowed(const icu::UnicodeString& text, const Tables& tables) {
  if (text.length() == 0 || !tables.prohibited.containsNone(text)) return false;
  if (tables.right_to_left.containsNone(text)) return true;
  return tables.left_to_right.containsNone(text) && tables.right_to_left.contains(text.char32At(0)) &&
         tables.right_to_left.contains(text.char32At(text.length() - 1));
}

}  // namespace

std::string saslprep(std::string_view password) {
  if (std::ranges::all_of(password, [](unsigned char c) { return c < 0x80; })) return std::string(password);
  static const Tables tables;
  // Malformed UTF-8 becomes U+FFFD, which is prohibited.
  const auto text = icu::UnicodeString::fromUTF8(password);
  icu::UnicodeString mapped;
  for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    const UChar32 character = text.char32At(at);
    if (!tables.dropped.contains(character))
      mapped.append(tables.spaces.contains(character) ? UChar32{' '} : character);
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCInstance(status);
  if (U_FAILURE(status) || !is_allowed(mapped, tables)) return std::string(password);
  std::string prepared;
  return normalizer->normalize(mapped, status).toUTF8String(prepared);
}

}  // namespace pgwisp::protocol
