#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace pgwisp {
class SqlError;
}

/// PostgreSQL's regular expressions as a tree, whose leaves are already spelled for PCRE2.
namespace pgwisp::regex {

enum class Flavor : std::uint8_t { advanced, extended, basic, literal };

struct Options {
  Flavor flavor = Flavor::advanced;
  bool ignores_case = false;
  /// White space and comments in the pattern are skipped.
  bool expanded = false;
  /// `.` and negated brackets do not match a newline.
  bool stops_at_newline = false;
  bool anchors_at_newline = false;
  /// Letters, spaces and case are Unicode's rather than ASCII's.
  bool unicode = false;

  /// Applies one option letter; false if it is none.
  bool apply(char letter);
  bool operator==(const Options&) const = default;
};

/// Whether a part of a pattern takes as much text as it can, or as little.
enum class Preference : std::uint8_t { none, longest, shortest };

inline constexpr std::uint32_t unbounded = 1U << 30;

/// A count of repetitions or of characters.
struct Span {
  std::uint32_t min = 0;
  std::uint32_t max = 0;
};

struct Node {
  enum Kind : std::uint8_t {
    /// `text` matches one character.
    character,
    /// `text` matches no characters.
    constraint,
    lookahead,
    lookbehind,
    back_reference,
    capture,
    /// Children that need not be told apart: none captures, and their preferences agree.
    run,
    /// Two children, of which the first has first claim on the text.
    pair,
    alternatives,
    repetition,
  };

  Kind kind = run;
  std::string text;
  std::vector<const Node*> children;
  bool negated = false;
  /// Of a capture or a back reference.
  std::size_t group = 0;
  Span count;

  // What follows is derived from the above.
  std::size_t index = 0;
  Preference preference = Preference::none;
  bool mixes_preferences = false;
  bool has_captures = false;
  bool has_back_references = false;
  Span width;
  /// The number of leaves, with counted repetitions written out.
  std::uint32_t weight = 1;

  bool needs_dissection() const { return has_captures || has_back_references; }
};

struct Tree {
  Options options;
  std::deque<Node> nodes;
  const Node* root = nullptr;
  std::size_t group_count = 0;
};

/// Raises 2201B for a malformed pattern.
void parse(std::string_view pattern, Options options, Tree& tree);

SqlError invalid_pattern(std::string_view reason);

}  // namespace pgwisp::regex
