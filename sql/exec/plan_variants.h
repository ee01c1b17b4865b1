#pragma once

#include "sql/exec/plan.h"
#include "sql/plan/facts/gauges.h"

namespace pgwisp {

/// The other plans of one query, each for the runs whose gauges read alike. Any of them is right for any run.
/// Like the plan that has them, they are used by one thread, and serve its sessions in any databases.
class PlanVariants {
 public:
  PlanVariants(const bound::Query& query, std::shared_ptr<const plan::Gauges> gauges)
      : query_(std::make_shared<const bound::Query>(query)), gauges_(std::move(gauges)), assumed_(gauges_->assumed()) {}

  /// Null if the first plan will do. A variant is made when it is first wanted, and lasts as long as this object.
  const Plan* choose(std::span<const Datum> parameters, StatementContext& context, Arena& arena);

 private:
  struct Variant {
    plan::Gauges::Reading reading;
    std::unique_ptr<const Plan> plan;
  };

  const Plan* nearest(const plan::Gauges::Reading& reading) const;

  bound::QueryPtr query_;
  std::shared_ptr<const plan::Gauges> gauges_;
  plan::Gauges::Reading assumed_;
  std::vector<Variant> variants_;
};

}  // namespace pgwisp
