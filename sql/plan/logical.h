#pragma once

#include <limits>
#include <optional>
#include <variant>

#include "sql/plan/nodes/node.h"

/// A query between binding and planning: views are expanded, simple subqueries are merged into their
/// parents, and every expression reads registers. Nothing here says yet how rows are found or joined.
namespace pgwisp::plan {

using bound::ExprList;
using bound::ExprPtr;

struct Block;
struct JoinGroup;
using BlockPtr = std::shared_ptr<const Block>;
using JoinGroupPtr = std::shared_ptr<const JoinGroup>;

/// A way to produce some rows. Costs are in rows of a table scan.
struct Path {
  NodePtr root;
  double rows = 1;
  double cost = 0;
  /// The part of the cost that is paid before the first row.
  double startup_cost = 0;
  /// It gives the order that was asked for.
  bool is_ordered = false;
  /// What PostgreSQL would expect of the same rows, if the tables are small; otherwise 0.
  double presumed_rows = 0;
  double presumed_cost = 0;
};

/// A query's outputs, put in registers.
struct BlockSource {
  BlockPtr block;
  Columns columns;
};

/// Both sides have `columns`.
struct SetOperationSource {
  bound::SetOperation::Kind kind;
  bool all;
  BlockPtr left;
  BlockPtr right;
  Columns columns;
};

struct FullJoinSource {
  JoinGroupPtr left;
  JoinGroupPtr right;
  ExprList conjuncts;
  /// The registers of the right side begin here.
  Slot right_first;
};

/// One thing to join. A `Path` is a source that leaves nothing to choose.
struct JoinItem {
  std::variant<TableRegisters, BlockSource, SetOperationSource, FullJoinSource, JoinGroupPtr, Path> source;
  /// Inner, left, semi or anti. All but an inner item come after the items that their `condition` reads.
  JoinType type = JoinType::inner;
  ExprList condition;
  /// It sets only registers in this range.
  Slot first = 0;
  Slot end = 0;
  /// The registers from outside that it reads, other than in `condition`.
  SlotList lateral;
  /// It is a security barrier: conditions from outside get in only if they are leakproof. A table with security levels
  /// is a group of this kind for each, with the lowest innermost.
  bool is_barrier = false;
};

/// Items that may be joined in any order that their conditions allow.
struct JoinGroup {
  std::vector<JoinItem> items;
  ExprList conjuncts;
  /// Registers below this belong to outer queries.
  Slot first_own_register = 0;
};

/// Set-returning calls outside FROM. Each level may read the results of those before it.
using SetLevels = std::vector<std::vector<SetItem>>;

struct WindowStage {
  bound::Window window;
  std::vector<GroupCall> calls;
};

/// One query level. Its parts apply in the order in which they are listed.
struct Block {
  JoinGroup from;
  SetLevels sets_before_grouping;
  std::optional<Grouping> grouping;
  ExprList having;
  SetLevels sets_before_windows;
  std::vector<WindowStage> windows;
  std::optional<Modification> modification;
  SetLevels sets;
  /// Outputs that are also keys of the next three, and volatile ones.
  std::vector<Computed> shared_outputs;
  std::optional<ExprList> distinct;
  std::vector<bound::SortKey> order_by;
  /// If not, those are only the keys of DISTINCT ON.
  bool has_written_order = false;
  ExprList distinct_on;
  std::vector<LockedTable> locks;
  std::vector<Computed> volatile_outputs;
  LimitClause limit;
  ExprList outputs;

  bool has_limit() const { return limit.count != nullptr || limit.offset != nullptr; }
  /// Whether each row of `from`, or each group, gives its row of outputs whatever the other rows are.
  bool keeps_rows_apart() const {
    return !has_limit() && windows.empty() && sets.empty() && sets_before_windows.empty() && distinct_on.empty() &&
           shared_outputs.empty() && volatile_outputs.empty() && !modification;
  }
  /// Whether it is nothing but a FROM, a WHERE and outputs.
  bool is_simple() const { return keeps_rows_apart() && !grouping && !distinct && order_by.empty() && locks.empty(); }
};

}  // namespace pgwisp::plan
