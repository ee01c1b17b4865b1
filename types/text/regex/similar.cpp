#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "types/define.h"
#include "types/text/delegate.h"
#include "types/text/strings.h"

// SIMILAR TO, whose patterns are rewritten as regular expressions.
namespace pgwisp {
namespace {

class SimilarPattern {
 public:
  void add(std::string_view character) {
    if (bracket_depth_ > 0) return add_in_brackets(character);
    switch (character.front()) {
      case '%': regex_ += ".*"; break;
      case '_': regex_ += '.'; break;
      case '(': regex_ += "(?:"; break;
      case '\\':
      case '.':
      case '^':
      case '$': regex_.append("\\").append(character); break;
      case '[':
        bracket_depth_ = 1;
        place_ = Place::first;
        [[fallthrough]];
      default: regex_ += character;
    }
  }

  /// Two escaped double quotes mark the part that SUBSTRING returns; the text before it is as short as can be.
  void add_escaped(std::string_view character) {
    place_ = Place::later;
    if (character != "\"" || bracket_depth_ > 0) {
      regex_.append("\\").append(character);
    } else if (++markers_ <= 2) {
      regex_ += markers_ == 1 ? "){1,1}?(" : "){1,1}(?:";
    } else {
      throw SqlError(SqlState::invalid_use_of_escape_character,
                     "SQL regular expression may not contain more than two escape-double-quote separators");
    }
  }

  std::string_view finish(Arena& arena) const { return concatenate(arena, {"^(?:", regex_, ")$"}); }

 private:
  void add_in_brackets(std::string_view character) {
    regex_.append(character == "\\" ? "\\" : "").append(character);
    if (character == "]" && place_ == Place::later) --bracket_depth_;
    if (character == "[") ++bracket_depth_;
    place_ = character == "^" && place_ == Place::first ? Place::after_caret : Place::later;
  }

  std::string regex_;
  int markers_ = 0;
  int bracket_depth_ = 0;
  /// A `]` that comes first in brackets is a member.
  enum class Place : std::uint8_t { first, after_caret, later } place_ = Place::later;
};

Text similar_to_escape(Arena& arena, Text pattern, Text escape) {
  if (utf8::length(escape) > 1) {
    throw SqlError(SqlState::invalid_escape_sequence, "invalid escape string")
        .hint("Give one character, or an empty string for no escape character.");
  }
  SimilarPattern similar;
  for (bool escaped = false; !pattern.empty();) {
    const std::string_view character = pattern.substr(0, utf8::character_size(pattern.front()));
    pattern.remove_prefix(character.size());
    if (std::exchange(escaped, !escaped && character == escape)) {
      similar.add_escaped(character);
    } else if (!escaped) {
      similar.add(character);
    }
  }
  return similar.finish(arena);
}

Text similar_escape(Arena& arena, Text pattern, std::optional<Text> escape) {
  return similar_to_escape(arena, pattern, escape.value_or(Text("\\")));
}

Text similar_to_backslash(Arena& arena, Text pattern) { return similar_escape(arena, pattern, std::nullopt); }

DatumOf<oid::text> substring(CallFrame& frame, Text subject, Text pattern, Text escape) {
  Delegate& by_regex = Delegate::of(frame, "substring", 2);
  const std::array arguments{subject.to_datum(), similar_to_escape(frame.arena(), pattern, escape).to_datum()};
  return {by_regex.builtin().call(by_regex.with(arguments))};
}

constexpr auto functions =
    builtins(function<similar_to_escape>("similar_to_escape"), function<similar_to_backslash>("similar_to_escape"),
             function<similar_escape>("similar_escape"), function<substring>("substring"));

}  // namespace

extern constinit const Module similar_module{.functions = functions};

}  // namespace pgwisp
