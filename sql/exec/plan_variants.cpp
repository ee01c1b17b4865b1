#include "sql/exec/plan_variants.h"

#include <algorithm>
#include <cstdlib>

#include "sql/exec/plan_body.h"

namespace pgwisp {
namespace {

constexpr std::size_t most_variants = 12;

int distance_between(const plan::Gauges::Reading& left, const plan::Gauges::Reading& right) {
  int sum = 0;
  for (std::size_t gauge = 0; gauge < left.size(); ++gauge) sum += std::abs(left[gauge] - right[gauge]);
  return sum;
}

}  // namespace

const Plan* PlanVariants::nearest(const plan::Gauges::Reading& reading) const {
  const auto distance = [&](const Variant& variant) { return distance_between(variant.reading, reading); };
  const Variant& best = *std::ranges::min_element(variants_, {}, distance);
  return distance(best) < distance_between(assumed_, reading) ? best.plan.get() : nullptr;
}

const Plan* PlanVariants::choose(std::span<const Datum> parameters, StatementContext& context, Arena& arena) {
  const std::optional<plan::Gauges::Reading> reading = gauges_->read(parameters, context, arena);
  if (!reading || *reading == assumed_) return nullptr;
  const auto found = std::ranges::find(variants_, *reading, &Variant::reading);
  if (found != variants_.end()) return found->plan.get();
  if (variants_.size() >= most_variants) return nearest(*reading);
  plan::QueryPlan chosen =
      plan::choose_plan(*query_, context, {}, plan::LikelyValues{parameters, gauges_->has_trials()});
  chosen.awaits_values = false;
  auto made = std::make_unique<const Plan>(runnable_plan(*query_, std::move(chosen), context));
  return variants_.emplace_back(Variant{*reading, std::move(made)}).plan.get();
}

}  // namespace pgwisp
