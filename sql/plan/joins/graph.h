#pragma once

#include <optional>

#include "sql/plan/join_path.h"
#include "sql/plan/joins/items.h"
#include "sql/plan/joins/links.h"

namespace pgwisp::plan::joins {

/// Planning a subquery once for each way of joining it multiplies with nesting, so that ends at this depth.
inline constexpr int deepest_alternatives = 6;

/// Some items that have been joined with each other.
struct Side {
  ItemSet items;
  ItemSet neighbours;
  /// The item by whose condition or lateral references it must yet be joined to others, or -1. All its other items
  /// are then left-joined to that one.
  int head = -1;
};

/// A link as one join tests it. It is a key if it has an end on each side.
struct Test {
  const Link* link = nullptr;
  const End* left = nullptr;
  const End* right = nullptr;

  bool is_key() const { return left != nullptr; }
};

/// What joining two sides takes. The type says what becomes of the left one's rows.
struct Pairing {
  JoinType type = JoinType::inner;
  std::vector<Test> condition;
  /// Tested after the join, which may have made up NULLs.
  std::vector<Test> filters;
};

/// The items of a group and the conditions between them, with all that follows from those: equalities are transitive,
/// a constant reaches every column that equals it, and an OR gives each item what it requires of that one.
class Graph {
 public:
  Graph(const JoinGroup& group, ExprList conjuncts, Planner& planner);

  int size() const { return static_cast<int>(items_.size()); }
  const Item& item(int index) const { return items_[index]; }
  const std::vector<Link>& links() const { return links_; }
  Planner& planner() const { return planner_; }
  /// Conjuncts that read no item: those that are tested once, and the volatile ones.
  const ExprList& gates() const { return gates_; }
  const ExprList& last_filters() const { return last_filters_; }

  /// -1 for a register from outside.
  int item_of(Slot slot) const;
  ItemSet items_read_by(const bound::Expr& expr) const;
  /// The one item that the keys read, if it can be read first; or -1.
  int item_to_order(std::span<const bound::SortKey> keys) const;

  Side side_of(int item) const;
  /// Whether joining the sides now, and in this order, gives the rows that the query means.
  bool may_join(const Side& left, const Side& right) const;
  /// Fills in `pairing`, for two sides that may be joined.
  void pair(const Side& left, const Side& right, Pairing& pairing) const;
  ExprPtr expr_of(const Test& test) const;
  ExprList exprs_of(const std::vector<Test>& tests) const;
  /// Whether a unique key of the item has one value for each row of the other side. It may overlook one.
  bool has_one_match(int item, const std::vector<Test>& condition) const;

  /// The item's rows for which its own conjuncts and these hold.
  const Path& path_of(int item, const ExprList& more = {});
  /// The same for so many first rows, in any order.
  Path first_rows_of(int item, double rows);
  std::optional<Path> ordered_path_of(int item, const WantedOrder& wanted);
  /// Makes each class join by the columns with the fewest values, so that a join's size does not depend on its order.
  void prefer_coarse_keys();

 private:
  struct Constant;

  End end_of(const ExprPtr& operand) const;
  Link link_of(const ExprPtr& conjunct, ItemSet items, int owner);
  void place_condition(int index);
  void place_conjunct(const ExprPtr& conjunct);
  void note_neighbours(const ItemSet& related);
  std::vector<Constant> find_constants();
  void spread_constant(Link& link, std::vector<Constant>& constants);
  void note_keys(Item& item) const;

  const JoinGroup& group_;
  Planner& planner_;
  std::vector<Item> items_;
  /// The items that have registers, in the order of those.
  std::vector<int> by_register_;
  std::vector<Link> links_;
  ExprList gates_;
  ExprList last_filters_;
};

}  // namespace pgwisp::plan::joins
