#include "sql/plan/joins/graph.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/joins/disjunctions.h"
#include "sql/plan/joins/uniqueness.h"
#include "sql/plan/source_path.h"

namespace pgwisp::plan::joins {
namespace {

std::optional<OrderedComparison> as_equality(const bound::Expr& conjunct, const Planner& planner) {
  std::optional<OrderedComparison> found = as_ordered_comparison(conjunct, planner);
  return found && found->comparison == Comparison::equal && !found->is_list ? found : std::nullopt;
}

Test test_between(const Link& link, const Side& left, const Side& right) {
  const auto end_in = [&](const Side& side) {
    const auto found = std::ranges::find_if(link.ends, [&](const End& end) { return side.items.includes(end.items); });
    return found == link.ends.end() ? nullptr : &*found;
  };
  const Test test{&link, end_in(left), end_in(right)};
  return test.left != nullptr && test.right != nullptr ? test : Test{&link};
}

}  // namespace

/// A register of an inner item that has one value throughout the join.
struct Graph::Constant {
  End end;
  ExprPtr value;
  Oid collation;
  ExprPtr conjunct;
};

Graph::Graph(const JoinGroup& group, ExprList conjuncts, Planner& planner)
    : group_(group), planner_(planner), items_(simplified_items(group, conjuncts, planner)) {
  for (int index = 0; index < size(); ++index) {
    if (items_[index].source->first < items_[index].source->end) by_register_.push_back(index);
  }
  std::ranges::sort(by_register_, {}, [&](int index) { return items_[index].source->first; });
  for (const ExprPtr& conjunct : conjuncts) place_conjunct(conjunct);
  if (size() == 1) return;
  for (int index = 0; index < size(); ++index) place_condition(index);
  for (const Link& link : links_) note_neighbours(link.items);

  // Classes come first in the list, so what they spread reaches the conditions of outer joins.
  std::vector<Constant> constants = find_constants();
  for (Link& link : links_) spread_constant(link, constants);
  std::erase_if(links_, [](const Link& link) { return link.items.empty(); });
  for (int place = 0; place < std::ssize(links_); ++place)
    links_[place].items.for_each([&](int index) { items_[index].links.push_back(place); });
  for (Item& item : items_) note_keys(item);
}

int Graph::item_of(Slot slot) const {
  const auto after =
      std::ranges::upper_bound(by_register_, slot, {}, [&](int index) { return items_[index].source->first; });
  return after != by_register_.begin() && slot < items_[after[-1]].source->end ? after[-1] : -1;
}

ItemSet Graph::items_read_by(const bound::Expr& expr) const {
  ItemSet found;
  bound::contains(expr, [&](const bound::Expr& part) {
    const auto* held = part.as<bound::Register>();
    if (const int item = held != nullptr ? item_of(held->index) : -1; item >= 0) found.add(item);
    return false;
  });
  return found;
}

End Graph::end_of(const ExprPtr& operand) const {
  End end{operand, items_read_by(*operand)};
  end.item = end.items.sole();
  if (end.item < 0) return end;
  end.slot = register_of(*operand);
  const TableRegisters* table = items_[end.item].table();
  if (table != nullptr && end.slot >= 0 && end.slot < table->row_id()) end.column = end.slot - table->first + 1;
  return end;
}

Link Graph::link_of(const ExprPtr& conjunct, ItemSet items, int owner) {
  Link link{.expr = conjunct, .items = std::move(items), .owner = owner};
  if (const std::optional<OrderedComparison> equality = as_equality(*conjunct, planner_)) {
    link.ends = {end_of(equality->left), end_of(equality->right)};
    link.collation = equality->collation;
    if (link.ends[0].items.empty() || link.ends[1].items.empty()) link.ends.clear();
    return link;
  }
  link.items.for_each([&](int index) {
    Item& item = items_[index];
    if (owner >= 0 ? index != owner : item.type != JoinType::inner) return;
    if (ExprPtr filter = implied_filter(*conjunct, *item.source, planner_)) {
      item.local.push_back(filter);
      link.implied.push_back(std::move(filter));
    }
  });
  return link;
}

void Graph::place_conjunct(const ExprPtr& conjunct) {
  check_interrupts();
  ItemSet read = items_read_by(*conjunct);
  if (read.empty()) return (is_volatile(*conjunct, planner_) ? last_filters_ : gates_).push_back(conjunct);
  if (const int sole = read.sole(); sole >= 0 && items_[sole].type == JoinType::inner)
    return items_[sole].local.push_back(conjunct);
  Link link = link_of(conjunct, std::move(read), -1);
  const auto is_inner_register = [&](const End& end) {
    return end.slot >= 0 && items_[end.item].type == JoinType::inner;
  };
  link.is_class = !link.ends.empty() && std::ranges::all_of(link.ends, is_inner_register) &&
                  are_interchangeable(link.ends[0].expr->type.oid, link.ends[1].expr->type.oid);
  if (!link.is_class || !join_class(link, links_)) links_.push_back(std::move(link));
}

void Graph::place_condition(int index) {
  Item& item = items_[index];
  const auto require = [&](int other) {
    if (other >= 0 && other != index) item.prerequisites.add(other);
  };
  for (const Slot slot : item.source->lateral) require(item_of(slot));
  item.is_lateral = !item.prerequisites.empty();
  item.can_be_distinct = item.type == JoinType::semi && !item.is_lateral;
  const ItemSet self(index);
  for (const ExprPtr& conjunct : std::exchange(item.condition, {})) {
    check_interrupts();
    const ItemSet read = items_read_by(*conjunct);
    if (self.includes(read) && !is_volatile(*conjunct, planner_)) {
      item.local.push_back(conjunct);
      continue;
    }
    read.for_each([&](int other) {
      require(other);
      const JoinItem& source = *items_[other].source;
      if (item.type == JoinType::left && other != index && items_[other].type == JoinType::left &&
          rejects_nulls(*conjunct, source.first, source.end, planner_))
        item.needed.add(other);
    });
    const Link& link = links_.emplace_back(link_of(conjunct, read | self, index));
    const auto is_own_key = [&](const End& end) {
      return end.item == index && end.expr->type.collation == link.collation;
    };
    const auto is_outside = [&](const End& end) { return !end.items.has(index); };
    item.can_be_distinct = item.can_be_distinct && std::ranges::any_of(link.ends, is_own_key) &&
                           std::ranges::any_of(link.ends, is_outside);
  }
  note_neighbours(item.prerequisites | self);
}

void Graph::note_neighbours(const ItemSet& related) {
  related.for_each([&](int index) { items_[index].neighbours |= related; });
}

std::vector<Graph::Constant> Graph::find_constants() {
  std::vector<Constant> constants;
  for (Item& item : items_) {
    for (const ExprPtr& conjunct : item.local) {
      std::optional<OrderedComparison> equality = as_equality(*conjunct, planner_);
      if (!equality) continue;
      if (items_read_by(*equality->left).empty()) equality = equality->commuted();
      End end = end_of(equality->left);
      if (end.slot < 0 || !items_read_by(*equality->right).empty()) continue;
      item.fixed_columns |= mask_of(end.column);
      if (item.type == JoinType::inner && !has_subplan(*conjunct) &&
          are_interchangeable(end.expr->type.oid, equality->right->type.oid))
        constants.push_back({std::move(end), equality->right, equality->collation, conjunct});
    }
  }
  return constants;
}

// Once every end is tested against the constant, the link itself has nothing left to test.
void Graph::spread_constant(Link& link, std::vector<Constant>& constants) {
  if (link.ends.empty() || (!link.is_class && link.owner < 0)) return;
  const auto constant_of = [&](const End& end) {
    return std::ranges::find_if(constants, [&](const Constant& constant) {
      return constant.end.slot == end.slot && constant.end.expr->type.oid == end.expr->type.oid &&
             constant.collation == link.collation;
    });
  };
  const auto fixed =
      std::ranges::find_if(link.ends, [&](const End& end) { return constant_of(end) != constants.end(); });
  if (fixed == link.ends.end()) return;
  const Constant model = *constant_of(*fixed);
  const auto can_take_it = [&](const End& end) {
    if (const auto own = constant_of(end); own != constants.end()) return bound::equal(*own->value, *model.value);
    return link.is_class || (end.item == link.owner && are_interchangeable(end.expr->type.oid, model.value->type.oid));
  };
  if (!std::ranges::all_of(link.ends, can_take_it) ||
      (!link.is_class && std::ranges::count(link.ends, link.owner, &End::item) == 0))
    return;
  for (const End& end : link.ends) {
    if (constant_of(end) != constants.end()) continue;
    Item& item = items_[end.item];
    item.local.push_back(equality_like(*model.conjunct, end.expr, model.value, planner_));
    item.fixed_columns |= mask_of(end.column);
    if (link.is_class) constants.push_back({end, model.value, link.collation, item.local.back()});
  }
  link = {};
}

void Graph::note_keys(Item& item) const {
  const TableRegisters* table = item.table();
  if (table == nullptr) return;
  for (const Oid oid : table->relation->indexes) {
    const catalog::Relation& index = planner_.context.catalog().relation(oid);
    if (!guarantees_uniqueness(*table, index)) continue;
    ColumnMask key = 0;
    // No column has the lowest bit, so a key with a column beyond the mask is never matched.
    for (const catalog::IndexKey& part : index.index.keys) key |= std::max<ColumnMask>(mask_of(part.column), 1);
    item.unique_keys.push_back(key);
  }
}

int Graph::item_to_order(std::span<const bound::SortKey> keys) const {
  ItemSet read;
  for (const bound::SortKey& key : keys) read |= items_read_by(*key.expr);
  const int sole = read.sole();
  return sole >= 0 && items_[sole].type == JoinType::inner && !items_[sole].is_lateral ? sole : -1;
}

Side Graph::side_of(int index) const {
  const Item& item = items_[index];
  return {ItemSet(index), item.neighbours, item.type == JoinType::inner && !item.is_lateral ? -1 : index};
}

bool Graph::may_join(const Side& left, const Side& right) const {
  if (right.head < 0) return left.head < 0;
  const Item& joined = items_[right.head];
  if (!left.items.includes(joined.prerequisites)) return false;
  // `(a LEFT JOIN b) LEFT JOIN c` is `a LEFT JOIN (b LEFT JOIN c)` if c cannot match a made-up row of b.
  return left.head < 0 || (items_[left.head].type == JoinType::left && !items_[left.head].is_lateral &&
                           !joined.is_lateral && joined.needed.meets(left.items));
}

void Graph::pair(const Side& left, const Side& right, Pairing& pairing) const {
  pairing.type = right.head < 0 ? JoinType::inner : items_[right.head].type;
  pairing.condition.clear();
  pairing.filters.clear();
  const ItemSet both = left.items | right.items;
  right.items.for_each([&](int index) {
    for (const int place : items_[index].links) {
      const Link& link = links_[place];
      if (link.items.first_shared(right.items) != index) continue;
      if (link.owner >= 0) {
        if (link.owner == right.head) pairing.condition.push_back(test_between(link, left, right));
      } else if (pairing.type != JoinType::inner) {
        if (left.head < 0 && both.includes(link.items)) pairing.filters.push_back({&link});
      } else if (link.items.meets(left.items) && (link.is_class || both.includes(link.items))) {
        pairing.condition.push_back(test_between(link, left, right));
      }
    }
  });
  // As they were written, since one may guard the next.
  std::ranges::sort(pairing.condition, {}, &Test::link);
  std::ranges::sort(pairing.filters, {}, &Test::link);
}

ExprPtr Graph::expr_of(const Test& test) const {
  return test.is_key() ? test.link->equality(*test.left, *test.right, planner_) : test.link->expr;
}

ExprList Graph::exprs_of(const std::vector<Test>& tests) const {
  ExprList exprs(tests.size());
  std::ranges::transform(tests, exprs.begin(), [&](const Test& test) { return expr_of(test); });
  return exprs;
}

bool Graph::has_one_match(int item, const std::vector<Test>& condition) const {
  ColumnMask known = items_[item].fixed_columns;
  for (const Test& test : condition) {
    if (test.is_key()) known |= mask_of(test.left->item == item ? test.left->column : test.right->column);
  }
  return std::ranges::any_of(items_[item].unique_keys, [&](ColumnMask key) { return (key & ~known) == 0; });
}

const Path& Graph::path_of(int index, const ExprList& more) {
  Item& item = items_[index];
  const auto [entry, is_new] = item.paths.try_emplace(more);
  if (!is_new) return entry->second;
  ExprList conjuncts = item.local;
  conjuncts.insert(conjuncts.end(), more.begin(), more.end());
  ExprList gates;
  if (item.type != JoinType::inner) {
    std::erase_if(conjuncts, [&](const ExprPtr& conjunct) {
      if (reads_any(*conjunct, item.source->first, item.source->end) || is_volatile(*conjunct, planner_)) return false;
      gates.push_back(conjunct);
      return true;
    });
  }
  ++planner_.depth;
  const Path path = source_path(*item.source, group_, conjuncts, {}, planner_);
  --planner_.depth;
  entry->second =
      gates.empty() ? path : streamed(path, make_node(node::Gate{std::move(gates)}, {path.root}), path.rows);
  return entry->second;
}

Path Graph::first_rows_of(int index, double rows) {
  ++planner_.depth;
  Path path = source_path(*items_[index].source, group_, items_[index].local, {.rows = rows}, planner_);
  --planner_.depth;
  return path;
}

std::optional<Path> Graph::ordered_path_of(int index, const WantedOrder& wanted) {
  const Item& item = items_[index];
  ++planner_.depth;
  std::optional<Path> path = ordered_source_path(*item.source, group_, item.local, wanted, planner_);
  --planner_.depth;
  return path;
}

void Graph::prefer_coarse_keys() {
  constexpr double any_size = 1e18;
  for (Link& link : links_) {
    if (link.ends.size() > 2)
      std::ranges::stable_sort(link.ends, {},
                               [&](const End& end) { return estimate_groups({end.expr}, any_size, planner_); });
  }
}

}  // namespace pgwisp::plan::joins
