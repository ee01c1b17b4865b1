#pragma once

#include <optional>
#include <span>

#include "storage/row.h"
#include "types/oid.h"

namespace pgwisp {

struct UpsertResult {
  bool inserted = false;
  /// The new row, or else the one in its way.
  storage::Row row;
};

/// Is shown each new row after its BEFORE triggers and generated columns, and before any constraint. It may raise an
/// error.
class RowGuard {
 public:
  /// The row has the columns of its store, and no id yet.
  virtual void admit(const storage::Row& row) = 0;

 protected:
  ~RowGuard() = default;
};

/// Takes the rows that a statement writes to a relation: see `RelationWriter`, which chooses among the kinds. It writes
/// as the command of the context's snapshot.
///
/// `values` has one element for each column, dropped ones too, and the writer may change them. An `old` row is one that
/// the snapshot saw, or that an earlier call gave back. A row that is given back has the columns of its own store.
/// Where a trigger refuses a row, the write is `done` or `inserted`, but gives no row.
class TableWriter {
 public:
  virtual storage::Row insert(std::span<Datum> values) = 0;
  /// These two raise 27000 rather than give `changed_by_later_command`.
  virtual storage::WriteResult update(const storage::Row& old, std::span<Datum> values) = 0;
  virtual storage::WriteResult remove(const storage::Row& old) = 0;

  /// INSERT ... ON CONFLICT, with the OIDs of the unique indexes that arbitrate. For DO UPDATE, give the mode
  /// in which to lock the row in the way; an `update` of it is then always `done`. Raises 21000 if this command
  /// wrote that row, and 40001 if the isolation level hides it.
  virtual UpsertResult insert_unless_conflict(std::span<Datum> values, std::span<const Oid> arbiters,
                                              std::optional<storage::RowLockMode> lock) = 0;

 protected:
  ~TableWriter() = default;
};

}  // namespace pgwisp
