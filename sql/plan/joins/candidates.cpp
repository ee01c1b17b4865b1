#include "sql/plan/joins/candidates.h"

#include <algorithm>

namespace pgwisp::plan::joins {
namespace {

/// Costs that differ by less than this factor count as the same, and those within the second as exactly so.
constexpr double near_factor = 1.01;
constexpr double exact_factor = 1.0000000001;

/// Negative if the first is better, positive if the second is, and 0 if neither; nothing if each is in some way.
using Verdict = std::optional<int>;

Verdict compare_costs(const Candidate& first, const Candidate& second, double factor, bool weighs_startup) {
  const auto compare = [&](double one, double other) {
    return one > other * factor ? 1 : other > one * factor ? -1 : 0;
  };
  const int total = compare(first.cost, second.cost);
  const int startup = compare(first.startup_cost, second.startup_cost);
  if (weighs_startup && total * startup < 0) return std::nullopt;
  return total != 0 ? total : startup;
}

/// Of a later candidate against an earlier one, which wins a tie.
Verdict compare_candidates(const Candidate& later, const Candidate& earlier, bool weighs_startup) {
  if (later.order != earlier.order && later.order != no_order && earlier.order != no_order) return std::nullopt;
  const int order = later.order == earlier.order ? 0 : later.order == no_order ? 1 : -1;
  const Verdict cost = compare_costs(later, earlier, near_factor, weighs_startup);
  if (!cost || *cost * order < 0) return std::nullopt;
  if (*cost != 0 || order != 0) return *cost + order;
  return compare_costs(later, earlier, exact_factor, weighs_startup).value_or(1) < 0 ? -1 : 1;
}

}  // namespace

void Subset::offer(const Candidate& candidate, bool weighs_startup) {
  for (auto earlier = candidates.begin(); earlier != candidates.end();) {
    const int verdict = compare_candidates(candidate, *earlier, weighs_startup).value_or(0);
    if (verdict > 0) return;
    earlier = verdict < 0 ? candidates.erase(earlier) : earlier + 1;
  }
  candidates.push_back(candidate);
}

const Candidate& Subset::cheapest() const { return *std::ranges::min_element(candidates, {}, &Candidate::cost); }

}  // namespace pgwisp::plan::joins
