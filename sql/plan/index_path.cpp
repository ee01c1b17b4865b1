#include "sql/plan/index_path.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/implication.h"
#include "sql/plan/lower/scope.h"
#include "sql/plan/ordering.h"
#include "sql/plan/presumed/tables.h"
#include "types/text/collation.h"

namespace pgwisp::plan {
namespace {

/// Of the rows of a small table, of which there are no facts.
constexpr double share_with_prefix = 0.01;

/// As `catalog::key_collation`.
const Collation* order_of_collation(Oid collation, StatementContext& context) {
  const Collation* found = collation == oid::none ? nullptr : context.collation(collation);
  return orders_bytewise(found) ? nullptr : found;
}

/// Whether values that the test takes for equal are so in this order, and the reverse.
bool has_equality_of(const KeyTest& test, const Collation* order, StatementContext& context) {
  if (!test.operand.value) return true;
  const Collation* tested = order_of_collation(test.collation, context);
  return tested == order || (is_deterministic(tested) && is_deterministic(order));
}

}  // namespace

/// What one index can do for the conjuncts.
class IndexPaths::Match {
 public:
  Match(const IndexPaths& paths, catalog::StoreSet index) : paths_(&paths) {
    search_.index = &index.relation();
    search_.stores = std::move(index);
    keys_.reserve(definition().keys.size());
    for (const catalog::IndexKey& key : definition().keys) {
      keys_.push_back({key, key.column > 0 ? nullptr : lower_for_table(key.expr, table(), planner()),
                       catalog::key_collation(planner().context.catalog(), key)});
    }
  }

  /// Whether the index has all the rows that the conjuncts allow.
  bool covers_rows() {
    if (!definition().predicate) return true;
    predicate_ = lower_for_table(definition().predicate, table(), planner());
    if (implies(paths_->conjuncts_, predicate_, planner())) return true;
    SlotList tested;
    collect_registers(*predicate_, tested);
    for (const ExprPtr& conjunct : paths_->conjuncts_) {
      const auto is_read = [&](Slot slot) { return reads_any(*conjunct, slot, slot + 1); };
      if (std::ranges::any_of(tested, is_read) && awaits_values(conjunct, planner()))
        planner().use_of_values = std::max(planner().use_of_values, UseOfValues::may_find_index);
    }
    return false;
  }

  void match_conjuncts() {
    while (search_.equalities.size() < keys_.size() && match_equality(keys_[search_.equalities.size()])) {
    }
    if (search_.equalities.size() < keys_.size()) match_range(search_.equalities.size());
  }

  /// How many of the first keys of the order it gives; 0 if it adds none to those that the conjuncts fix.
  std::size_t match_order(std::span<const bound::SortKey> order, bool skips_nulls) {
    search_.merges_stores = search_.stores.members().size() > 1;
    if (search_.merges_stores && std::ranges::count(definition().keys, 0, &catalog::IndexKey::column) > 0) return 0;
    std::size_t next = 0;
    std::size_t given = 0;
    bool has_direction = false;
    for (; given < order.size(); ++given) {
      const bound::SortKey& wanted = order[given];
      if (paths_->fixes(*wanted.expr)) continue;
      while (next < keys_.size() && find_fixing_test(keys_[next]) != nullptr) ++next;
      if (next == keys_.size() && is_unique()) return order.size();
      if (next == keys_.size() || !is_key(*wanted.expr, wanted.expr->type.collation, keys_[next])) break;
      const bound::SortOrder stored = keys_[next].defined.order;
      const bool is_reversed = wanted.order.descending != stored.descending;
      if (skips_nulls && next == search_.equalities.size()) search_.skips_nulls = true;
      const bool places_nulls = (wanted.order.nulls_first != stored.nulls_first) == is_reversed || is_never_null(next);
      if (!places_nulls || (has_direction && search_.backward != is_reversed)) break;
      search_.backward = is_reversed;
      has_direction = true;
      ++next;
    }
    return has_direction ? given : 0;
  }

  /// With table scans off, PostgreSQL reads a whole index for a test of one of its later keys.
  bool is_of_use() const {
    const auto is_tested = [&](const Key& key) {
      return std::ranges::any_of(paths_->tests_, [&](const KeyTest& test) { return is_key(*test.key, key); });
    };
    return !used_.empty() || predicate_ != nullptr ||
           (!planner().enabled.seqscan && std::ranges::any_of(keys_, is_tested));
  }

