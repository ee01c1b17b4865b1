#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/text/regex/lexer.h"
#include "types/text/regex/syntax.h"

namespace pgwisp::regex {
namespace {

constexpr std::size_t max_nodes = 100'000;
constexpr int max_depth = 200;

std::uint32_t capped(std::uint64_t count) { return std::min<std::uint64_t>(count, unbounded); }

/// Takes in a child's traits. The first preference wins.
void inherit(Node& node, const Node& child) {
  const bool disagrees = node.preference != Preference::none && child.preference != Preference::none &&
                         node.preference != child.preference;
  node.mixes_preferences |= child.mixes_preferences || disagrees;
  if (node.preference == Preference::none) node.preference = child.preference;
  node.has_captures |= child.has_captures;
  node.has_back_references |= child.has_back_references;
}

void measure(Node& node) {
  if (node.kind == Node::alternatives) node.width.min = unbounded;
  for (const Node* child : node.children) {
    if (node.kind == Node::lookahead || node.kind == Node::lookbehind) return;
    inherit(node, *child);
    node.width = node.kind == Node::alternatives
                     ? Span{std::min(node.width.min, child->width.min), std::max(node.width.max, child->width.max)}
                     : Span{capped(node.width.min + child->width.min), capped(node.width.max + child->width.max)};
  }
  if (node.kind != Node::repetition) return;
  node.width = {capped(std::uint64_t{node.width.min} * node.count.min),
                capped(std::uint64_t{node.width.max} * node.count.max)};
}

class Parser {
 public:
  Parser(std::string_view pattern, Tree& tree) : tree_(tree), lexer_(pattern, tree.options) { advance(); }

  const Node* parse_pattern() {
    const Node* root = parse_alternatives();
    if (token_.kind != Token::end) throw unbalanced();
    return root;
  }

 private:
  static SqlError unbalanced() { return invalid_pattern("parentheses () not balanced"); }

  Token advance() { return std::exchange(token_, lexer_.next(tree_.group_count)); }

  const Node* add(Node node) {
    check_interrupts();
    if (tree_.nodes.size() == max_nodes) throw too_complex();
    node.index = tree_.nodes.size();
    measure(node);
    return &tree_.nodes.emplace_back(std::move(node));
  }

  const Node* parse_alternatives() {
    std::vector<const Node*> branches{parse_branch()};
    while (token_.kind == Token::bar) {
      advance();
      branches.push_back(parse_branch());
    }
    if (branches.size() == 1) return branches.front();
    return add({.kind = Node::alternatives, .children = std::move(branches), .preference = Preference::longest});
  }

  bool at_branch_end() {
    if (token_.kind == Token::close && depth_ == 0 && tree_.options.flavor == Flavor::extended) {
      token_ = lexer_.literal(')');
    }
    return token_.kind == Token::end || token_.kind == Token::bar || token_.kind == Token::close;
  }

  /// Plain atoms in a row share their text as one part; each other atom is a part of its own.
  const Node* parse_branch() {
    std::vector<const Node*> parts;
    Node run;
    while (!at_branch_end()) {
      const Node* atom = parse_quantified();
      Node traits{.preference = run.preference};
      inherit(traits, *atom);
      if (!traits.mixes_preferences && !traits.needs_dissection()) {
        run.preference = traits.preference;
        run.children.push_back(atom);
        continue;
      }
      if (!run.children.empty()) parts.push_back(add(std::exchange(run, {})));
      parts.push_back(atom);
    }
    if (!run.children.empty() || parts.empty()) parts.push_back(add(std::move(run)));
    const Node* rest = parts.back();
    for (std::size_t index = parts.size() - 1; index-- > 0;) {
      rest = add({.kind = Node::pair, .children = {parts[index], rest}});
    }
    return rest;
  }

  const Node* parse_quantified() {
    const bool is_constraint = token_.kind == Token::constraint || token_.kind == Token::open_lookahead ||
                               token_.kind == Token::open_lookbehind;
    const Node* atom = parse_atom();
    if (is_constraint || token_.kind != Token::quantifier) return atom;
    const Token quantifier = advance();
    const Span count = quantifier.count;
    if (count.max == 0) return add({});
    if (count.min == 0 || !atom->has_captures || atom->has_back_references) {
      return add({.kind = Node::repetition, .children = {atom}, .count = count, .preference = quantifier.preference});
    }
    // Only the last repetition captures, so the others are one part that comes before it.
    const Span others{count.min - 1, count.max == unbounded ? unbounded : count.max - 1};
    Node leading{.kind = Node::repetition, .children = {atom}, .count = others, .preference = quantifier.preference};
    const Node* first = add(std::move(leading));
    tree_.nodes.back().has_captures = false;
    return add({.kind = Node::pair, .children = {first, atom}});
  }

  const Node* parse_atom() {
    if (token_.kind == Token::open_capture && lookarounds_ == 0) return parse_capture();
    Token token = advance();
    switch (token.kind) {
      case Token::character:
        return add({.kind = Node::character, .characters = std::move(token.characters), .width = {1, 1}});
      case Token::constraint: return add({.kind = Node::constraint, .boundaries = token.boundaries});
      case Token::back_reference: return back_reference(token.group);
      case Token::open_capture:
      case Token::open_group: return parse_inside();
      case Token::open_lookahead: return parse_lookaround(Node::lookahead, token.negated);
      case Token::open_lookbehind: return parse_lookaround(Node::lookbehind, token.negated);
      default: throw invalid_pattern("quantifier operand invalid");
    }
  }

  const Node* parse_inside() {
    if (++depth_ > max_depth) throw too_complex();
    check_stack_depth();
    const Node* inside = parse_alternatives();
    if (token_.kind != Token::close) throw unbalanced();
    --depth_;
    advance();
    return inside;
  }

  const Node* parse_capture() {
    const std::size_t group = ++tree_.group_count;
    closed_groups_.resize(group + 1);
    advance();
    const Node* inside = parse_inside();
    closed_groups_[group] = add({.kind = Node::capture, .children = {inside}, .group = group, .has_captures = true});
    return closed_groups_[group];
  }

  const Node* parse_lookaround(Node::Kind kind, bool negated) {
    ++lookarounds_;
    const Node* inside = parse_inside();
    --lookarounds_;
    return add({.kind = kind, .children = {inside}, .negated = negated});
  }

  const Node* back_reference(std::size_t group) {
    if (lookarounds_ > 0 || group >= closed_groups_.size() || closed_groups_[group] == nullptr) {
      throw invalid_pattern("invalid backreference number");
    }
    return add({.kind = Node::back_reference,
                .group = group,
                .referenced = closed_groups_[group],
                .has_back_references = true,
                .width = closed_groups_[group]->width});
  }

  Tree& tree_;
  Lexer lexer_;
  Token token_;
  std::vector<const Node*> closed_groups_;
  int depth_ = 0;
  int lookarounds_ = 0;
};

}  // namespace

void parse(std::string_view pattern, Options options, Tree& tree) {
  tree.options = options;
  tree.root = Parser(pattern, tree).parse_pattern();
}

}  // namespace pgwisp::regex
