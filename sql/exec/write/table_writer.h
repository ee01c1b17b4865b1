#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/arena.h"
#include "storage/row.h"
#include "types/oid.h"

namespace pgwisp {

namespace catalog {
struct Relation;
}
class StatementContext;

/// What writing to one table involves: its generated columns, constraints, indexes and foreign keys. It is
/// immutable, and points into the catalog that it was made from.
struct WritePlan;

std::shared_ptr<const WritePlan> plan_writes(const catalog::Relation& table, StatementContext& context);

/// The lock that an update of these columns needs: `update` if a foreign key could refer to one of them.
storage::RowLockMode update_lock_mode(const WritePlan& plan, std::span<const int> columns);

struct UpsertResult {
  bool inserted = false;
  /// The new row, or else the one in its way.
  storage::Row row;
};

/// The one way in which statements write rows. It writes as the command of `context.snapshot()`, and lives in
/// `arena`. The table must be locked, and the statement must end with `AfterQueue::finish_statement`.
///
/// `values` has one element for each column, dropped ones too, and the writer fills in the generated ones.
/// An id is that of a row which the snapshot saw, or which an earlier call gave back.
class TableWriter {
 public:
  static TableWriter& start(const WritePlan& plan, StatementContext& context, Arena& arena);

  virtual storage::Row insert(std::span<Datum> values) = 0;
  /// These two raise 27000 rather than give `changed_by_later_command`.
  virtual storage::WriteResult update(storage::RowId id, std::span<Datum> values) = 0;
  virtual storage::WriteResult remove(storage::RowId id) = 0;

  /// INSERT ... ON CONFLICT, with the OIDs of the unique indexes that arbitrate. For DO UPDATE, give the mode
  /// in which to lock the row in the way; an `update` of it is then always `done`. Raises 21000 if this command
  /// wrote that row, and 40001 if the isolation level hides it.
  virtual UpsertResult insert_unless_conflict(std::span<Datum> values, std::span<const Oid> arbiters,
                                              std::optional<storage::RowLockMode> lock) = 0;

 protected:
  ~TableWriter() = default;
};

}  // namespace pgwisp
