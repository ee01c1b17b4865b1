#include "sql/plan/index_path.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/implication.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

/// Works out what one index can do for some conjuncts on its table.
class IndexMatcher {
 public:
  IndexMatcher(const TableRegisters& table, catalog::StoreSet index, ExprList conjuncts, Planner& planner)
      : table_(table), definition_(index.relation().index), planner_(planner), remaining_(std::move(conjuncts)) {
    search_.index = &index.relation();
    search_.stores = std::move(index);
    for (const catalog::IndexKey& key : definition_.keys) {
      keys_.push_back(key.column > 0 ? register_expr(table.column(key.column), key.expr->type) : lower(key.expr));
    }
  }

  /// Whether the index has all the rows that the conjuncts allow.
  bool covers_rows() {
    if (!definition_.predicate) return true;
    const ExprPtr predicate = lower(definition_.predicate);
    if (implies(remaining_, predicate, planner_)) return true;
    SlotList tested;
    collect_registers(*predicate, tested);
    for (const ExprPtr& conjunct : remaining_) {
      const auto is_read = [&](Slot slot) { return reads_any(*conjunct, slot, slot + 1); };
      if (std::ranges::any_of(tested, is_read) && awaits_values(conjunct, planner_))
        planner_.use_of_values = std::max(planner_.use_of_values, UseOfValues::may_find_index);
    }
    return false;
  }

  void match_conjuncts() {
    while (search_.equalities.size() < keys_.size() && match_equality(search_.equalities.size())) {
    }
    if (search_.equalities.size() < keys_.size()) match_range(search_.equalities.size());
  }

  bool match_order(std::span<const bound::SortKey> order, bool skips_nulls) {
    search_.merges_stores = search_.stores.members().size() > 1;
    if (has_list() ||
        (search_.merges_stores && std::ranges::count(definition_.keys, 0, &catalog::IndexKey::column) > 0))
      return false;
    std::size_t key = search_.equalities.size();
    std::optional<bool> backward;
    for (const bound::SortKey& wanted : order) {
      if (is_fixed(*wanted.expr)) continue;
      if (key == keys_.size()) return is_unique();
      if (!is_key(*wanted.expr, wanted.expr->type.collation, key)) return false;
      const bound::SortOrder stored = definition_.keys[key++].order;
      const bool is_reversed = wanted.order.descending != stored.descending;
      if (backward.value_or(is_reversed) != is_reversed) return false;
      if (!skips_nulls && (wanted.order.nulls_first != stored.nulls_first) != is_reversed &&
          !is_never_null(*wanted.expr))
        return false;
      backward = is_reversed;
      search_.skips_nulls = skips_nulls;
      search_.backward = is_reversed;
    }
    return true;
  }

  bool is_narrowed() const { return !matched_.empty() || definition_.predicate != nullptr; }

  void drop_fallible_tests() {
    std::erase_if(remaining_, [&](const ExprPtr& conjunct) { return !cannot_fail(*conjunct, planner_); });
  }

  Path path(bool is_ordered) {
    const double table_rows = estimate_rows(table_.stores, planner_.context);
    double found = std::max(1.0, table_rows * selectivity(matched_, planner_));
    if (definition_.predicate) found = std::max(1.0, found / 2);
    if (is_unique() && search_.equalities.size() == keys_.size() && !has_list()) found = 1;
    const double rows = std::max(1.0, found * selectivity(remaining_, planner_));
    // Of two indexes that seem to find as few rows, the one that matches more is the safer.
    const double total = cost::index_search + found * cost::index_row + static_cast<double>(remaining_.size()) -
                         static_cast<int>(definition_.unique) / 2.0;
    search_.conditions = std::move(matched_);
    return costed(make_node(node::IndexScan{table_, std::move(search_), std::move(remaining_)}), rows, total, 0,
                  is_ordered);
  }

 private:
  ExprPtr lower(const ExprPtr& stored) { return lower_for_table(stored, table_, planner_); }

  bool is_key(const bound::Expr& expr, Oid collation, std::size_t key) const {
    const auto order_of = [&](Oid which) { return which == oid::none ? nullptr : planner_.context.collation(which); };
    const bound::Expr& bare = bound::unlabelled(expr);
    return bound::equal(bare, bound::unlabelled(*keys_[key])) &&
           eval::have_one_order(expr.type.oid, keys_[key]->type.oid, planner_.context) &&
           order_of(collation) == order_of(definition_.keys[key].collation);
  }

  bool is_fixed(const bound::Expr& expr) const {
    for (std::size_t key = 0; key < search_.equalities.size(); ++key) {
      if (is_key(expr, expr.type.collation, key)) return true;
    }
    return false;
  }

  bool is_never_null(const bound::Expr& expr) const {
    const Slot column = register_of(expr) - table_.first;
    return column >= 0 && column < table_.column_count && table_.relation->columns[column].not_null;
  }

  bool has_list() const { return std::ranges::any_of(search_.equalities, &IndexSearch::Equality::is_list); }

