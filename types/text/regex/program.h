#pragma once

#include "types/text/regex/syntax.h"

namespace pgwisp::regex {

enum class Direction : std::uint8_t { forward, backward };

struct Instruction {
  enum Kind : std::uint8_t {
    accept,
    /// Takes one of the node's characters.
    character,
    /// Goes on if the node allows the place.
    constraint,
    /// Goes on if the program's lookaround number `other` holds.
    lookaround,
    /// Goes on at both `next` and `other`.
    fork,
  };

  Kind kind = accept;
  std::uint32_t next = 0;
  std::uint32_t other = 0;
  const Node* node = nullptr;
};

/// A part of a tree as a nondeterministic automaton that reads in one direction, with no captures.
/// A back reference matches whatever its group could match anywhere. The tree must outlive it.
struct Program {
  /// Raises 2201B if it would be too large.
  Program(const Node& node, Direction direction);

  std::vector<Instruction> instructions;
  std::uint32_t entry = 0;
  std::vector<const Node*> lookarounds;
  bool has_constraints = false;
};

}  // namespace pgwisp::regex
