#pragma once

#include "sql/plan/joins/candidates.h"
#include "sql/plan/presumed/tables.h"

namespace pgwisp::plan::joins {

/// Prices the joins of small tables as PostgreSQL does when they were never analysed, in its units. Any plan is quick
/// on such tables, and the one that wins here gives its rows in PostgreSQL's order.
class PresumedPricing final : public Pricing {
 public:
  /// Whether the graph is one of small tables, and perhaps of other sources that are cheap.
  static bool suits(Graph& graph);

  PresumedPricing(Graph& graph, const WantedOrder& wanted);

  void offer_scans(Subset& item) override;
  void offer_joins(Subset& joined, const Subset& left, const Subset& right, const Pairing& pairing) override;
  Candidate choose(const Subset& all) override;
  Path path_of(NodePtr root, const Subset& joined, const Candidate& join, const Path& outer,
               const Path& inner) override;

 private:
  struct Operand;
  struct Join;

  // presumed_sizes.cpp
  double distinct_values(const End& end) const;
  bool guesses_distinct_values(const End& end) const;
  const End* referenced_end(const Test& test, const Subset& left, const Subset& right) const;
  bool refers_to(const End& from, const End& to) const;
  double plain_share(const Test& test) const;
  double inner_share(const std::vector<Test>& tests, const Subset& left, const Subset& right) const;
  double semi_share(const std::vector<Test>& condition, const Subset& right, bool heeds_keys) const;
  double rows_of(const Subset& left, const Subset& right, const Pairing& pairing) const;
  double bucket_share(const End& key) const;

  // presumed_pricing.cpp
  Order order_of(const End& end) const;
  bool is_useful(Order order, const Subset& subset) const;
  Operand made_distinct(const Subset& side, const std::vector<Test>& condition) const;
  void offer_methods(Subset& joined, const Pairing& pairing, JoinType type, const Operand& outer, const Operand& inner,
                     bool is_reversed);
  void offer_loops(const Join& join, const Candidate& outer);
  void offer_merges(const Join& join, const Candidate& outer);
  void offer_hash(const Join& join, const Candidate& outer);
  void offer(const Join& join, Candidate candidate, const presumed::Cost& cost, bool is_enabled);

  Graph& graph_;
  const WantedOrder& wanted_;
  bool weighs_startup_;
  bool has_only_tables_ = true;
  /// By item.
  std::vector<std::optional<presumed::Table>> tables_;
  std::vector<double> rows_;
  /// The order that is as good as the wanted one.
  Order goal_ = wanted_order;
};

}  // namespace pgwisp::plan::joins
