#pragma once

#include <optional>

#include "catalog/bound/query.h"
#include "sql/plan/nodes/columns.h"

/// The nodes that filter, compute, join, group and order the rows of their inputs.
namespace pgwisp::plan {

/// A left join keeps the outer rows that have no match, a right join the inner ones. A semi-join gives an
/// outer row once if it has a match, and an anti-join if it has none.
enum class JoinType : std::uint8_t { inner, left, right, full, semi, anti };

struct JoinKeys {
  bound::ExprList outer;
  bound::ExprList inner;
  /// The type and collation by which each pair is compared.
  std::vector<bound::ValueType> types;
};

/// A call of an aggregate or a window function, and the register for its result.
struct GroupCall {
  Slot slot = 0;
  Oid function = oid::none;
  Oid result_type = oid::none;
  Oid collation = oid::none;
  /// Of an ordered-set aggregate: read once for each group, when its keys are in their registers.
  bound::ExprList direct_arguments;
  bound::ExprList arguments;
  std::vector<bound::SortKey> order;
  bound::ExprPtr filter;
  bool distinct = false;
  bool variadic_array = false;
};

struct Grouping {
  /// GROUPING(...): a register with one bit for each of these keys, set if the row's set leaves it out.
  struct Mask {
    Slot slot;
    std::vector<int> keys;
  };

  std::vector<Computed> keys;
  /// Indexes into `keys`. A plain GROUP BY has one set of them all.
  std::vector<std::vector<int>> sets;
  /// Values that the keys determine, taken from each group's first row.
  std::vector<Computed> dependents;
  std::vector<GroupCall> aggregates;
  std::vector<Mask> masks;
};

struct LimitClause {
  /// Either may be null.
  bound::ExprPtr offset;
  bound::ExprPtr count;
  /// WITH TIES: the keys in which further rows must equal the last.
  bound::ExprList tie_keys;
  /// A register for the number of rows that are wanted of the input, or NULL; -1 if nothing reads it.
  Slot wanted_rows = -1;
};
namespace node {

struct Filter {
  bound::ExprList conjuncts;
};

/// Tests conjuncts that read nothing of the input once at each start, and leaves the input alone if they fail.
struct Gate {
  bound::ExprList conjuncts;
};

/// Computes those of the values that are read, and all if it `keeps_unread`.
struct Project {
  std::vector<Computed> values;
  bool keeps_unread = false;
};

/// The rows of each input in turn. All of them set the same registers.
struct Append {};

/// The same for inputs that each come in the order of the keys, which are among `columns`: it keeps that order.
struct MergeAppend {
  Columns columns;
  std::vector<bound::SortKey> keys;
};

struct Limit {
  LimitClause clause;
};

/// The first row with each value of the keys.
struct Distinct {
  bound::ExprList keys;
  /// Rows with equal keys come together, so only the last keys are kept.
  bool is_sorted = false;
};

/// Gives rows as PostgreSQL reads them from a hash table on the keys that it has made for so many groups.
struct BucketOrder {
  bound::ExprList keys;
  double presumed_groups = 1;
};

/// For `pgwisp.row_order`: reverses or shuffles each run of rows that agree in the keys, of which there may be none.
struct Disturb {
  std::vector<bound::SortKey> keys;
  bool shuffles = false;
  /// Sets a shuffle apart from the others of the statement.
  std::uint64_t salt = 0;
};

/// Starts the second input again for each row of the first, whose registers it may read. Not for right or full joins.
struct NestedLoop {
  JoinType type = JoinType::inner;
};

/// Keeps the second input's rows by their keys, of which there may be none, and looks each row of the first up.
struct HashJoin {
  JoinType type = JoinType::inner;
  JoinKeys keys;
  bound::ExprList conjuncts;
  /// Those of the conjuncts' registers that the second input sets. If they are known, what is computed from one input
  /// alone is computed once for each of its rows.
  std::optional<SlotList> inner_reads;
  /// If not 0, rows come as from a hash table of PostgreSQL's with so many buckets: the last match first, and the
  /// second input's unmatched rows by their buckets.
  int buckets = 0;
};

/// Groups by hashing, and gives each set's groups in order of first appearance.
struct Aggregate {
  Grouping grouping;
  /// It has one set of all the keys, and rows with equal keys come together: each group is given as soon as it ends.
  bool is_sorted = false;
};

/// With a `wanted_rows` register (see `LimitClause`), only that many rows are kept while sorting.
struct Sort {
  std::vector<bound::SortKey> keys;
  Slot wanted_rows = -1;
  /// The input is in the order of this many keys already, so each run of rows that agree in them is sorted by itself.
  std::size_t presorted_keys = 0;
  /// Ties stay in order of arrival, rather than fall as in PostgreSQL.
  bool is_stable = false;
};

/// Sorts its input by the window's keys, and computes each call for each row.
struct Window {
  bound::Window window;
  std::vector<GroupCall> calls;
  /// The input has that order already, and is read little further than the calls look.
  bool is_presorted = false;
};

/// INTERSECT or EXCEPT of two inputs that both set `columns`, as the result does.
struct SetDifference {
  Columns columns;
  bool is_intersect = false;
  bool all = false;
};

/// The rows of the first input, and then of the second for as long as it makes new ones of those of the round before.
/// The register `round` changes with those, so that whatever was computed from them is computed again.
struct RecursiveUnion {
  Columns columns;
  bool all = false;
  Slot round = 0;
};

/// The last round's rows of the recursive union that has this register.
struct WorkTableScan {
  Columns columns;
  Slot round = 0;
};

}  // namespace node
}  // namespace pgwisp::plan
