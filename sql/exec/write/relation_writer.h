#pragma once

#include "base/arena.h"
#include "catalog/objects/trigger.h"
#include "catalog/store_set.h"
#include "sql/exec/write/table_writer.h"

namespace pgwisp {

class StatementContext;
class StatementTriggers;
struct RelationWritePlan;

/// For a statement that may do these things to the relation, and whose updates assign these columns. The plan is
/// immutable, and points into the catalog that it was made from.
std::shared_ptr<const RelationWritePlan> plan_relation_writes(catalog::StoreSet stores,
                                                              std::span<const catalog::TriggerEvent> events,
                                                              std::span<const int> assigned_columns,
                                                              StatementContext& context);

/// The one way in which statements write rows, whether to a table, to several, to a view or to a virtual table. The
/// relation must be locked. Use it between `AfterQueue::begin_statement` and `finish_statement`. What it makes lives in
/// `arena`.
class RelationWriter {
 public:
  RelationWriter(const RelationWritePlan& plan, StatementContext& context, Arena& arena, RowGuard* guard = nullptr);

  /// Call before the first row and after the last, even if there are none, for the statement triggers. The pair may be
  /// repeated.
  void begin();
  void end();
  /// False only if no write can run a user's code.
  bool has_triggers() const;

  /// As those of `TableWriter`.
  storage::Row insert(std::span<Datum> values) { return rows_.insert(values); }
  storage::WriteResult update(const storage::Row& old, std::span<Datum> values) { return rows_.update(old, values); }
  storage::WriteResult remove(const storage::Row& old) { return rows_.remove(old); }
  /// If the statement may update too, the row in the way is locked for that.
  UpsertResult insert_unless_conflict(std::span<Datum> values, std::span<const Oid> arbiters);

 private:
  const RelationWritePlan& plan_;
  /// Null if the relation has none that apply.
  StatementTriggers* triggers_;
  TableWriter& rows_;
};

}  // namespace pgwisp
