#pragma once

#include <optional>

#include "catalog/bound/query.h"
#include "sql/plan/nodes/table_registers.h"

/// The nodes that change or lock rows.
namespace pgwisp::plan {

/// The writes of INSERT, UPDATE, DELETE or MERGE.
struct Modification {
  /// The first one that applies to a row is taken. Only MERGE has more than one, or conditions.
  struct Action {
    bound::Command command = bound::Command::select;
    /// It is for rows that have a target row.
    bool matched = false;
    bound::ExprList conditions;
    std::vector<bound::Assignment> assignments;
    /// It is for the target rows that have no source row.
    bool lacks_source = false;
  };
  /// What RETURNING may ask of a change besides `written`.
  struct Change {
    /// The row as it was, if `has_old`.
    TableRegisters old_row;
    Slot has_old = 0;
    Slot has_new = 0;
    /// The command's name.
    Slot action = 0;
  };
  struct OnConflict {
    /// For a partitioned table, none stands for all that the partition has.
    std::vector<Oid> indexes;
    /// The row that was to be inserted.
    TableRegisters excluded;
    /// None for DO NOTHING. It reads the existing row as `target`.
    std::optional<Action> update;
  };

  bound::Command command = bound::Command::insert;
  TableRegisters target;
  /// Gets the row as it was written or deleted.
  TableRegisters written;
  std::vector<Action> actions;
  std::optional<OnConflict> on_conflict;
  /// What the target row must still satisfy if another transaction has changed it since it was read.
  bound::ExprList recheck;
  /// These read `written`.
  std::vector<bound::Modification::ViewCheck> view_checks;
  /// These read `written` too, or `target` if they are of the old row.
  std::vector<bound::Modification::PolicyCheck> policy_checks;
  /// Where the target is a view: the row that was found there, and what a row of the input satisfies if it has one.
  bound::ExprList view_row;
  bound::ExprList has_view_row;
  /// Of a MERGE that takes target rows with no source row: what a row of the input satisfies if it has a source row,
  /// and the join's condition, which `recheck` then leaves out. The first is empty for any other statement.
  bound::ExprList has_source;
  bound::ExprList join_condition;
  std::optional<Change> change;
};

struct LockedTable {
  TableRegisters table;
  bound::LockStrength strength;
  bound::LockWait wait;
};

/// The right side of a left join, whose registers from `first` up to `end` are NULL unless the condition holds.
struct OptionalMatch {
  bound::ExprList condition;
  Slot first;
  Slot end;
};

namespace node {

/// Writes once for each input row, and gives the rows that it wrote.
struct Modify {
  Modification modification;
};

/// Locks the rows of the tables. A row that another transaction has changed is given in its newest
/// version, less the `matches` that it no longer has, if that still satisfies `recheck`.
struct LockRows {
  std::vector<LockedTable> tables;
  std::vector<OptionalMatch> matches;
  bound::ExprList recheck;
};

}  // namespace node
}  // namespace pgwisp::plan
