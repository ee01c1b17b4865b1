#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pgwisp::text_search {

/// As `ts_token_type` numbers them.
enum class TokenType : std::uint8_t {
  none,
  ascii_word,
  word,
  word_with_digits,
  email,
  url,
  host,
  scientific,
  version,
  part_with_digits,
  part,
  ascii_part,
  blank,
  tag,
  protocol,
  compound_with_digits,
  ascii_compound,
  compound,
  url_path,
  file,
  decimal,
  signed_integer,
  unsigned_integer,
  entity,
};

struct TokenName {
  std::string_view alias;
  std::string_view description;
};

/// By their numbers, so the first is empty.
inline constexpr std::array<TokenName, 24> token_names{{
    {},
    {"asciiword", "Word, all ASCII"},
    {"word", "Word, all letters"},
    {"numword", "Word, letters and digits"},
    {"email", "Email address"},
    {"url", "URL"},
    {"host", "Host"},
    {"sfloat", "Scientific notation"},
    {"version", "Version number"},
    {"hword_numpart", "Hyphenated word part, letters and digits"},
    {"hword_part", "Hyphenated word part, all letters"},
    {"hword_asciipart", "Hyphenated word part, all ASCII"},
    {"blank", "Space symbols"},
    {"tag", "XML tag"},
    {"protocol", "Protocol head"},
    {"numhword", "Hyphenated word, letters and digits"},
    {"asciihword", "Hyphenated word, all ASCII"},
    {"hword", "Hyphenated word, all letters"},
    {"url_path", "URL path"},
    {"file", "File or path name"},
    {"float", "Decimal notation"},
    {"int", "Signed integer"},
    {"uint", "Unsigned integer"},
    {"entity", "XML entity"},
}};

/// Something for each type of token, by its number.
template <class T>
using ByTokenType = std::array<T, token_names.size()>;

}  // namespace pgwisp::text_search
