#include "sql/plan/search_scan_path.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/implication.h"
#include "sql/plan/index_path.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

/// Starting a search is dearer than in a B-tree, and each row that it finds is tested again.
constexpr double search_start_cost = 1.2 * cost::index_search;
constexpr double searched_row_cost = cost::index_row + 0.5;

/// Works out what one index of tokens or boxes can do for some conjuncts on its table.
class SearchMatcher {
 public:
  SearchMatcher(const TableRegisters& table, const catalog::Relation& index, const ExprList& conjuncts,
                Planner& planner)
      : table_(table), definition_(index.index), planner_(planner), catalog_(planner.context.catalog()) {
    keys_.reserve(definition_.keys.size());
    for (const catalog::IndexKey& key : definition_.keys) keys_.push_back(lower_for_table(key.expr, table, planner));
    for (const ExprPtr& conjunct : conjuncts) {
      if (!match(conjunct)) remaining_.push_back(conjunct);
    }
  }

  bool is_narrowed() const { return !matches_.empty(); }

  /// Whether the index has all the rows that the conjuncts allow.
  bool covers_rows(const ExprList& conjuncts) const {
    if (!definition_.predicate) return true;
    const ExprPtr predicate = lower_for_table(definition_.predicate, table_, planner_);
    if (implies(conjuncts, predicate, planner_)) return true;
    SlotList tested;
    collect_registers(*predicate, tested);
    for (const ExprPtr& conjunct : conjuncts) {
      const auto is_read = [&](Slot slot) { return reads_any(*conjunct, slot, slot + 1); };
      if (std::ranges::any_of(tested, is_read) && awaits_values(conjunct, planner_))
        planner_.use_of_values = std::max(planner_.use_of_values, UseOfValues::may_find_index);
    }
    return false;
  }

  void drop_fallible_tests() {
    std::erase_if(remaining_, [&](const ExprPtr& conjunct) { return !cannot_fail(*conjunct, planner_); });
  }

  double total_cost() const { return search_start_cost + found_rows() * searched_row_cost; }

  /// Each operand gets a register, so that the test of a row does not compute it again.
  Path path(catalog::StoreSet index) const {
    node::SearchScan scan{table_, std::move(index)};
    for (const Match& match : matches_) {
      ExprList operands = match.conjunct->args;
      ExprPtr& operand = operands[match.operand];
      const ExprPtr held = planner_.new_register(operand->type);
      scan.conditions.push_back({match.key, match.how->strategy, {register_of(*held), std::exchange(operand, held)}});
      scan.conjuncts.push_back(bound::with_args(*match.conjunct, std::move(operands)));
    }
    scan.conjuncts.insert(scan.conjuncts.end(), remaining_.begin(), remaining_.end());
    return costed(make_node(std::move(scan)), found_rows() * selectivity(remaining_, planner_), total_cost());
  }

 private:
  struct Match {
    ExprPtr conjunct;
    std::size_t key;
    /// Which side of the conjunct is not the key.
    std::size_t operand;
    const SearchOperator* how;
    bool is_sharp;
  };

  bool match(const ExprPtr& conjunct) {
    const auto* call = conjunct->as<bound::Call>();
    if (call == nullptr || call->operator_oid == oid::none || conjunct->args.size() != 2) return false;
    const std::size_t operand = reads_table(*conjunct->args[1]) ? 0 : 1;
    if (reads_table(*conjunct->args[operand]) || is_volatile(*conjunct, planner_)) return false;
    const Oid used = operand == 1 ? call->operator_oid : catalog_.get<catalog::Operator>(call->operator_oid).commutator;
    for (std::size_t key = 0; key < keys_.size(); ++key) {
      if (!is_key(*conjunct->args[1 - operand], call->input_collation, key)) continue;
      const auto& key_class = catalog_.get<catalog::OperatorClass>(definition_.keys[key].searched_class);
      if (const SearchOperator* how = search_operator(catalog_, key_class, used)) {
        matches_.push_back({conjunct, key, operand, how, is_sharp(*how, *conjunct->args[operand], key)});
        return true;
      }
    }
    return false;
  }