  void estimate() {
    table_rows_ = estimate_rows(table().stores, planner().context);
    const bool finds_one = search_.equalities.size() == keys_.size() && !has_list() && is_unique();
    found_ = finds_one ? 1 : std::max(1.0, table_rows_ * found_share());
    // Of two indexes that seem to find as few rows, the one that matches more is the safer.
    cost_ = cost::index_search + found_ * cost::index_row - static_cast<int>(definition().unique) / 2.0 +
            static_cast<double>(paths_->conjuncts_.size()) - static_cast<double>(search_.conditions.size());
  }
  double cost() const { return cost_; }

  /// Lets the rows come in the table's order where PostgreSQL would give them so.
  void choose_row_order(double wanted_rows) {
    search_.allows_any_order = true;
    const PlanMethods& enabled = planner().enabled;
    if ((search_.equalities.size() == keys_.size() && !has_list()) || !enabled.bitmapscan) return;
    if (enabled.indexscan && !is_small(table(), planner())) return;
    const bool reads_all_of_list = has_list() && search_.equalities.size() == 1 && wanted_rows == WantedOrder().rows;
    search_.in_table_order =
        !enabled.indexscan || reads_all_of_list ||
        presumed::Table(table(), paths_->conjuncts_, planner()).cheapest_scan(wanted_rows).method !=
            presumed::Scan::index;
  }

  Path path(bool drops_fallible_tests = false) {
    const ExprList& conjuncts = paths_->conjuncts_;
    ExprList remaining;
    for (std::size_t index = 0; index < conjuncts.size(); ++index) {
      const auto answers = [&](const KeyTest* test) { return test->conjunct == index && !test->is_lossy; };
      if (std::ranges::none_of(used_, answers) && (!drops_fallible_tests || cannot_fail(*conjuncts[index], planner())))
        remaining.push_back(conjuncts[index]);
    }
    const bool is_filtered = !remaining.empty() && found_ > 1;
    const double rows = is_filtered ? std::min(found_, table_rows_ * selectivity(conjuncts, planner())) : found_;
    return costed(make_node(node::IndexScan{table(), std::move(search_), std::move(remaining)}), rows, cost_,
                  cost::index_search);
  }

 private:
  struct Key {
    const catalog::IndexKey& defined;
    /// Null for a column.
    ExprPtr lowered;
    const Collation* order;
  };

  const TableRegisters& table() const { return paths_->table_; }
  Planner& planner() const { return paths_->planner_; }
  const catalog::IndexDefinition& definition() const { return search_.index->index; }
  bool has_list() const { return std::ranges::any_of(search_.equalities, &IndexSearch::Equality::is_list); }

  bool is_key(const bound::Expr& expr, const Key& key) const {
    const bool is_same = key.lowered ? bound::equal(bound::unlabelled(expr), bound::unlabelled(*key.lowered))
                                     : register_of(expr) == table().column(key.defined.column);
    return is_same && eval::have_one_order(expr.type.oid, key.defined.expr->type.oid, planner().context);
  }
  bool is_key(const bound::Expr& expr, Oid collation, const Key& key) const {
    return is_key(expr, key) && order_of_collation(collation, planner().context) == key.order;
  }

  /// Of the rows that are found.
  bool is_never_null(std::size_t key) const {
    const int column = keys_[key].defined.column;
    if (column > 0 && table().relation->column(column).not_null) return true;
    if (key < search_.equalities.size()) return search_.equalities[key].value != nullptr;
    return key == search_.equalities.size() && (search_.lower.value || search_.upper.value || search_.skips_nulls);
  }

  /// Whether no two of the rows that are found have the same values in all the keys.
  bool is_unique() const {
    if (!definition().unique || definition().deferrable || definition().table != table().relation->oid) return false;
    for (std::size_t key = 0; key < keys_.size(); ++key) {
      if (!is_never_null(key)) return false;
    }
    return true;
  }

