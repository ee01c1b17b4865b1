#include "sql/exec/write/routing_writer.h"

#include <algorithm>

#include "base/arena.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/exec/partitions/partition_choice.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/triggers/statement_triggers.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/triggers/triggered_writer.h"
#include "sql/exec/write/moved_keys.h"
#include "sql/exec/write/partition_guard.h"
#include "sql/exec/write/relation_write_plan.h"
#include "sql/exec/write/violations.h"
#include "storage/locks/lock_tag.h"
#include "storage/table.h"

namespace pgwisp {
namespace {

class RoutingWriter final : public TableWriter, public RowGuard {
 public:
  RoutingWriter(const RelationWritePlan& plan, StatementTriggers* triggers, StatementContext& context, Arena& arena,
                RowGuard* guard)
      : plan_(plan),
        relation_(plan.stores.relation()),
        triggers_(triggers),
        context_(context),
        arena_(arena),
        guard_(guard),
        own_(*this, plan.own, triggers) {}

  storage::Row insert(std::span<Datum> values) override {
    Target& target = route(values);
    const storage::Row row = target.writer->insert(target.spread(values, {}));
    return finish(catalog::TriggerEvent::insert, target, {}, row);
  }

  storage::WriteResult update(const storage::Row& found, std::span<Datum> values) override {
    Target& source = holder_of(found);
    const storage::Row old = as_stored(found);
    storage::WriteResult result = source.writer->update(old, source.spread(values, old));
    if (result.outcome == storage::Outcome::done)
      result.row = finish(catalog::TriggerEvent::update, source, old, result.row);
    return result;
  }

  storage::WriteResult remove(const storage::Row& old) override {
    Target& source = holder_of(old);
    const storage::WriteResult result = source.writer->remove(old);
    if (result.outcome == storage::Outcome::done && result.row)
      keep(catalog::TriggerEvent::delete_rows, source, result.row, {});
    return result;
  }

  /// Each table has its own lock, and its own parts of the arbiters.
  UpsertResult insert_unless_conflict(std::span<Datum> values, std::span<const Oid> arbiters,
                                      std::optional<storage::RowLockMode>) override {
    is_upsert_ = true;
    Target& target = route(values);
    if (target.arbiters.empty()) find_arbiters(target, arbiters);
    const std::span<Datum> own = target.spread(values, {});
    const UpsertResult result = target.writer->insert_unless_conflict(own, target.arbiters, target.plan.update_lock);
    if (result.inserted) return {true, finish(catalog::TriggerEvent::insert, target, {}, result.row)};
    // EXCLUDED shows what triggers and generated columns have made of the row.
    target.gather(own, values);
    return {false, as_planned(result.row)};
  }

  void admit(const storage::Row& row) override { guard_->admit(as_planned(row)); }

 private:
  /// The relation, or a table under it that rows have gone to or through.
  struct Target final : PartitionGuard {
    Target(RoutingWriter& router, const RelationWritePlan::Member& planned, StatementTriggers* triggers)
        : router(router),
          plan(planned),
          member{planned.table, planned.places.empty() ? nullptr : planned.places.data()},
          bounds(planned.bounds, router.context_, router.arena_) {
      if (plan.key) keys = {*plan.key, router.context_, router.arena_};
      if (plan.writes == nullptr) return;
      writer = &start_triggered_writer(*plan.writes, triggers, router.context_, router.arena_,
                                       plan.table->is_partition || plan.table != &router.relation_ ? this : nullptr,
                                       router.guard_ != nullptr ? &router : nullptr);
      if (member.places != nullptr) room = router.arena_.make_array<Datum>(plan.table->columns.size());
    }

    /// The relation's values in this table's places. Its other columns are those of `old`, or with none NULL.
    std::span<Datum> spread(std::span<Datum> values, const storage::Row& old) const {
      if (member.places == nullptr) return values;
      for (int column = 0; column < plan.table->column_count(); ++column)
        room[column] =
            old && !plan.table->columns[column].dropped ? column_value({plan.table}, old, column) : Datum::null();
      for (std::size_t column = 0; column < values.size(); ++column) {
        if (member.places[column] >= 0) room[member.places[column]] = values[column];
      }
      return room;
    }

