#include "types/text/regex/regex.h"

#include <algorithm>

#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/text/regex/character_set.h"

namespace pgwisp::regex {
namespace {

const Tree& parsed(std::string_view pattern, Options options, Tree& tree) {
  parse(pattern, options, tree);
  return tree;
}

std::vector<std::uint32_t> all_places(Automaton& scan) {
  std::vector<std::uint32_t> places;
  while (const std::optional<std::size_t> place = scan.next()) places.push_back(*place);
  return places;
}

/// The end that the node likes best among those that fit, of which there must be one.
std::size_t preferred_end(const Node& node, Automaton& ends, auto fits) {
  std::optional<std::size_t> best;
  while (const std::optional<std::size_t> end = ends.next()) {
    if (!fits(*end)) continue;
    best = end;
    if (node.preference == Preference::shortest) break;
  }
  PGWISP_ASSERT(best.has_value(), "scans in both directions find the same matches");
  return *best;
}

}  // namespace

Regex::Regex(std::string_view pattern, Options options)
    : automata_(parsed(pattern, options, tree_)), groups_(tree_.group_count + 1) {}

bool Regex::occurs_in(std::string_view subject) {
  set_subject(subject);
  return tree_.root->has_back_references ? find(0, false) : automata_.occurs();
}

bool Regex::find(std::size_t from, bool wants_groups) {
  const Node& root = *tree_.root;
  std::ranges::fill(groups_, std::nullopt);
  if (root.has_back_references) return find_with_back_references(from);
  const std::optional<std::size_t> begin = automata_.next_begin(from);
  if (!begin) return false;
  Automaton& ends = automata_.ends(root, {*begin, automata_.subject().size()});
  groups_[0] = Extent{*begin, preferred_end(root, ends, [](std::size_t) { return true; })};
  return !wants_groups || dissect(root, *groups_[0]);
}

bool Regex::find_with_back_references(std::size_t from) {
  const std::string_view subject = automata_.subject();
  while (const std::optional<std::size_t> begin = automata_.next_begin(from)) {
    for (auto ends = candidate_ends(*tree_.root, {*begin, subject.size()}); !ends.empty(); ends.pop_back()) {
      groups_[0] = Extent{*begin, ends.back()};
      if (dissect(*tree_.root, *groups_[0])) return true;
    }
    if (*begin == subject.size()) break;
    from = *begin + utf8::character_size(subject[*begin]);
  }
  return false;
}

std::vector<std::uint32_t> Regex::candidate_ends(const Node& node, Extent within) {
  std::vector<std::uint32_t> ends = all_places(automata_.ends(node, within));
  if (node.preference == Preference::shortest) std::ranges::reverse(ends);
  return ends;
}

void Regex::forget_groups(const Node& node) {
  if (!node.has_captures) return;
  check_stack_depth();
  if (node.kind == Node::capture) groups_[node.group].reset();
  for (const Node* child : node.children) forget_groups(*child);
}

bool Regex::dissect(const Node& node, Extent extent) {
  if (!node.needs_dissection()) return true;
  check_stack_depth();
  check_interrupts();
  if (dissect_parts(node, extent)) return true;
  forget_groups(node);
  return false;
}

bool Regex::dissect_parts(const Node& node, Extent extent) {
  switch (node.kind) {
    case Node::back_reference: return repeats_group(node.group, {1, 1}, extent);
    case Node::capture: groups_[node.group] = extent; return dissect(*node.children.front(), extent);
    case Node::pair: return dissect_pair(*node.children.front(), *node.children.back(), extent);
    case Node::repetition: return dissect_repetition(node, extent);
    default:
      return std::ranges::any_of(node.children, [&](const Node* branch) {
        return automata_.matches(*branch, extent) && dissect(*branch, extent);
      });
  }
}

bool Regex::dissect_pair(const Node& first, const Node& second, Extent extent) {
  const std::vector<std::uint32_t> rests = all_places(automata_.begins(second, extent));
  if (rests.empty()) return false;
  for (auto middles = candidate_ends(first, {extent.begin, rests.front()}); !middles.empty(); middles.pop_back()) {
    check_interrupts();
    const Extent rest{middles.back(), extent.end};
    if (!std::ranges::binary_search(rests, middles.back(), std::greater())) continue;
    if (!dissect(first, {extent.begin, rest.begin})) continue;
    if (dissect(second, rest)) return true;
    forget_groups(first);
  }
  return false;
}

bool Regex::dissect_repetition(const Node& repetition, Extent extent) {
  const Node& atom = *repetition.children.front();
  const Span count = repetition.count;
  if (atom.kind == Node::back_reference) return repeats_group(atom.group, count, extent);
  if (extent.size() > 0) {
    const bool never_backtracks = !atom.has_back_references && count.min == 0 && count.max == unbounded;
    return never_backtracks ? dissect(atom, last_piece(repetition, extent)) : split_repetition(atom, count, extent);
  }
  // A greedy atom would rather match nothing once than not at all.
  if (count.min == 0 && atom.preference == Preference::shortest) return true;
  return (automata_.matches(atom, extent) && dissect(atom, extent)) || count.min == 0;
}

/// Cuts the text into matches of a starred atom, only ever where the rest can be cut too.
Extent Regex::last_piece(const Node& repetition, Extent extent) {
  const Node& atom = *repetition.children.front();
  Places cuts(extent.size() + 1);
  Automaton& rests = automata_.begins(repetition, extent);
  while (const std::optional<std::size_t> rest = rests.next()) cuts[*rest - extent.begin] = true;
  for (Extent rest = extent;;) {
    const std::size_t end = preferred_end(atom, automata_.ends(atom, rest), [&](std::size_t place) {
      return place > rest.begin && cuts[place - extent.begin];
    });
    if (end == extent.end) return rest;
    rest.begin = end;
  }
}

/// Searches depth first for a way to cut the text into matches of the atom. The last one keeps its groups.
bool Regex::split_repetition(const Node& atom, Span count, Extent extent) {
  struct Step {
    std::size_t begin;
    std::vector<std::uint32_t> untried_ends;
  };
  // With no limit on the count, what failed from one position fails from there again.
  const bool remembers = count.min <= 1 && count.max == unbounded;
  std::vector<bool> visited(remembers ? extent.size() : 0);
  std::vector<Step> steps{{extent.begin, candidate_ends(atom, extent)}};
  while (!steps.empty()) {
    check_interrupts();
    if (steps.back().untried_ends.empty()) {
      steps.pop_back();
      continue;
    }
    const Extent piece{steps.back().begin, steps.back().untried_ends.back()};
    steps.back().untried_ends.pop_back();
    const bool is_last = piece.end == extent.end;
    if (is_last ? steps.size() < count.min : steps.size() == count.max) continue;
    if (piece.size() == 0 && steps.size() >= count.min) continue;
    if (remembers && !is_last && visited[piece.end - extent.begin]) continue;
    forget_groups(atom);
    if ((is_last || atom.has_back_references) && !dissect(atom, piece)) continue;
    if (is_last) return true;
    if (remembers) visited[piece.end - extent.begin] = true;
    steps.push_back({piece.end, candidate_ends(atom, {piece.end, extent.end})});
  }
  return false;
}

bool Regex::repeats_group(std::size_t number, Span count, Extent extent) const {
  if (!groups_[number]) return false;
  const Extent original = *groups_[number];
  if (original.size() == 0) return extent.size() == 0;
  const char* const subject = automata_.subject().data();
  const auto read = [&](const char*& cursor) {
    const char32_t character = utf8::next(cursor);
    return tree_.options.ignores_case ? to_lower(character, tree_.options.alphabet) : character;
  };
  if (!tree_.options.ignores_case && extent.size() % original.size() != 0) return false;
  check_interrupts(extent.size() / 64);
  std::uint32_t copies = 0;
  for (const char* copy = subject + extent.begin; copy != subject + extent.end; ++copies) {
    for (const char* wanted = subject + original.begin; wanted != subject + original.end;) {
      if (copy == subject + extent.end || read(copy) != read(wanted)) return false;
    }
  }
  return copies >= count.min && copies <= count.max;
}

}  // namespace pgwisp::regex
