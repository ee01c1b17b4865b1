#pragma once

#include <unordered_map>

#include "sql/plan/joins/candidates.h"

namespace pgwisp::plan::joins {

/// Prices joins by what they are expected to cost here, in rows of a table scan.
class EstimatedPricing final : public Pricing {
 public:
  EstimatedPricing(Graph& graph, const WantedOrder& wanted);

  void offer_scans(Subset& item) override;
  void offer_joins(Subset& joined, const Subset& left, const Subset& right, const Pairing& pairing) override;
  Candidate choose(const Subset& all) override;
  Path path_of(NodePtr root, const Subset& joined, const Candidate& join, const Path& outer,
               const Path& inner) override;

  /// Of the rows that are wanted, sorted if they must be.
  double final_cost(const Subset& all, const Candidate& candidate) const;

 private:
  struct Join;

  double share_of(const Test& test);
  double share_of_keys(const Subset& left, const Subset& right, const std::vector<Test>& condition);
  double distinct_rows(const Subset& side, const std::vector<Test>& condition) const;
  void offer_hashes(const Join& join);
  void offer_loops(const Join& join);
  void offer(const Join& join, Candidate::Method method, double added_startup_cost, double added_cost);

  Graph& graph_;
  Planner& planner_;
  const WantedOrder& wanted_;
  int item_to_order_;
  std::unordered_map<const bound::Expr*, double> shares_;
};

}  // namespace pgwisp::plan::joins
