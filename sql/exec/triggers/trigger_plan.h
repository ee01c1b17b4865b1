#pragma once

#include "catalog/objects/relation.h"
#include "sql/exec/row_function.h"

namespace pgwisp {

/// Which of a relation's triggers a statement may fire. It is immutable, and points into the catalog that it was
/// made from.
struct TriggerPlan {
  struct Entry {
    const catalog::Trigger* trigger = nullptr;
    /// Counts the plan's entries from 0.
    std::size_t number = 0;
    /// WHEN, or null. It reads one row, which has all of OLD and then all of NEW: see `condition_width`.
    std::shared_ptr<const RowFunction> condition;
    bool reads_system_columns = false;
    /// Its name puts it before the triggers that stand for foreign keys.
    bool precedes_keys = false;
    bool deferrable = false;
    bool initially_deferred = false;
  };
  /// Each list is in the order of firing.
  struct Operation {
    catalog::TriggerEvent event = catalog::TriggerEvent::insert;
    std::vector<Entry> before_statement;
    /// On a view, the INSTEAD OF triggers.
    std::vector<Entry> before_row;
    std::vector<Entry> after_row;
    std::vector<Entry> after_statement;
    /// Some trigger has a transition table of them.
    bool keeps_old_rows = false;
    bool keeps_new_rows = false;
    /// There are statement triggers, if only on other columns. They get one chance between a statement and its
    /// foreign keys' actions, and this operation uses it up.
    bool has_statement_triggers = false;
  };

  static constexpr int system_column_count = 6;
  /// The values that a condition has for each of its two rows: the columns, then system columns -1, -2 and so on.
  std::size_t condition_width() const { return relation->columns.size() + system_column_count; }

  const catalog::Relation* relation = nullptr;
  /// Those that have triggers, in the order in which their BEFORE STATEMENT triggers fire.
  std::vector<Operation> operations;
  std::size_t entry_count = 0;
  /// What UPDATE OF is matched against.
  std::vector<int> updated_columns;
  /// A trigger sees NULL in these, whatever an earlier one has put there.
  std::vector<int> virtual_columns;
};

/// A statement fires only the row triggers of the tables under the one that it names.
enum class TriggerLevels : bool { rows, all };

/// For a statement that may do these things, and whose updates assign these columns. Null if no trigger applies.
std::shared_ptr<const TriggerPlan> plan_triggers(const catalog::Relation& relation,
                                                 std::span<const catalog::TriggerEvent> events,
                                                 std::span<const int> assigned_columns, StatementContext& context,
                                                 TriggerLevels levels = TriggerLevels::all);

}  // namespace pgwisp