    /// The reverse.
    void gather(std::span<const Datum> own, std::span<Datum> values) const {
      const storage::Row row{storage::no_row, own.data(), static_cast<std::uint16_t>(own.size())};
      for (std::size_t column = 0; column < values.size(); ++column)
        values[column] = column_value(member, row, static_cast<int>(column));
    }

    void require_fit(std::span<const Datum> row) override {
      if (!trusts_routing && !admits(row)) throw as_named(partition_violation(router.context_, *plan.table, row), row);
    }

    SqlError as_named(SqlError error, std::span<const Datum> row) override {
      std::vector<Datum> values(router.relation_.columns.size());
      gather(row, values);
      return with_row(std::move(error), router.context_, router.relation_, values);
    }

    void require_unmoved(std::span<const Datum> row, const catalog::Trigger& trigger) override {
      if (admits(row)) return;
      throw SqlError(SqlState::feature_not_supported,
                     "moving row to another partition during a BEFORE FOR EACH ROW trigger is not supported")
          .detail(R"(Before executing trigger "{}", the row was to be in partition "{}.{}".)", trigger.name,
                  router.context_.catalog().schema_name(plan.table->schema), plan.table->name);
    }

    bool admits(std::span<const Datum> row) override { return bounds.admits(row); }
    storage::WriteResult move(const storage::Row& old, std::span<Datum> values) override {
      return router.move(*this, old, values);
    }
    bool is_moving() const override { return router.is_moving_; }

    RoutingWriter& router;
    const RelationWritePlan::Member& plan;
    const catalog::StoreSet::Member member;
    PartitionCheck bounds;
    /// A partitioned table has keys, and any other a writer.
    PartitionKeys keys;
    TableWriter* writer = nullptr;
    std::span<Datum> room;
    std::vector<Oid> arbiters;
    /// A row that was routed here is sure to fit when it is stored.
    bool trusts_routing = false;
  };

  /// The table that a new row goes to.
  Target& route(std::span<const Datum> values) {
    if (own_.writer != nullptr) return own_;
    own_.require_fit(values);
    Target* target = &own_;
    // Another partition may have been attached while this statement waited for the default one.
    bool passed_default = false;
    while (target->writer == nullptr) {
      const catalog::Partitioning& level = *target->plan.table->partitioning;
      const std::span<const Datum> key = target->keys.of(values);
      const Oid partition = level.route(key);
      if (partition == oid::none || (partition == level.detaching && !exec::reaches_detaching(partition, context_)))
        throw no_partition(context_, *target->plan.table, key);
      passed_default = passed_default || partition == level.default_partition;
      target = &open(partition);
    }
    target->trusts_routing = !passed_default && target->plan.triggers == nullptr;
    return *target;
  }

  Target& open(Oid table) {
    if (table == relation_.oid) return own_;
    if (last_opened_ != nullptr && last_opened_->plan.table->oid == table) return *last_opened_;
    if (const auto known = by_table_.find(table); known != by_table_.end()) return *(last_opened_ = known->second);
    context_.catalog().lock_relation(table, storage::LockMode::row_exclusive);
    const auto& kept =
        *arena_.make<std::shared_ptr<const RelationWritePlan::Member>>(plan_.descendant(table, context_));
    auto* triggers =
        kept->triggers != nullptr ? arena_.make<StatementTriggers>(*kept->triggers, context_, arena_) : nullptr;
    auto* target = arena_.make<Target>(*this, *kept, triggers);
    if (last_opened_ != nullptr) by_table_.emplace(last_opened_->plan.table->oid, last_opened_);
    if (!by_table_.empty()) by_table_.emplace(table, target);
    if (target->writer != nullptr && plan_.stores.find_member(kept->table->store) == nullptr)
      unplanned_.push_back(target);
    return *(last_opened_ = target);
  }

  Target& holder_of(const storage::Row& row) {
    if (const catalog::StoreSet::Member* member = plan_.stores.find_member(row.store))
      return open(member->relation->oid);
    return **std::ranges::find(unplanned_, row.store, [](const Target* target) { return target->plan.table->store; });
  }

