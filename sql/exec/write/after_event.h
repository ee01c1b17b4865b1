#pragma once

#include "catalog/objects/trigger.h"
#include "storage/row.h"
#include "types/oid.h"

namespace pgwisp {

/// A constraint to enforce for one written row, or a trigger to fire. It names things by OID and id, since it may
/// outlive its plan; the versions are this transaction's own work, and so are not freed before it ends.
struct AfterEvent {
  enum class Kind : std::uint8_t {
    /// `row` was written to the referencing table.
    check_reference,
    /// `row` was deleted from the referenced table, or replaced by `new_row`.
    referenced_row_changed,
    /// An update of the referenced table took `row` from the partition `written_table` to `new_table`.
    referenced_row_moved,
    /// `row` may share its key with another, or conflict with one under an exclusion constraint.
    check_unique,
    /// `row` is OLD and `new_row` is NEW, where the operation has them.
    row_trigger,
    /// `row` is the number of the ending that queued it: see `TableChanges::endings`.
    statement_trigger,
    /// It has been run, or deferred.
    done,
  };
  static constexpr std::uint32_t no_changes = UINT32_MAX;

  Kind kind = Kind::check_reference;
  bool deferrable = false;
  bool initially_deferred = false;
  catalog::TriggerEvent operation = catalog::TriggerEvent::insert;
  /// The table that was written, the one that has the constraint, and the constraint.
  Oid written_table = oid::none;
  Oid table = oid::none;
  Oid constraint = oid::none;
  /// Whom a trigger runs as; none for whoever is the user by then.
  Oid role = oid::none;
  storage::RowId row = storage::no_row;
  storage::RowId new_row = storage::no_row;
  union {
    Oid trigger = oid::none;
    Oid new_table;
  };
  /// The place of the `TableChanges` that it belongs to, which last as long as its statement.
  std::uint32_t changes = no_changes;
};

}  // namespace pgwisp
