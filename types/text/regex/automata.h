#pragma once

#include <memory>

#include "types/text/regex/automaton.h"

namespace pgwisp::regex {

/// Byte offsets into the subject.
struct Extent {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

/// Matches any part of a tree against a subject, each time in one pass. Parts are compiled on first use.
/// A back reference matches whatever its group could. For one task at a time.
class Automata {
 public:
  explicit Automata(const Tree& tree);

  void set_subject(std::string_view subject);
  std::string_view subject() const { return subject_.text; }

  /// Whether the whole pattern matches anywhere.
  bool occurs();
  /// The first place, at or after `from`, where a match of the whole pattern begins. For one subject, `from` may
  /// only grow.
  std::optional<std::size_t> next_begin(std::size_t from);

  /// Scans for the ends of the node's matches that begin at `within.begin` and stay inside it, in ascending order.
  Automaton& ends(const Node& node, Extent within);
  /// Scans for the beginnings of those that end at `within.end`, in descending order.
  Automaton& begins(const Node& node, Extent within);
  bool matches(const Node& node, Extent extent);

  /// Roughly, in bytes.
  std::size_t footprint() const;

 private:
  /// What was found for a node in the subject with this number.
  struct Survey {
    Places places;
    std::uint64_t subject = 0;
  };

  Automaton& scan(const Node& node, Direction direction, Anchoring anchoring, Extent within);
  /// Where, from `from` on, the node's matches end, or going backward where they begin.
  const Places& survey(const Node& node, Direction direction, std::size_t from);

  const Tree& tree_;
  /// Whether a match can begin only where the subject does.
  bool is_anchored_;
  Subject subject_;
  /// By node, direction and anchoring.
  std::vector<std::unique_ptr<Automaton>> automata_;
  std::size_t compiled_size_ = 0;
  /// By node.
  std::unordered_map<std::size_t, Survey> surveys_;
};

}  // namespace pgwisp::regex