  void find_arbiters(Target& target, std::span<const Oid> named) const {
    const catalog::Transaction& catalog = context_.catalog();
    if (&target == &own_) return target.arbiters.assign(named.begin(), named.end());
    for (const Oid arbiter : named) {
      const catalog::Relation* part = catalog::StoreSet::index_of(target.member, catalog.relation(arbiter), catalog);
      if (part == nullptr) throw no_arbiter();
      target.arbiters.push_back(part->oid);
    }
    if (!named.empty()) return;
    std::ranges::copy_if(target.plan.table->indexes, std::back_inserter(target.arbiters),
                         [&](Oid index) { return catalog.relation(index).index.can_arbitrate(); });
  }

  storage::WriteResult move(Target& source, const storage::Row& old, std::span<Datum> own) {
    if (is_upsert_) {
      throw SqlError(SqlState::feature_not_supported, "invalid ON UPDATE specification")
          .detail("The result tuple would appear in a different partition than the original tuple.");
    }
    if (&source == &own_) throw partition_violation(context_, relation_, own);
    is_moving_ = true;
    const storage::WriteResult removed = source.writer->remove(old);
    is_moving_ = false;
    if (removed.outcome != storage::Outcome::done || !removed.row) return removed;
    context_.catalog().table_store(old.store).mark_moved(old.id);

    if (moved_.empty()) moved_ = arena_.make_array<Datum>(relation_.columns.size());
    source.gather(own, moved_);
    Target& destination = route(moved_);
    const storage::Row row = destination.writer->insert(destination.spread(moved_, {}));
    queue_actions_for_move(relation_, {*source.plan.table, old}, {*destination.plan.table, row}, context_);
    return {storage::Outcome::done, row};
  }

  /// What to give back for a row that was written, unless a trigger refused it.
  storage::Row finish(catalog::TriggerEvent event, const Target& target, const storage::Row& old,
                      const storage::Row& row) {
    if (!row) return row;
    keep(event, target, old, row);
    return as_planned(row);
  }

  /// The relation's transition tables have the rows of all the tables under it.
  void keep(catalog::TriggerEvent event, const Target& target, const storage::Row& old, const storage::Row& row) {
    TableChanges* changes = triggers_ != nullptr && &target != &own_ ? triggers_->kept_changes(event) : nullptr;
    if (changes == nullptr) return;
    const auto in_own_columns = [&](storage::Row stored) {
      const Target& holder = holder_of(stored);
      if (holder.member.places == nullptr && stored.width >= relation_.columns.size()) return stored;
      return rearranged(stored, changes->rearranged_rows.emplace_back());
    };
    if (old) changes->old_rows.push_back(in_own_columns(old));
    if (row) changes->new_rows.push_back(in_own_columns(row));
  }

  storage::Row rearranged(const storage::Row& row, std::vector<Datum>& room) {
    room.resize(relation_.columns.size());
    holder_of(row).gather(row.span(), room);
    return {row.id, room.data(), static_cast<std::uint16_t>(room.size()), row.store};
  }

  /// A partition may have got a new store since the plan was made. The plan takes a row there to have the relation's
  /// columns, so these two convert it on its way out and back.
  storage::Row as_planned(const storage::Row& row) {
    return unplanned_.empty() || plan_.stores.find_member(row.store) != nullptr ? row : rearranged(row, unplanned_row_);
  }
  storage::Row as_stored(const storage::Row& row) const {
    return unplanned_.empty() ? row : context_.catalog().table_store(row.store).version(row.id);
  }

  const RelationWritePlan& plan_;
  const catalog::Relation& relation_;
  StatementTriggers* triggers_;
  StatementContext& context_;
  Arena& arena_;
  RowGuard* guard_;
  Target own_;
  /// Most statements reach one table, and leave the map empty.
  Target* last_opened_ = nullptr;
  boost::unordered_flat_map<Oid, Target*> by_table_;
  std::vector<Target*> unplanned_;
  std::vector<Datum> unplanned_row_;
  std::span<Datum> moved_;
  bool is_upsert_ = false;
  bool is_moving_ = false;
};

}  // namespace

TableWriter& start_routing_writer(const RelationWritePlan& plan, StatementTriggers* triggers, StatementContext& context,
                                  Arena& arena, RowGuard* guard) {
  return *arena.make<RoutingWriter>(plan, triggers, context, arena, guard);
}

}  // namespace pgwisp
