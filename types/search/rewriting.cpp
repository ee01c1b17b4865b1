#include "types/search/rewriting.h"

#include "runtime/interrupts.h"
#include "types/define.h"

namespace pgwisp::text_search {

/// An AND or an OR may have any number of parts. They are in a query's order, with the right operand first.
struct QueryRewriter::Tree {
  QueryItem item;
  std::string_view text;
  std::int32_t checksum = 0;
  /// A bit for each operand that it had when it was read. As in PostgreSQL, a rule finds an operator only by those.
  std::uint32_t signature = 0;
  /// The current rule has put it there.
  bool is_substitute = false;
  ChargedVector<Tree*> parts;
};

namespace {

using Tree = QueryRewriter::Tree;
using Parts = ChargedVector<Tree*>;

Tree* read_tree(Arena& arena, TsQuery query, std::size_t index = 0) {
  check_stack_depth();
  check_interrupts();
  if (query.empty()) return nullptr;
  Tree* tree = arena.make<Tree>();
  tree->item = query[index];
  if (tree->item.term == Term::operand) {
    tree->text = arena.copy(query.text(tree->item));
    tree->checksum = operand_checksum(tree->text);
    tree->signature = 1U << static_cast<std::uint32_t>(tree->checksum) % 32;
    return tree;
  }
  tree->parts.push_back(read_tree(arena, query, index + 1));
  if (tree->item.arity() == 2) tree->parts.push_back(read_tree(arena, query, index + tree->item.offset));
  for (const Tree* part : tree->parts) tree->signature |= part->signature;
  return tree;
}

int compare(const Tree& left, const Tree& right) {
  check_stack_depth();
  check_interrupts();
  if (left.item.term != right.item.term) return left.item.term > right.item.term ? -1 : 1;
  if (left.parts.size() != right.parts.size()) return left.parts.size() > right.parts.size() ? -1 : 1;
  for (std::size_t index = 0; index < left.parts.size(); ++index) {
    if (const int order = compare(*left.parts[index], *right.parts[index])) return order;
  }
  if (left.item.distance != right.item.distance) return right.item.distance - left.item.distance;
  if (left.checksum != right.checksum) return left.checksum > right.checksum ? -1 : 1;
  return left.text.compare(right.text);
}

void sort_parts(Tree& tree) {
  check_stack_depth();
  for (Tree* part : tree.parts) sort_parts(*part);
  if (tree.item.term == Term::phrase) return;
  std::ranges::stable_sort(tree.parts, [](const Tree* left, const Tree* right) { return compare(*left, *right) < 0; });
}

void flatten(Tree& tree);

void gather_parts(const Tree& tree, Parts& parts) {
  check_stack_depth();
  const bool is_associative = tree.item.term == Term::conjunction || tree.item.term == Term::disjunction;
  for (Tree* part : tree.parts) {
    check_interrupts();
    if (is_associative && part->item.term == tree.item.term) {
      gather_parts(*part, parts);
    } else {
      flatten(*part);
      parts.push_back(part);
    }
  }
}

/// Makes one AND of nested ones, and one OR.
void flatten(Tree& tree) {
  Parts parts;
  gather_parts(tree, parts);
  tree.parts = std::move(parts);
  tree.is_substitute = false;
}

void normalize(Tree* tree) {
  if (tree == nullptr) return;
  flatten(*tree);
  sort_parts(*tree);
}

struct Rule {
  /// The tree with all that matches replaced; null if nothing is left.
  Tree* apply(Tree* tree) const {
    check_stack_depth();
    check_interrupts();
    if (tree->is_substitute) return tree;
    if (tree->item.term == target.item.term && (tree->signature & target.signature) == target.signature) {
      if (tree->signature == target.signature && compare(*tree, target) == 0) return new_substitute();
      if (tree->parts.size() > target.parts.size()) replace_among_parts(*tree);
    }
    if (tree->item.term == Term::operand) return tree;
    for (Tree*& part : tree->parts) part = apply(part);
    std::erase(tree->parts, nullptr);
    if (tree->parts.empty()) return nullptr;
    return tree->parts.size() == 1 && tree->item.term != Term::negation ? tree->parts[0] : tree;
  }

  Tree* new_substitute() const {
    Tree* tree = read_tree(arena, substitute);
    if (tree != nullptr) tree->is_substitute = true;
    return tree;
  }

  /// Both lists of parts are sorted.
  void replace_among_parts(Tree& tree) const {
    Parts others;
    std::size_t found = 0;
    for (Tree* part : tree.parts) {
      if (found < target.parts.size() && compare(*part, *target.parts[found]) == 0) {
        ++found;
      } else {
        others.push_back(part);
      }
    }
    if (found < target.parts.size()) return;
    if (Tree* added = new_substitute()) others.push_back(added);
    tree.parts = std::move(others);
    sort_parts(tree);
  }

  Arena& arena;
  const Tree& target;
  TsQuery substitute;
};

/// Of many parts, the first two are joined first, and then the others from the last.
void write_tree(QueryWriter& writer, const Tree& tree) {
  check_stack_depth();
  for (std::size_t count = std::max<std::size_t>(tree.parts.size(), 2); count > 1; --count)
    writer.add(tree.item, tree.text);
  for (std::size_t index = 0; index < tree.parts.size(); ++index)
    write_tree(writer, *tree.parts[index < 2 ? index : tree.parts.size() + 1 - index]);
}

TsQuery rewrite(Arena& arena, TsQuery query, TsQuery target, TsQuery substitute) {
  if (target.empty()) return query;
  QueryRewriter rewriter(query);
  rewriter.replace(target, substitute);
  return rewriter.finish(arena);
}

constexpr auto functions = builtins(function<rewrite>("ts_rewrite"));

}  // namespace

QueryRewriter::QueryRewriter(TsQuery query) : root_(read_tree(arena_, query)) { tidy(); }

void QueryRewriter::tidy() { normalize(root_); }

void QueryRewriter::replace(TsQuery target, TsQuery substitute) {
  Arena scratch;
  Tree* sought = read_tree(scratch, target);
  if (root_ == nullptr || sought == nullptr) return;
  normalize(sought);
  root_ = Rule{arena_, *sought, substitute}.apply(root_);
}

TsQuery QueryRewriter::finish(Arena& arena) {
  QueryWriter writer;
  if (root_ != nullptr) write_tree(writer, *root_);
  return writer.finish(arena);
}

extern constinit const Module rewriting_module{.functions = functions};

}  // namespace pgwisp::text_search
