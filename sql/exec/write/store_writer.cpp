#include "sql/exec/write/store_writer.h"

#include <algorithm>

#include "catalog/activity/relation_counts.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/triggers/statement_triggers.h"
#include "sql/exec/write/after_event.h"
#include "sql/exec/write/after_queue.h"
#include "sql/exec/write/exclusion.h"
#include "sql/exec/write/partition_guard.h"
#include "sql/exec/write/violations.h"
#include "sql/exec/write/write_plan.h"
#include "storage/indexes/ordered_index.h"
#include "storage/table.h"
#include "storage/transaction.h"

namespace pgwisp {
namespace {

using catalog::KeyTrigger;
using catalog::RelationCounts;
using storage::Outcome;
using storage::Row;
using storage::RowId;
using storage::UniqueCheck;
using storage::WriteResult;
using Values = std::span<const Datum>;

bool differ(Values left, Values right, std::span<const int> columns) {
  return std::ranges::any_of(columns, [&](int column) { return !left[column - 1].identical(right[column - 1]); });
}

std::size_t count_nulls(Values row, std::span<const int> columns) {
  return std::ranges::count_if(columns, [&](int column) { return row[column - 1].is_null(); });
}

WriteResult unless_changed_later(WriteResult result, std::string_view verb) {
  if (result.outcome != Outcome::changed_by_later_command) return result;
  throw changed_by_trigger(verb);
}

class StoreWriter final : public TableWriter {
 public:
  StoreWriter(const WritePlan& plan, StatementContext& context, Arena& arena, PartitionGuard* guard,
              RowGuard* row_guard)
      : plan_(plan),
        guard_(guard),
        row_guard_(row_guard),
        table_(*plan.table),
        context_(context),
        arena_(arena),
        store_(context.catalog().table_store(table_.store)),
        tally_(context.catalog().counts().of(table_.oid)),
        checks_(arena.make_array<RowEvaluator*>(plan.checks.size())),
        indexes_(arena.make_array<OpenIndex>(plan.indexes.size())) {
    if (plan.generate != nullptr) generate_ = &RowEvaluator::start(*plan.generate, context, arena);
    for (std::size_t index = 0; index < checks_.size(); ++index) {
      checks_[index] = &RowEvaluator::start(*plan.checks[index].condition, context, arena);
    }
    for (std::size_t index = 0; index < indexes_.size(); ++index) {
      const IndexKeyPlan& keys = plan.indexes[index];
      indexes_[index] = {{keys, context, arena}, &context.catalog().index_store(keys.index->store), keys.is_plain()};
      if (keys.exclusion != nullptr)
        indexes_[index].exclusion = arena.make<ExclusionCheck>(keys, table_, *indexes_[index].store, context, arena);
    }
  }

  Row insert(std::span<Datum> values) override {
    complete(values);
    if (guard_ != nullptr) guard_->require_fit(values);
    const Row row = store_.insert(context_.snapshot(), values);
    tally_.add(RelationCounts::inserted);
    for (const OpenIndex& index : indexes_) enter(index, row, {});
    queue_reference_checks(row, {}, {});
    return row;
  }

  WriteResult update(const Row& old, std::span<Datum> values) override {
    if (guard_ != nullptr && !guard_->admits(values)) return guard_->move(old, values);
    complete(values);
    const Values before = widened(old);
    const WriteResult result =
        store_.update(context_.snapshot(), old.id, values, differ(before, values, plan_.key_columns));
    if (result.outcome != Outcome::done) return unless_changed_later(result, "updated");
    tally_.add(RelationCounts::updated);
    for (const OpenIndex& index : indexes_) enter(index, result.row, before, old.id);
    queue_referential_actions(old.id, before, result.row);
    queue_reference_checks(result.row, old, before);
    return result;
  }

  WriteResult remove(const Row& old) override {
    const WriteResult result = store_.remove(context_.snapshot(), old.id);
    if (result.outcome != Outcome::done) return unless_changed_later(result, "deleted");
    tally_.add(RelationCounts::deleted);
    if (!plan_.incoming.empty()) queue_referential_actions(old.id, widened(result.row), {});
    return result;
  }

  UpsertResult insert_unless_conflict(std::span<Datum> values, std::span<const Oid> arbiters,
                                      std::optional<storage::RowLockMode> lock) override {
    complete(values);
    if (guard_ != nullptr) guard_->require_fit(values);
    while (true) {
      check_interrupts();
      if (const Row existing = find_conflict(values, arbiters)) {
        if (settle_on(existing, lock)) return {false, existing};
      } else if (const Row row = insert_speculatively(values, arbiters)) {
        tally_.add(RelationCounts::inserted);
        queue_reference_checks(row, {}, {});
        return {true, row};
      }
    }
  }

 private:
  struct OpenIndex {
    IndexKeys keys;
    storage::Index* store = nullptr;
    bool is_plain = false;
    ExclusionCheck* exclusion = nullptr;

    const catalog::IndexDefinition& definition() const { return keys.index().index; }
    bool is_among(std::span<const Oid> oids) const { return std::ranges::count(oids, keys.index().oid) > 0; }
  };

