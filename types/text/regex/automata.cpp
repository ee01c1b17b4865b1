#include "types/text/regex/automata.h"

#include <algorithm>

#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"

namespace pgwisp::regex {
namespace {

/// In bytes, of the programs of one pattern's parts.
constexpr std::size_t max_compiled_size = 256 << 20;

bool begins_at_edge(const Node& node) {
  check_stack_depth();
  switch (node.kind) {
    case Node::constraint: return (node.boundaries & ~after(Side::edge)) == 0;
    case Node::alternatives:
      return std::ranges::all_of(node.children, [](const Node* branch) { return begins_at_edge(*branch); });
    case Node::capture:
    case Node::run:
    case Node::pair: return !node.children.empty() && begins_at_edge(*node.children.front());
    default: return false;
  }
}

}  // namespace

Automata::Automata(const Tree& tree)
    : tree_(tree), is_anchored_(begins_at_edge(*tree.root)), automata_(4 * tree.nodes.size()) {}

void Automata::set_subject(std::string_view subject) { subject_ = {subject, subject_.number + 1}; }

std::size_t Automata::footprint() const {
  std::size_t size = tree_.nodes.size() * sizeof(Node);
  for (const auto& automaton : automata_) size += automaton != nullptr ? automaton->footprint() : 0;
  for (const auto& [node, survey] : surveys_) size += survey.places.capacity() / 8;
  return size;
}

Automaton& Automata::scan(const Node& node, Direction direction, Anchoring anchoring, Extent within) {
  const bool forward = direction == Direction::forward;
  auto& automaton = automata_[4 * node.index + (forward ? 0 : 2) + (anchoring == Anchoring::anchored ? 0 : 1)];
  if (automaton == nullptr) {
    if (compiled_size_ > max_compiled_size) throw too_complex();
    automaton = std::make_unique<Automaton>(node, direction, anchoring, tree_.options.alphabet);
    compiled_size_ += automaton->footprint();
  }
  for (std::size_t number = 0; const Node* lookaround : automaton->lookarounds()) {
    const Direction towards = lookaround->kind == Node::lookahead ? Direction::backward : Direction::forward;
    automaton->set_lookaround(number++, survey(*lookaround->children.front(), towards, 0));
  }
  automaton->start(subject_, forward ? within.begin : within.end, forward ? within.end : within.begin);
  return *automaton;
}

const Places& Automata::survey(const Node& node, Direction direction, std::size_t from) {
  Survey& survey = surveys_[node.index];
  if (survey.subject == subject_.number) return survey.places;
  check_stack_depth();
  survey.places.assign(subject().size() + 1, false);
  Automaton& automaton = scan(node, direction, Anchoring::floating, {from, subject().size()});
  while (const std::optional<std::size_t> place = automaton.next()) survey.places[*place] = true;
  survey.subject = subject_.number;
  return survey.places;
}

bool Automata::occurs() {
  const Anchoring anchoring = is_anchored_ ? Anchoring::anchored : Anchoring::floating;
  return scan(*tree_.root, Direction::forward, anchoring, {0, subject().size()}).next().has_value();
}

std::optional<std::size_t> Automata::next_begin(std::size_t from) {
  if (is_anchored_) return from == 0 && occurs() ? std::optional(from) : std::nullopt;
  const Places& begins = survey(*tree_.root, Direction::backward, from);
  for (; from < begins.size(); ++from) {
    if (begins[from]) return from;
  }
  return std::nullopt;
}

Automaton& Automata::ends(const Node& node, Extent within) {
  return scan(node, Direction::forward, Anchoring::anchored, within);
}

Automaton& Automata::begins(const Node& node, Extent within) {
  return scan(node, Direction::backward, Anchoring::anchored, within);
}

bool Automata::matches(const Node& node, Extent extent) {
  if (extent.size() < node.width.min || extent.size() > utf8::max_character_size * node.width.max) return false;
  Automaton& automaton = ends(node, extent);
  while (const std::optional<std::size_t> end = automaton.next()) {
    if (*end == extent.end) return true;
  }
  return false;
}

}  // namespace pgwisp::regex
