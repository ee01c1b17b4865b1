#include "sql/exec/triggers/triggered_writer.h"

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/triggers/statement_triggers.h"
#include "sql/exec/write/store_writer.h"
#include "sql/exec/write/violations.h"
#include "storage/snapshot.h"
#include "storage/table.h"

namespace pgwisp {
namespace {

using catalog::TriggerEvent;
using storage::Outcome;
using storage::Row;
using storage::RowId;
using storage::RowLockMode;
using storage::WriteResult;

class TriggeredWriter final : public TableWriter {
 public:
  TriggeredWriter(const WritePlan& plan, StatementTriggers& triggers, StatementContext& context, Arena& arena,
                  PartitionGuard* guard, RowGuard* row_guard)
      : plan_(plan),
        triggers_(triggers),
        context_(context),
        writer_(start_store_writer(plan, context, arena, guard, row_guard)),
        store_(context.catalog().table_store(plan.table->store)),
        update_lock_(update_lock_mode(plan, triggers.plan().updated_columns)) {
    triggers.guard = guard;
  }

  Row insert(std::span<Datum> values) override {
    if (!triggers_.before_row(TriggerEvent::insert, {}, values)) return {};
    const std::size_t position = triggers_.queue_position();
    const Row row = writer_.insert(values);
    triggers_.after_row(TriggerEvent::insert, {}, row, position);
    return row;
  }

  WriteResult update(const Row& old, std::span<Datum> values) override {
    if (triggers_.has_before_row(TriggerEvent::update)) {
      const WriteResult locked = lock(old.id, update_lock_);
      if (locked.outcome != Outcome::done) return locked;
      for (const int column : plan_.generated_columns) values[column - 1] = Datum::null();
      if (!triggers_.before_row(TriggerEvent::update, locked.row, values)) return {};
    }
    const std::size_t position = triggers_.queue_position();
    const WriteResult result = writer_.update(old, values);
    // A row that has moved to another partition was deleted and inserted instead.
    if (result.outcome == Outcome::done && result.row.store == old.store)
      triggers_.after_row(TriggerEvent::update, old, result.row, position);
    return result;
  }

  WriteResult remove(const Row& old) override {
    if (triggers_.has_before_row(TriggerEvent::delete_rows)) {
      const WriteResult locked = lock(old.id, RowLockMode::update);
      if (locked.outcome != Outcome::done) return locked;
      if (!triggers_.before_row(TriggerEvent::delete_rows, locked.row, {})) return {};
    }
    const std::size_t position = triggers_.queue_position();
    const WriteResult result = writer_.remove(old);
    if (result.outcome == Outcome::done) triggers_.after_row(TriggerEvent::delete_rows, result.row, {}, position);
    return result;
  }

  UpsertResult insert_unless_conflict(std::span<Datum> values, std::span<const Oid> arbiters,
                                      std::optional<RowLockMode> mode) override {
    if (!triggers_.before_row(TriggerEvent::insert, {}, values)) return {.inserted = true};
    const std::size_t position = triggers_.queue_position();
    const UpsertResult result = writer_.insert_unless_conflict(values, arbiters, mode);
    if (result.inserted) triggers_.after_row(TriggerEvent::insert, {}, result.row, position);
    return result;
  }

 private:
  /// A BEFORE trigger must see the version that is then replaced, and fire only once for it.
  WriteResult lock(RowId id, RowLockMode mode) {
    WriteResult result;
    try {
      result = store_.lock(context_.snapshot(), id, mode);
    } catch (const SqlError& error) {
      // A lock's error does not tell a delete from an update, but that of the write which it stands for does.
      if (error.state() != SqlState::serialization_failure || !is_gone(id)) throw;
      throw SqlError(SqlState::serialization_failure, "could not serialize access due to concurrent delete");
    }
    if (result.outcome == Outcome::changed_by_later_command) throw changed_by_trigger("updated");
    return result;
  }

  bool is_gone(RowId id) const {
    return !store_.fetch_current(storage::Snapshot(context_.transaction(), storage::Snapshot::Kind::latest), id);
  }

  const WritePlan& plan_;
  StatementTriggers& triggers_;
  StatementContext& context_;
  TableWriter& writer_;
  storage::Table& store_;
  const RowLockMode update_lock_;
};

class InsteadWriter final : public TableWriter {
 public:
  explicit InsteadWriter(StatementTriggers* triggers) : triggers_(triggers) {}

  Row insert(std::span<Datum> values) override { return offer(TriggerEvent::insert, {}, values); }
  WriteResult update(const Row& old, std::span<Datum> values) override {
    return {Outcome::done, offer(TriggerEvent::update, old, values)};
  }
  WriteResult remove(const Row& old) override { return {Outcome::done, offer(TriggerEvent::delete_rows, old, {})}; }
  UpsertResult insert_unless_conflict(std::span<Datum> values, std::span<const Oid>,
                                      std::optional<RowLockMode>) override {
    return {true, insert(values)};
  }

 private:
  /// A view's rows have no ids, but one with none would count as refused.
  static constexpr RowId any_id = 1;

  Row offer(TriggerEvent event, const Row& old, std::span<Datum> values) {
    if (triggers_ != nullptr && !triggers_->before_row(event, old, values)) return {};
    if (event == TriggerEvent::delete_rows) return {any_id, old.values, old.width};
    return {any_id, values.data(), static_cast<std::uint16_t>(values.size())};
  }

  StatementTriggers* triggers_;
};

}  // namespace

TableWriter& start_instead_writer(StatementTriggers* triggers, Arena& arena) {
  return *arena.make<InsteadWriter>(triggers);
}

TableWriter& start_triggered_writer(const WritePlan& plan, StatementTriggers* triggers, StatementContext& context,
                                    Arena& arena, PartitionGuard* guard, RowGuard* row_guard) {
  if (triggers == nullptr) return start_store_writer(plan, context, arena, guard, row_guard);
  return *arena.make<TriggeredWriter>(plan, *triggers, context, arena, guard, row_guard);
}

}  // namespace pgwisp