  /// Fills in the generated columns, and tests the constraints that concern this row alone.
  void complete(std::span<Datum> values) {
    if (generate_ != nullptr) {
      const Datum* generated = generate_->evaluate(values).data();
      for (const int column : plan_.generated_columns) values[column - 1] = *generated++;
    }
    if (row_guard_ != nullptr) [[unlikely]]
      row_guard_->admit({storage::no_row, values.data(), static_cast<std::uint16_t>(values.size()), table_.store});
    for (const int column : plan_.not_null_columns) {
      if (values[column - 1].is_null()) throw as_named(not_null_violation(context_, table_, column, values), values);
    }
    for (std::size_t index = 0; index < checks_.size(); ++index) {
      const Datum passed = checks_[index]->evaluate(values)[0];
      if (!passed.is_null() && !passed.is_true()) {
        throw as_named(check_violation(context_, table_, *plan_.checks[index].constraint, values), values);
      }
    }
  }

  SqlError as_named(const SqlError& error, Values row) const {
    return guard_ != nullptr ? guard_->as_named(error, row) : error;
  }

  /// Valid until the next call.
  Values widened(Row row) {
    if (row.width < table_.columns.size() && room_ == nullptr)
      room_ = arena_.make_array<Datum>(table_.columns.size()).data();
    return whole_row(table_, row, room_);
  }

  /// `before` is the version that an update replaced, or empty.
  static UniqueCheck check_for(const OpenIndex& index, Values key, Values before) {
    const catalog::IndexDefinition& definition = index.definition();
    if (!definition.unique || definition.is_suspended) return UniqueCheck::none;
    if (definition.deferrable) return UniqueCheck::deferred;
    if (before.empty() || !index.is_plain) return UniqueCheck::immediate;
    // A version that keeps its key inherits the right to it.
    for (std::size_t part = 0; part < key.size(); ++part) {
      if (!key[part].identical(before[definition.keys[part].column - 1])) return UniqueCheck::immediate;
    }
    return UniqueCheck::none;
  }

  void enter(const OpenIndex& index, Row row, Values before, RowId replaced = storage::no_row) {
    const std::optional<Values> key = index.keys.of(row.span());
    if (!key) return;
    index.keys.require_fit(context_, *key, row.span());
    if (index.exclusion != nullptr) return enter_exclusively(index, *key, row, before);
    const UniqueCheck check = check_for(index, *key, before);
    if (check == UniqueCheck::none) return index.store->insert_successor(context_.snapshot(), *key, row.id, replaced);
    if (index.store->ordered().insert_checked(context_.snapshot(), *key, row.id, check) == storage::no_row) return;
    if (check == UniqueCheck::immediate) throw unique_violation(context_, table_, index.keys.index(), *key);
    queue_recheck(index, row);
  }

  /// The entry comes first, so that of two writers at least one finds the other.
  void enter_exclusively(const OpenIndex& index, Values key, Row row, Values before) {
    index.store->insert(context_.snapshot(), key, row.id);
    if (index.definition().is_suspended) return;
    if (index.definition().deferrable) {
      if (may_conflict(index, key, row)) queue_recheck(index, row);
    } else if (before.empty() || !index.exclusion->is_unaffected(before, row.span())) {
      index.exclusion->require_no_conflict(key, row.id);
    }
  }

  static bool may_conflict(const OpenIndex& index, Values key, Row row) {
    return index.exclusion->find_conflict(key, row.id, ExclusionCheck::Unsettled::report) != storage::no_row;
  }

  void queue_recheck(const OpenIndex& index, Row row) {
    if (!fires(table_.find_constraint(index.definition().constraint)->recheck.firing, context_)) return;
    context_.after_queue().add({.kind = AfterEvent::Kind::check_unique,
                                .deferrable = true,
                                .initially_deferred = index.definition().initially_deferred,
                                .written_table = table_.oid,
                                .table = table_.oid,
                                .constraint = index.definition().constraint,
                                .row = row.id});
  }

  Row find_conflict(Values values, std::span<const Oid> arbiters) {
    for (const OpenIndex& index : indexes_) {
      if (!index.is_among(arbiters)) continue;
      if (index.definition().deferrable) {
        const SqlError error(
            SqlState::object_not_in_prerequisite_state,
            "ON CONFLICT does not support deferrable unique constraints/exclusion constraints as arbiters");
        throw about_table(error, context_, table_).on_constraint(index.keys.index().name);
      }
      const std::optional<Values> key = index.keys.of(values);
      if (const Row existing = key ? row_in_way_of(index, *key) : Row{}) return existing;
    }
    return {};
  }

  Row row_in_way_of(const OpenIndex& index, Values key) {
    if (index.exclusion == nullptr) return index.store->ordered().find_duplicate(context_.snapshot(), key);
    const RowId found = index.exclusion->find_conflict(key, storage::no_row, ExclusionCheck::Unsettled::await);
    return found != storage::no_row ? store_.version(found) : Row{};
  }