  /// Whether an operator that claims to find very few rows needs several tokens at once for this operand. Such a
  /// search costs less than trying the conjunct on a sample would.
  bool is_sharp(const SearchOperator& how, const bound::Expr& operand, std::size_t key) const {
    const catalog::IndexKey& indexed = definition_.keys[key];
    const TokenSupport* tokens = catalog_.get<catalog::OperatorClass>(indexed.searched_class).search->tokens;
    const auto* constant = operand.as<bound::Constant>();
    if (how.share == SearchOperator::as_comparison || how.share >= SearchOperator::few || tokens == nullptr ||
        constant == nullptr || constant->value.get().is_null())
      return false;
    const TokenQuery query = tokens->query(how.strategy, constant->value.get(),
                                           {.ops = catalog_.base_type(indexed.expr->type.oid).ops,
                                            .collation = key_collation(catalog_, indexed),
                                            .locale = catalog_.collation(oid::default_collation),
                                            .context = &planner_.context});
    return query.clauses.size() > 1 || (!query.quorums.empty() && query.quorums.front().least > 1);
  }

  bool reads_table(const bound::Expr& expr) const { return reads_any(expr, table_.first, table_.end()); }

  bool is_key(const bound::Expr& expr, Oid collation, std::size_t key) const {
    const Oid stored = definition_.keys[key].collation;
    return bound::equal(bound::unlabelled(expr), bound::unlabelled(*keys_[key])) &&
           (stored == oid::none || stored == collation);
  }

  /// Whether the planner's estimate of the conjunct is better than the operator's own guess.
  bool is_estimated(const Match& match) const {
    if (match.how->share == SearchOperator::as_comparison) return true;
    if (match.is_sharp) return false;
    const std::optional<LikelyValues>& likely = planner_.knowledge.likely;
    return match.how->share != SearchOperator::all && has_facts(planner_) &&
           reads_only(*match.conjunct, table_.first, table_.end()) && !has_subplan(*match.conjunct) &&
           (!awaits_values(match.conjunct, planner_) || (likely && likely->are_tried));
  }

  /// Conditions often go together, so of those that are guessed only the strongest counts in full.
  double found_rows() const {
    ExprList estimated;
    double least = 1;
    double others = 1;
    for (const Match& match : matches_) {
      if (is_estimated(match)) {
        estimated.push_back(match.conjunct);
        continue;
      }
      others *= std::sqrt(std::max(least, match.how->share));
      least = std::min(least, match.how->share);
    }
    const double covered = estimate_rows(table_.stores, planner_.context) / (definition_.predicate ? 2 : 1);
    return std::max(1.0, covered * least * others * selectivity(estimated, planner_));
  }

  const TableRegisters& table_;
  const catalog::IndexDefinition& definition_;
  Planner& planner_;
  const catalog::Transaction& catalog_;
  ExprList keys_;
  std::vector<Match> matches_;
  ExprList remaining_;
};

std::optional<Path> cheapest_search(const TableRegisters& table, const ExprList& conjuncts, Planner& planner,
                                    std::optional<Path> best, bool may_find_more) {
  if (conjuncts.empty() || (best && best->cost <= search_start_cost + searched_row_cost)) return best;
  const catalog::Transaction& catalog = planner.context.catalog();
  for (const Oid oid : table.stores.searchable_indexes(catalog)) {
    const catalog::Relation& index = catalog.relation(oid);
    if (std::ranges::count(index.index.keys, oid::none, &catalog::IndexKey::searched_class) > 0) continue;
    SearchMatcher matcher(table, index, conjuncts, planner);
    if (!matcher.is_narrowed() || (best && best->cost <= matcher.total_cost()) || !matcher.covers_rows(conjuncts))
      continue;
    if (may_find_more) matcher.drop_fallible_tests();
    if (std::optional<catalog::StoreSet> stores = table.stores.stored_index(index, catalog))
      best = matcher.path(std::move(*stores));
  }
  return best;
}

}  // namespace

std::optional<Path> search_scan_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner,
                                     std::optional<Path> rival) {
  return cheapest_search(table, conjuncts, planner, std::move(rival), false);
}

std::optional<Path> search_candidates_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner,
                                           std::optional<Path> rival) {
  return cheapest_search(table, conjuncts, planner, std::move(rival), true);
}

}  // namespace pgwisp::plan
