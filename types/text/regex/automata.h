#pragma once

#include <memory>
#include <optional>

#include "types/text/regex/syntax.h"

namespace pgwisp::regex {

/// Byte offsets into the subject.
struct Extent {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

/// Matches any part of a tree with PCRE2's DFA matcher, which never backtracks and finds every end of a match.
/// A back reference matches any text of a fitting length here. Parts are compiled on first use, and long runs
/// check for interrupts. For one task at a time.
class Automata {
 public:
  explicit Automata(const Tree& tree);
  ~Automata();

  void set_subject(std::string_view subject);
  std::string_view subject() const { return subject_; }

  /// The match that starts first, at or after `from`: the shortest one there, or else the longest.
  std::optional<Extent> search(const Node& node, std::size_t from, bool shortest);
  /// In ascending order, where the matches end that start at `within.begin` and stay inside it.
  std::vector<std::uint32_t> ends(const Node& node, Extent within);
  bool matches(const Node& node, Extent extent);

 private:
  struct Program;
  struct Run;

  Program& program_for(const Node& node);
  std::optional<Extent> execute(const Node& node, std::size_t from, std::uint32_t flags, Run& run);
  bool matches_before(const Node& node, std::size_t position);

  const Tree& tree_;
  std::string_view subject_;
  /// Whether the subject is so long that the programs must call back as they go.
  bool guarded_ = false;
  /// Two for each node: without guards and with them.
  std::vector<std::unique_ptr<Program>> programs_;
};

}  // namespace pgwisp::regex