  /// Of the tests that `accepts`, the one that the fewest rows pass.
  template <class Accepts>
  const KeyTest* find_test(const Accepts& accepts) const {
    const KeyTest* best = nullptr;
    const auto share = [&](const KeyTest& test) { return selectivity({&test.estimated_as, 1}, planner()); };
    for (const KeyTest& test : paths_->tests_) {
      if (accepts(test) && (best == nullptr || share(test) < share(*best))) best = &test;
    }
    return best;
  }

  bool equates(const KeyTest& test, const Key& key) const {
    return is_key(*test.key, key) && has_equality_of(test, key.order, planner().context);
  }
  const KeyTest* find_fixing_test(const Key& key) const {
    return find_test([&](const KeyTest& test) { return test.fixes_value() && equates(test, key); });
  }

  void use(const KeyTest& test) {
    if (std::ranges::count(used_, test.conjunct, &KeyTest::conjunct) == 0)
      search_.conditions.push_back(paths_->conjuncts_[test.conjunct]);
    used_.push_back(&test);
  }

  bool match_equality(const Key& key) {
    const KeyTest* found = find_fixing_test(key);
    if (found == nullptr && !has_list())
      found = find_test([&](const KeyTest& test) { return test.kind == KeyTest::in_list && equates(test, key); });
    if (found == nullptr) return false;
    use(*found);
    const bool is_truth = found->kind == KeyTest::is_true || found->kind == KeyTest::is_false;
    search_.equalities.push_back(
        {is_truth ? bound::make_constant(Datum::of_bool(found->kind == KeyTest::is_true), {oid::boolean})
                  : found->operand.value,
         found->kind == KeyTest::in_list, found->operand.conversion});
    return true;
  }

  void match_range(std::size_t position) {
    const Key& key = keys_[position];
    for (const KeyTest::Kind kind : {KeyTest::lower_bound, KeyTest::upper_bound}) {
      const KeyTest* found =
          find_test([&](const KeyTest& test) { return test.kind == kind && is_key(*test.key, test.collation, key); });
      if (found == nullptr) continue;
      use(*found);
      (kind == KeyTest::lower_bound ? search_.lower : search_.upper) = bound_for(*found, position);
    }
    const KeyTest* not_null =
        find_test([&](const KeyTest& test) { return test.kind == KeyTest::is_not_null && is_key(*test.key, key); });
    if (not_null == nullptr) return;
    use(*not_null);
    search_.skips_nulls = true;
  }

  /// A row comparison bounds as many more keys as are its next fields, and run the same way.
  IndexSearch::Bound bound_for(const KeyTest& test, std::size_t position) const {
    IndexSearch::Bound bound = test.operand;
    const bool is_descending = keys_[position].defined.order.descending;
    for (std::span fields = test.further_fields; !fields.empty() && ++position < keys_.size();
         fields = fields.subspan(2)) {
      std::optional<OrderedComparison> field = as_ordered_comparison(*fields[1], planner());
      if (!field) break;
      const Key& key = keys_[position];
      if ((field->comparison < Comparison::equal) != (test.kind == KeyTest::upper_bound)) field = field->commuted();
      if (key.defined.order.descending != is_descending || !is_key(*field->left, field->collation, key) ||
          reads_any(*field->right, table().first, table().end()))
        break;
      bound.further.push_back(field->right);
      if (fields.size() == 2) bound.inclusive = test.accepts_equal_row;
    }
    return bound;
  }

  double found_share() const {
    if (search_.lower.is_prefix() && !has_facts(planner())) return share_with_prefix;
    ExprList conditions;
    for (const KeyTest* test : used_) {
      if (std::ranges::count(conditions, test->estimated_as) == 0) conditions.push_back(test->estimated_as);
    }
    ExprList assumed;
    if (predicate_) split_conjuncts(predicate_, assumed);
    for (const ExprPtr& part : assumed) {
      if (!implies(search_.conditions, part, planner())) conditions.push_back(part);
    }
    return selectivity(conditions, planner());
  }

