#pragma once

#include "types/text/regex/automata.h"
#include "types/text/regex/syntax.h"

namespace pgwisp::regex {

/// A compiled pattern with PostgreSQL's rules: the earliest match wins, the pattern's preference sets its
/// length, and then earlier parts have first claim on the text. It holds its latest match, so is for one task.
class Regex {
 public:
  Regex(std::string_view pattern, Options options);
  Regex(const Regex&) = delete;
  Regex& operator=(const Regex&) = delete;

  std::size_t group_count() const { return tree_.group_count; }
  /// Roughly, in bytes.
  std::size_t footprint() const { return automata_.footprint(); }

  /// Whether there is any match, which is quicker to tell than where.
  bool occurs_in(std::string_view subject);
  /// The text for `find`, which must stay as it is meanwhile.
  void set_subject(std::string_view subject) { automata_.set_subject(subject); }
  /// Finds the first match that starts at or after the offset, which may only grow from call to call.
  /// Its groups are worked out only if wanted.
  bool find(std::size_t from, bool wants_groups);
  /// Of the latest match, which is group 0; nothing if the group took no part.
  std::optional<Extent> group(std::size_t number) const {
    return number < groups_.size() ? groups_[number] : std::nullopt;
  }

 private:
  bool find_with_back_references(std::size_t from);
  /// Shares out text that the node's automaton matches among its groups; false if a back reference fails.
  bool dissect(const Node& node, Extent extent);
  bool dissect_parts(const Node& node, Extent extent);
  bool dissect_pair(const Node& first, const Node& second, Extent extent);
  bool dissect_repetition(const Node& repetition, Extent extent);
  Extent last_piece(const Node& repetition, Extent extent);
  bool split_repetition(const Node& atom, Span count, Extent extent);
  bool repeats_group(std::size_t number, Span count, Extent extent) const;
  /// Where a match of the node inside the extent can end, with the one that it prefers last.
  std::vector<std::uint32_t> candidate_ends(const Node& node, Extent within);
  void forget_groups(const Node& node);

  Tree tree_;
  Automata automata_;
  std::vector<std::optional<Extent>> groups_;
};

}  // namespace pgwisp::regex
