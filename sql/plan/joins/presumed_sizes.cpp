#include <algorithm>

#include "catalog/objects/relation.h"
#include "sql/plan/estimates.h"
#include "sql/plan/joins/presumed_pricing.h"

// How many rows PostgreSQL expects of a join when it has no statistics.
namespace pgwisp::plan::joins {

double PresumedPricing::distinct_values(const End& end) const {
  if (end.item < 0) return presumed::usual_distinct_values;
  if (const std::optional<presumed::Table>& table = tables_[end.item]) return table->distinct_values(end.column);
  return std::min(rows_[end.item], presumed::usual_distinct_values);
}

bool PresumedPricing::guesses_distinct_values(const End& end) const {
  if (end.item < 0) return true;
  if (const std::optional<presumed::Table>& table = tables_[end.item])
    return table->guesses_distinct_values(end.column);
  return rows_[end.item] >= presumed::usual_distinct_values;
}

bool PresumedPricing::refers_to(const End& from, const End& to) const {
  if (from.column == 0 || to.column == 0) return false;
  const Oid referenced = graph_.item(to.item).table()->relation->oid;
  return std::ranges::any_of(
      graph_.item(from.item).table()->relation->constraints, [&](const catalog::Constraint& key) {
        return key.kind == catalog::ConstraintKind::foreign_key && key.enforced && key.references.table == referenced &&
               key.columns.size() == 1 && key.columns[0] == from.column && key.references.columns[0] == to.column;
      });
}

double PresumedPricing::plain_share(const Test& test) const {
  if (test.is_key()) return 1 / std::max(distinct_values(*test.left), distinct_values(*test.right));
  const Link& link = *test.link;
  if (const int item = link.items.sole(); item >= 0 && tables_[item]) return tables_[item]->share_of(*link.expr);
  return std::min(1.0, selectivity({&link.expr, 1}, graph_.planner()) / selectivity(link.implied, graph_.planner()));
}

// In a class, a foreign key between any two of its ends counts.
const End* PresumedPricing::referenced_end(const Test& test, const Subset& left, const Subset& right) const {
  if (!test.is_key()) return nullptr;
  for (const End& from : test.link->ends) {
    for (const End& to : test.link->ends) {
      if (refers_to(from, to) && right.items.has(from.item) != right.items.has(to.item) &&
          left.items.has(from.item) != left.items.has(to.item))
        return &to;
    }
  }
  return nullptr;
}

double PresumedPricing::inner_share(const std::vector<Test>& tests, const Subset& left, const Subset& right) const {
  double share = 1;
  for (const Test& test : tests) {
    const End* referenced = referenced_end(test, left, right);
    share *= referenced != nullptr ? 1 / tables_[referenced->item]->all_rows() : plain_share(test);
  }
  return share;
}

double PresumedPricing::semi_share(const std::vector<Test>& condition, const Subset& right, bool heeds_keys) const {
  double share = 1;
  for (const Test& test : condition) {
    if (!test.is_key()) {
      share *= plain_share(test);
    } else if (heeds_keys && refers_to(*test.left, *test.right)) {
      share *= right.rows / tables_[test.right->item]->all_rows();
    } else {
      const double values = distinct_values(*test.right);
      const bool is_known =
          !guesses_distinct_values(*test.left) && (!guesses_distinct_values(*test.right) || values >= right.rows);
      const double matched = is_known ? std::min(1.0, std::min(values, right.rows) / distinct_values(*test.left)) : 0.5;
      share *= std::min(matched, right.rows * plain_share(test));
    }
  }
  return share;
}

double PresumedPricing::rows_of(const Subset& left, const Subset& right, const Pairing& pairing) const {
  double rows = left.rows;
  if (pairing.type == JoinType::semi || pairing.type == JoinType::anti) {
    const double matched = semi_share(pairing.condition, right, true);
    rows *= pairing.type == JoinType::semi ? matched : 1 - matched;
  } else {
    rows *=
        std::max(pairing.type == JoinType::left ? 1.0 : 0.0, right.rows * inner_share(pairing.condition, left, right));
  }
  return presumed::whole_rows(rows * inner_share(pairing.filters, left, right));
}

double PresumedPricing::bucket_share(const End& key) const {
  if (guesses_distinct_values(key)) return 0.1;
  const std::optional<presumed::Table>& table = tables_[key.item];
  return 1 / presumed::whole_rows(distinct_values(key) * (table ? table->rows() / table->all_rows() : 1));
}

}  // namespace pgwisp::plan::joins