  const IndexPaths* paths_;
  std::vector<Key> keys_;
  ExprPtr predicate_;
  std::vector<const KeyTest*> used_;
  IndexSearch search_;
  double table_rows_ = 0;
  double found_ = 0;
  double cost_ = 0;
};

IndexPaths::IndexPaths(const TableRegisters& table, const ExprList& conjuncts, Planner& planner)
    : table_(table), conjuncts_(conjuncts), planner_(planner) {
  if (!table.relation->indexes.empty() || table.relation->is_partitioned())
    tests_ = key_tests(table, conjuncts, planner);
}

// It spares most indexes a closer look.
bool IndexPaths::may_serve(const catalog::Relation& index, std::span<const bound::SortKey> order) const {
  const int column = index.index.keys[0].column;
  if (column <= 0 || index.index.predicate || !planner_.enabled.seqscan) return true;
  const auto is_first_key = [&](const bound::Expr& expr) { return register_of(expr) == table_.column(column); };
  return std::ranges::any_of(tests_, [&](const KeyTest& test) { return is_first_key(*test.key); }) ||
         std::ranges::any_of(order, [&](const bound::SortKey& key) { return is_first_key(*key.expr); });
}

bool IndexPaths::fixes(const bound::Expr& value) const {
  StatementContext& context = planner_.context;
  return !reads_any(value, table_.first, table_.end()) || std::ranges::any_of(tests_, [&](const KeyTest& test) {
    return test.fixes_value() && bound::equal(bound::unlabelled(*test.key), bound::unlabelled(value)) &&
           eval::have_one_order(test.key->type.oid, value.type.oid, context) &&
           has_equality_of(test, order_of_collation(value.type.collation, context), context);
  });
}

bool IndexPaths::fixes(std::span<const bound::SortKey> keys) const {
  return std::ranges::all_of(keys, [&](const bound::SortKey& key) { return fixes(*key.expr); });
}

template <class Visit>
void IndexPaths::for_each_match(std::span<const bound::SortKey> order, const Visit& visit) const {
  const catalog::Transaction& catalog = planner_.context.catalog();
  for (const Oid oid : table_.stores.searchable_indexes(catalog)) {
    check_interrupts();
    const catalog::Relation& index = catalog.relation(oid);
    std::optional<catalog::StoreSet> stores =
        may_serve(index, order) ? table_.stores.ordered_index(index, catalog) : std::nullopt;
    if (!stores) continue;
    Match match(*this, std::move(*stores));
    if (!match.covers_rows()) continue;
    match.match_conjuncts();
    visit(match);
  }
}

// Here and below the newest of equals wins, as in PostgreSQL.
std::optional<IndexPaths::Match> IndexPaths::cheapest_match() const {
  std::optional<Match> best;
  if (conjuncts_.empty() || (!planner_.enabled.indexscan && !planner_.enabled.bitmapscan && planner_.enabled.seqscan))
    return best;
  for_each_match({}, [&](Match& match) {
    if (!match.is_of_use()) return;
    match.estimate();
    if (!best || match.cost() <= best->cost()) best.emplace(std::move(match));
  });
  return best;
}

std::optional<Path> IndexPaths::narrowed(double wanted_rows) const {
  std::optional<Match> best = cheapest_match();
  if (!best) return std::nullopt;
  best->choose_row_order(wanted_rows);
  return best->path();
}

std::optional<Path> IndexPaths::candidates() const {
  std::optional<Match> best = cheapest_match();
  return best ? std::optional(best->path(true)) : std::nullopt;
}

std::optional<Path> IndexPaths::ordered(const WantedOrder& wanted, bool skips_nulls) const {
  std::optional<Path> best;
  if (!planner_.enabled.indexscan) return best;
  for_each_match(wanted.keys, [&](Match& match) {
    const std::size_t given = match.match_order(wanted.keys, skips_nulls);
    if (given == 0 || (given < wanted.keys.size() && is_small(table_, planner_))) return;
    match.estimate();
    Path path = match.path();
    path.is_ordered = true;
    if (given < wanted.keys.size()) path = sorted(path, wanted, given, planner_);
    if (!best || cost_of_first(wanted.rows, path) <= cost_of_first(wanted.rows, *best)) best = std::move(path);
  });
  return best;
}

bool cannot_fail(const bound::Expr& condition, const Planner& planner) {
  return (condition.is<bound::Test>() || as_ordered_comparison(condition, planner)) &&
         std::ranges::all_of(condition.args, [](const ExprPtr& operand) {
           const bound::Expr& bare = bound::unlabelled(*operand);
           return bare.is<bound::Register>() || bare.is<bound::Constant>() || bare.is<bound::Parameter>();
         });
}

}  // namespace pgwisp::plan
