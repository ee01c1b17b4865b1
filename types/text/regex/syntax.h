#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "types/text/regex/character_set.h"

namespace pgwisp {
class SqlError;
}

/// PostgreSQL's regular expressions as a tree.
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
  Alphabet alphabet = Alphabet::ascii;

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

/// What lies on one side of a place in a text.
enum class Side : std::uint8_t { edge, newline, word, other };
inline constexpr std::size_t side_count = 4;

/// A set of kinds of places, with a bit for each pair of sides.
using Boundaries = std::uint16_t;

/// The places that follow such a side, and those that precede one.
constexpr Boundaries after(Side side) { return 0x000f << side_count * static_cast<int>(side); }
constexpr Boundaries before(Side side) { return 0x1111 << static_cast<int>(side); }
constexpr Boundaries between(Side left, Side right) { return after(left) & before(right); }

struct Node {
  enum Kind : std::uint8_t {
    /// One of the `characters`.
    character,
    /// A place that is one of the `boundaries`.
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
  CharacterSet characters;
  Boundaries boundaries = 0;
  std::vector<const Node*> children;
  bool negated = false;
  /// Of a capture or a back reference.
  std::size_t group = 0;
  /// The capture that a back reference repeats.
  const Node* referenced = nullptr;
  Span count;

  // What follows is derived from the above.
  std::size_t index = 0;
  Preference preference = Preference::none;
  bool mixes_preferences = false;
  bool has_captures = false;
  bool has_back_references = false;
  Span width;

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
SqlError too_complex();

}  // namespace pgwisp::regex