  /// Whether no two of the rows that are found have the same values in all the keys.
  bool is_unique() const {
    if (!definition_.unique || definition_.deferrable || definition_.table != table_.relation->oid) return false;
    for (std::size_t key = 0; key < keys_.size(); ++key) {
      const bool is_compared = key < search_.equalities.size() && search_.equalities[key].value != nullptr;
      if (!is_compared && !is_never_null(*keys_[key])) return false;
    }
    return true;
  }

  /// The conjunct as a comparison of the key, on the left, with something from outside the table.
  std::optional<OrderedComparison> comparison_on(const bound::Expr& conjunct, std::size_t key) const {
    std::optional<OrderedComparison> found = as_ordered_comparison(conjunct, planner_);
    if (found && !found->is_list && !is_key(*found->left, found->collation, key)) found = found->commuted();
    if (!found || !is_key(*found->left, found->collation, key) || reads_any(*found->right, table_.first, table_.end()))
      return std::nullopt;
    return found;
  }

  /// Moves the first conjunct that `take` accepts to the matched ones.
  template <class Take>
  bool match(Take take) {
    const auto found = std::ranges::find_if(remaining_, [&](const ExprPtr& conjunct) { return take(*conjunct); });
    if (found == remaining_.end()) return false;
    matched_.push_back(*found);
    remaining_.erase(found);
    return true;
  }

  bool match_equality(std::size_t key) {
    const auto match_comparison = [&](bool is_list) {
      return match([&](const bound::Expr& conjunct) {
        const std::optional<OrderedComparison> found = comparison_on(conjunct, key);
        if (!found || found->comparison != Comparison::equal || found->is_list != is_list) return false;
        search_.equalities.push_back({found->right, is_list});
        return true;
      });
    };
    return match_comparison(false) || (!has_list() && match_comparison(true)) ||
           match([&](const bound::Expr& conjunct) {
             if (conjunct.node != bound::Node(bound::Test{}) ||
                 !is_key(*conjunct.args[0], definition_.keys[key].collation, key))
               return false;
             search_.equalities.emplace_back();
             return true;
           });
  }

  void match_range(std::size_t key) {
    const auto match_bound = [&](Comparison exclusive, Comparison inclusive, IndexSearch::Bound& bound) {
      match([&](const bound::Expr& conjunct) {
        const std::optional<OrderedComparison> found = comparison_on(conjunct, key);
        if (!found || (found->comparison != exclusive && found->comparison != inclusive)) return false;
        bound = {found->right, found->comparison == inclusive};
        return true;
      });
    };
    match_bound(Comparison::greater, Comparison::greater_equal, search_.lower);
    match_bound(Comparison::less, Comparison::less_equal, search_.upper);
  }

  const TableRegisters& table_;
  const catalog::IndexDefinition& definition_;
  Planner& planner_;
  ExprList keys_;
  ExprList remaining_;
  ExprList matched_;
  IndexSearch search_;
};

/// `make_path` gives the path of an index that has matched the conjuncts, or nothing if it is of no use.
template <class MakePath>
std::optional<Path> cheapest_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner,
                                  MakePath make_path) {
  std::optional<Path> best;
  for (const Oid oid : table.stores.searchable_indexes(planner.context.catalog())) {
    const catalog::Transaction& catalog = planner.context.catalog();
    std::optional<catalog::StoreSet> index = table.stores.ordered_index(catalog.relation(oid), catalog);
    if (!index) continue;
    IndexMatcher matcher(table, std::move(*index), conjuncts, planner);
    if (!matcher.covers_rows()) continue;
    matcher.match_conjuncts();
    std::optional<Path> path = make_path(matcher);
    if (path && (!best || path->cost < best->cost)) best = std::move(path);
  }
  return best;
}

}  // namespace

std::optional<Path> index_path(const TableRegisters& table, const ExprList& conjuncts,
                               std::span<const bound::SortKey> order, Planner& planner, bool skips_nulls) {
  if (conjuncts.empty() && order.empty()) return std::nullopt;
  return cheapest_path(table, conjuncts, planner, [&](IndexMatcher& matcher) -> std::optional<Path> {
    if (order.empty() ? !matcher.is_narrowed() : !matcher.match_order(order, skips_nulls)) return std::nullopt;
    return matcher.path(!order.empty());
  });
}

std::optional<Path> candidates_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner) {
  return cheapest_path(table, conjuncts, planner, [](IndexMatcher& matcher) -> std::optional<Path> {
    if (!matcher.is_narrowed()) return std::nullopt;
    matcher.drop_fallible_tests();
    return matcher.path(false);
  });
}

bool cannot_fail(const bound::Expr& condition, const Planner& planner) {
  return (condition.is<bound::Test>() || as_ordered_comparison(condition, planner)) &&
         std::ranges::all_of(condition.args, [](const ExprPtr& operand) {
           const bound::Expr& bare = bound::unlabelled(*operand);
           return bare.is<bound::Register>() || bare.is<bound::Constant>() || bare.is<bound::Parameter>();
         });
}

}  // namespace pgwisp::plan