  /// False if another row may be in the way.
  bool enter_speculatively(const OpenIndex& index, Values key, Row row) {
    const storage::Snapshot& snapshot = context_.snapshot();
    if (index.exclusion == nullptr)
      return index.store->ordered().insert_checked(snapshot, key, row.id, UniqueCheck::speculative) == storage::no_row;
    index.store->insert(snapshot, key, row.id);
    return !may_conflict(index, key, row);
  }

  /// False if the row changed before it could be locked.
  bool settle_on(Row existing, std::optional<storage::RowLockMode> lock) {
    const storage::Snapshot& snapshot = context_.snapshot();
    if (store_.is_written_since(snapshot, existing.id)) {
      if (!lock) return true;
      throw SqlError(SqlState::cardinality_violation, "ON CONFLICT DO UPDATE command cannot affect row a second time")
          .hint(
              "Ensure that no rows proposed for insertion within the same command have duplicate constrained values.");
    }
    if (lock && store_.lock(snapshot, existing.id, *lock).outcome != Outcome::done) return false;
    if (snapshot.transaction().isolation() != storage::Isolation::read_committed &&
        store_.fetch_current(snapshot, existing.id).id != existing.id) {
      throw SqlError(SqlState::serialization_failure, "could not serialize access due to concurrent update");
    }
    return true;
  }

  /// Leaves no trace, and gives no row, if another transaction has taken an arbiter's key meanwhile.
  Row insert_speculatively(Values values, std::span<const Oid> arbiters) {
    const storage::Snapshot& snapshot = context_.snapshot();
    const storage::Savepoint start = snapshot.transaction().savepoint();
    const Row row = store_.insert(snapshot, values);
    for (const OpenIndex& index : indexes_) {
      const std::optional<Values> key = index.is_among(arbiters) ? index.keys.of(row.span()) : std::nullopt;
      if (key) index.keys.require_fit(context_, *key, row.span());
      if (key && !enter_speculatively(index, *key, row)) {
        snapshot.transaction().rollback_to(start);
        return {};
      }
    }
    for (const OpenIndex& index : indexes_) {
      if (!index.is_among(arbiters)) enter(index, row, {});
    }
    return row;
  }

  /// `old` is the version that an update replaced, if any, and `before` its values.
  void queue_reference_checks(Row row, Row old, Values before) {
    for (const catalog::Constraint* key : plan_.outgoing) {
      const std::size_t nulls = count_nulls(row.span(), key->columns);
      const bool passes = nulls == key->columns.size() || (nulls > 0 && !key->references.match_full);
      // An insert's needless check still shows: while it is pending, the table cannot be altered.
      if (passes && (old || !key->deferrable)) continue;
      // The check of a version that this transaction wrote may be pending, and will be skipped now that it is dead.
      if (old && !differ(before, row.span(), key->columns) && !is_own(old)) continue;
      if (!fires(key->references.triggers[old ? KeyTrigger::update_check : KeyTrigger::insert_check].firing, context_))
        continue;
      context_.after_queue().add({.kind = AfterEvent::Kind::check_reference,
                                  .deferrable = key->deferrable,
                                  .initially_deferred = key->initially_deferred,
                                  .written_table = table_.oid,
                                  .table = table_.oid,
                                  .constraint = key->oid,
                                  .row = row.id});
    }
  }

  bool is_own(Row row) const { return store_.history(row.id).is_new; }

  /// `row` is the new version, or none after a delete.
  void queue_referential_actions(RowId old, Values before, Row row) {
    for (const auto& [table, key] : plan_.incoming) {
      // For the table that the statement updates, a row that moves has not been deleted.
      if (key->parent != oid::none && guard_ != nullptr && guard_->is_moving()) continue;
      const catalog::ForeignKey& reference = key->references;
      if (count_nulls(before, reference.columns) > 0 || (row && !differ(before, row.span(), reference.columns)))
        continue;
      if (!fires(reference.triggers[row ? KeyTrigger::update_action : KeyTrigger::delete_action].firing, context_))
        continue;
      const bool can_wait = (row ? reference.on_update : reference.on_delete) == catalog::ReferentialAction::no_action;
      context_.after_queue().add({.kind = AfterEvent::Kind::referenced_row_changed,
                                  .deferrable = can_wait && key->deferrable,
                                  .initially_deferred = key->initially_deferred,
                                  .written_table = table_.oid,
                                  .table = table,
                                  .constraint = key->oid,
                                  .row = old,
                                  .new_row = row.id});
    }
  }

  const WritePlan& plan_;
  PartitionGuard* guard_;
  RowGuard* row_guard_;
  const catalog::Relation& table_;
  StatementContext& context_;
  Arena& arena_;
  storage::Table& store_;
  catalog::Tally& tally_;
  RowEvaluator* generate_ = nullptr;
  std::span<RowEvaluator*> checks_;
  std::span<OpenIndex> indexes_;
  Datum* room_ = nullptr;
};

}  // namespace

TableWriter& start_store_writer(const WritePlan& plan, StatementContext& context, Arena& arena, PartitionGuard* guard,
                                RowGuard* row_guard) {
  return *arena.make<StoreWriter>(plan, context, arena, guard, row_guard);
}

}  // namespace pgwisp
