#include <algorithm>

#include "sql/eval/compiler.h"
#include "sql/plan/facts/estimator.h"
#include "sql/plan/facts/trial.h"

namespace pgwisp::plan {
namespace {

constexpr std::size_t most_open_ends = 16;

/// The range that two tests of one end each make together, if they do.
std::optional<ColumnTest> both_ends(const ColumnTest& one, const ColumnTest& other) {
  if (one.kind != ColumnTest::range || other.kind != ColumnTest::range || one.column != other.column ||
      one.collation != other.collation || (one.operands[0] == nullptr) == (other.operands[0] == nullptr))
    return std::nullopt;
  const int side = other.operands[0] != nullptr ? 0 : 1;
  ColumnTest range = one;
  range.operands[side] = other.operands[side];
  range.inclusive[side] = other.inclusive[side];
  return range;
}

}  // namespace

double Estimator::selectivity(std::span<const ExprPtr> conjuncts) {
  if (conjuncts.empty()) return 1;
  if (conjuncts.size() == 1 && term(conjuncts[0]).table == nullptr) return term(conjuncts[0]).share;
  ExprList key(conjuncts.begin(), conjuncts.end());
  if (const auto found = conjunctions_.find(key); found != conjunctions_.end()) return found->second;
  const double share = compute_selectivity(conjuncts);
  conjunctions_.emplace(std::move(key), share);
  return share;
}

double Estimator::compute_selectivity(std::span<const ExprPtr> conjuncts) {
  std::map<Slot, Terms> by_table;
  Terms others;
  for (const ExprPtr& conjunct : conjuncts) {
    const Term& known = term(conjunct);
    (known.table != nullptr ? by_table[known.table->registers().first] : others).push_back(&known);
  }
  double share = join_share(others);
  for (const auto& [first, terms] : by_table)
    share = std::max(1e-30, share * table_share(*terms.front()->table, terms));
  return share;
}

/// How many times fewer combinations the columns have than they would if each were independent of the others.
double Estimator::key_correction(TableFacts& table, std::vector<int> columns) {
  eval::sort_and_merge(columns);
  if (columns.size() < 2) return 1;
  double product = 1;
  double most = 1;
  for (const int column : columns) {
    const std::optional<storage::Spread> own = table.spread({&column, 1});
    if (!own) return 1;
    product = std::min(1e100, product * own->distinct);
    most = std::max(most, own->distinct);
  }
  return std::max(1.0, product / std::max(most, table.spread(columns)->distinct));
}

/// With the two ends of each range together, but otherwise as if the terms were independent.
double Estimator::separate_share(TableFacts& table, const Terms& terms) {
  double share = 1;
  Terms open_ends;
  for (const Term* term : terms) {
    check_interrupts();
    const auto closes = [&](const Term* end) {
      return end->test && term->test ? both_ends(*end->test, *term->test).has_value()
                                     : end->bounded == term->bounded && !(end->is_measured && term->is_measured);
    };
    const auto end = term->bounded >= 0 ? std::ranges::find_if(open_ends, closes) : open_ends.end();
    if (end == open_ends.end()) {
      if (term->bounded >= 0 && open_ends.size() < most_open_ends) open_ends.push_back(term);
      share = std::max(1e-30, share * term->share);
      continue;
    }
    std::optional<double> both;
    if ((*end)->test && term->test) both = measure(*both_ends(*(*end)->test, *term->test), table, guess::two_bounds, 1);
    share *= both.value_or(std::min({guess::two_bounds, (*end)->share, term->share})) / (*end)->share;
    open_ends.erase(end);
  }
  return share;
}

double Estimator::table_share(TableFacts& table, const Terms& terms) {
  std::vector<int> equated;
  Terms tried;
  Terms rest;
  double least = 1;
  for (const Term* term : terms) {
    if ((term->equated[0].table == nullptr) != (term->equated[1].table == nullptr))
      equated.push_back(std::max(term->equated[0].number, term->equated[1].number));
    (term->can_be_tried ? tried : rest).push_back(term);
    least = std::min(least, term->share);
  }
  if (table.is_key(equated)) {
    table.is_pinned = true;
    return std::min(least, 1 / table.rows());
  }
  const double separate = separate_share(table, terms);
  if (terms.size() == 1) return separate;
  const double share = std::min(least, separate * key_correction(table, std::move(equated)));

  // Only a trial shows whether these very values go together, and only if the sample has enough of each.
  const auto rows = static_cast<double>(std::min(table.sample().rows().size(), Trial::most_rows));
  const auto is_common = [&](const Term* term) { return term->share * rows >= storage::fewest_telling_rows; };
  const bool is_one_range =
      tried.size() == 2 && tried[0]->test && tried[1]->test && both_ends(*tried[0]->test, *tried[1]->test);
  if (tried.size() < 2 || is_one_range || !std::ranges::all_of(tried, is_common) || !take_trial()) return share;
  ExprList conjuncts(tried.size());
  std::ranges::transform(tried, conjuncts.begin(), &Term::expr);
  const auto outcome = Trial(table.registers(), table.sample(), parameters(), context_).count(conjuncts);
  if (!outcome) return share;
  const double together = outcome->share() * separate_share(table, rest);
  const bool is_telling = outcome->passed >= storage::fewest_telling_rows || table.sample().is_whole_table();
  return is_telling ? std::min(least, together) : std::min(share, 2 * together);
}

/// For the terms that are not about one table.
double Estimator::join_share(const Terms& terms) {
  /// Equalities between the same two tables.
  struct Key {
    std::array<std::vector<int>, 2> columns;
    double product = 1;
    double least = 1;
  };
  std::map<std::array<Slot, 2>, Key> keys;
  double share = 1;
  SlotList bounded;
  for (const Term* term : terms) {
    std::array<Column, 2> sides = term->equated;
    if (sides[0].table != nullptr || sides[1].table != nullptr) {
      const auto first_of = [](const Column& side) {
        return side.table != nullptr ? side.table->registers().first : -1;
      };
      std::ranges::sort(sides, {}, first_of);
      Key& key = keys[{first_of(sides[0]), first_of(sides[1])}];
      for (std::size_t side = 0; side < sides.size(); ++side) key.columns[side].push_back(sides[side].number);
      key.product = std::max(1e-30, key.product * term->share);
      key.least = std::min(key.least, term->share);
      continue;
    }
    const bool closes_range = term->bounded >= 0 && std::erase(bounded, term->bounded) > 0;
    if (term->bounded >= 0 && !closes_range) bounded.push_back(term->bounded);
    share = std::max(1e-30, share * (closes_range ? guess::two_bounds / guess::one_bound : term->share));
  }
  for (auto& [firsts, key] : keys) {
    double most = 0;
    for (std::size_t side = 0; side < firsts.size() && key.columns[side].size() > 1; ++side) {
      if (firsts[side] < 0) continue;
      eval::sort_and_merge(key.columns[side]);
      if (const auto together = tables_.at(firsts[side]).spread(key.columns[side]))
        most = std::max(most, together->distinct);
    }
    share = std::max(1e-30, share * (most > 0 ? std::max(key.product, std::min(key.least, 1 / most)) : key.product));
  }
  return share;
}

}  // namespace pgwisp::plan
