#pragma once

#include <limits>

#include "sql/plan/joins/graph.h"

namespace pgwisp::plan::joins {

struct Subset;

/// The order of some rows: ascending by the register with this number, or one of these two.
using Order = int;
inline constexpr Order no_order = -1;
inline constexpr Order wanted_order = std::numeric_limits<Order>::max();

/// One way to produce the rows of a subset. It becomes a path only if it is chosen.
struct Candidate {
  enum Method : std::uint8_t {
    scan,
    ordered_scan,
    /// The inner side is one item, and is searched for each outer row.
    loop,
    /// The inner side is kept by its keys, and its matches come as they arrived.
    hash,
    /// The same, but they come as from PostgreSQL's hash table.
    bucket_hash,
    /// The same, but in the order of the keys, as from PostgreSQL's merge join.
    merge,
  };
  struct Input {
    const Subset* subset = nullptr;
    const Candidate* candidate = nullptr;
    /// It is the side of a semi-join, and is made distinct on its keys, by sorting if it `is_sorted`.
    bool is_distinct = false;
    /// It is sorted by its keys first.
    bool is_sorted = false;
    /// If not 0, its distinct rows come as from a HashAggregate that expects so many.
    double presumed_groups = 0;
  };

  Method method = scan;
  Input outer;
  Input inner;
  /// The outer input is the right side of the pairing.
  bool is_reversed = false;
  double startup_cost = 0;
  double cost = 0;
  Order order = no_order;
  /// Of an ordered scan: its ascending key, or null for the wanted keys.
  const End* key = nullptr;
};

/// Some joined items, and the ways to produce their rows that none other beats in cost, start and order together.
/// Once it is part of a larger one, it must neither change nor move.
struct Subset : Side {
  /// An early start counts only if it `weighs_startup`, or between candidates of nearly the same cost.
  void offer(const Candidate& candidate, bool weighs_startup);
  const Candidate& cheapest() const;

  /// Its item, if it has only one; or -1.
  int item = -1;
  /// 0 until it is estimated.
  double rows = 0;
  /// Unique keys allow it no second row.
  bool is_single_row = false;
  std::vector<Candidate> candidates;
};

/// Estimates the sizes of subsets, and offers each the ways to produce it.
class Pricing {
 public:
  virtual ~Pricing() = default;

  virtual void offer_scans(Subset& item) = 0;
  /// With either side as the outer one.
  virtual void offer_joins(Subset& joined, const Subset& left, const Subset& right, const Pairing& pairing) = 0;
  /// The best of those for all the items. It is in the wanted order just if its order is `wanted_order`.
  virtual Candidate choose(const Subset& all) = 0;
  /// The path of a chosen join.
  virtual Path path_of(NodePtr root, const Subset& joined, const Candidate& join, const Path& outer,
                       const Path& inner) = 0;
};

}  // namespace pgwisp::plan::joins
