#pragma once

#include <deque>

#include "sql/plan/joins/candidates.h"

namespace pgwisp::plan::joins {

/// Looks for orders in which to join all the items. The subsets that it gives last as long as it does.
class Search {
 public:
  Search(const Graph& graph, Pricing& pricing);

  const Subset& scans_of(int item) const { return subsets_[item]; }
  /// Begins with an inner item that is not lateral, and keeps joining the item that leaves least to do. A row that is
  /// left counts for `row_cost`.
  const Subset& greedily_from(int first, double row_cost);
  /// Tries every tree of joins that has no needless cross product, in time that triples with each item. Null if there
  /// is no such tree.
  const Subset* exhaustively();

 private:
  void join(Subset& joined, const Subset& left, const Subset& right);
  bool gives_single_row(const Subset& left, const Subset& right) const;

  const Graph& graph_;
  Pricing& pricing_;
  /// First those of single items.
  std::deque<Subset> subsets_;
  Pairing pairing_;
};

}  // namespace pgwisp::plan::joins
