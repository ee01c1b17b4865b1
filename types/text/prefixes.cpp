#include "types/text/prefixes.h"

#include "conversion/utf8.h"

namespace pgwisp {
namespace {

bool is_among(char character, std::string_view set) { return set.find(character) != std::string_view::npos; }

/// SIMILAR TO puts its whole pattern in a group.
std::string_view without_outer_group(std::string_view body) {
  if (!body.starts_with("(?:") || !body.ends_with(")$")) return body;
  const std::string_view inner = body.substr(3, body.size() - 5);
  return inner.find_first_of("()") == std::string_view::npos ? inner : body;
}

}  // namespace

std::string like_prefix(std::string_view pattern) {
  std::string prefix;
  for (std::size_t offset = 0; offset < pattern.size() && !is_among(pattern[offset], "%_"); ++offset) {
    if (pattern[offset] == '\\' && ++offset == pattern.size()) break;
    prefix += pattern[offset];
  }
  return prefix;
}

std::string regex_prefix(std::string_view pattern) {
  constexpr std::string_view special = R"(\^$.[]()*+?{})";
  std::string prefix;
  if (!pattern.starts_with('^') || is_among('|', pattern)) return prefix;
  for (std::string_view rest = without_outer_group(pattern.substr(1)); !rest.empty();) {
    if (rest.size() > 1 && rest[0] == '\\' && (is_among(rest[1], special) || is_among(rest[1], "-/@_ "))) {
      rest.remove_prefix(1);
    } else if (is_among(rest[0], special)) {
      break;
    }
    const std::string_view character = rest.substr(0, utf8::character_size(rest[0]));
    rest.remove_prefix(character.size());
    // A quantifier may make it optional, even from behind a comment.
    if (rest.starts_with("(?#") || (!rest.empty() && is_among(rest[0], "*?{"))) break;
    prefix += character;
  }
  return prefix;
}

std::string after_prefix(std::string prefix) {
  // UTF-8 has no byte 0xFF.
  if (prefix.empty()) return "\xff";
  ++prefix.back();
  return prefix;
}

}  // namespace pgwisp
