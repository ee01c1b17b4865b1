#include "sql/exec/write/routing_writer.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/triggers/statement_triggers.h"
#include "sql/exec/triggers/triggered_writer.h"
#include "sql/exec/write/relation_write_plan.h"
#include "sql/exec/write/violations.h"

namespace pgwisp {
namespace {

class RoutingWriter final : public TableWriter {
 public:
  RoutingWriter(const RelationWritePlan& plan, StatementTriggers* triggers, StatementContext& context, Arena& arena)
      : plan_(plan),
        triggers_(triggers),
        context_(context),
        arena_(arena),
        routing_(plan.routing != nullptr ? &RowEvaluator::start(*plan.routing, context, arena) : nullptr) {}

  storage::Row insert(std::span<Datum> values) override { return insert_at(route(values, 0), values); }

  storage::WriteResult update(const storage::Row& old, std::span<Datum> values) override {
    const std::size_t from = plan_.stores.place_of(old.store);
    const std::size_t to = route(values, from);
    Target& source = open(from);
    if (to == from) return source.writer->update(old, spread(source, values, old));
    const storage::WriteResult removed = source.writer->remove(old);
    if (removed.outcome != storage::Outcome::done || !removed.row) return removed;
    return {storage::Outcome::done, insert_at(to, values)};
  }

  storage::WriteResult remove(const storage::Row& old) override {
    return open(plan_.stores.place_of(old.store)).writer->remove(old);
  }

  /// Each table has its own lock, and its own parts of the arbiters.
  UpsertResult insert_unless_conflict(std::span<Datum> values, std::span<const Oid> arbiters,
                                      std::optional<storage::RowLockMode>) override {
    const std::size_t place = route(values, 0);
    Target& target = open(place);
    if (target.arbiters.empty()) {
      const catalog::Transaction& catalog = context_.catalog();
      for (const Oid arbiter : arbiters) {
        if (const auto* part = catalog::StoreSet::index_of(*target.member, catalog.relation(arbiter), catalog))
          target.arbiters.push_back(part->oid);
      }
    }
    const std::span<Datum> own = spread(target, values, {});
    const UpsertResult result =
        target.writer->insert_unless_conflict(own, target.arbiters, plan_.members[place].update_lock);
    // EXCLUDED shows what triggers and generated columns have made of the row.
    const storage::Row proposed{storage::no_row, own.data(), static_cast<std::uint16_t>(own.size())};
    for (std::size_t column = 0; column < values.size(); ++column)
      values[column] = column_value(*target.member, proposed, static_cast<int>(column));
    return result;
  }

 private:
  struct Target {
    const catalog::StoreSet::Member* member = nullptr;
    TableWriter* writer = nullptr;
    /// Room for a row with its columns.
    std::span<Datum> row;
    std::vector<Oid> arbiters;
  };

  /// The place of the member that must hold the row, which is `unrouted` if the relation has no routing.
  std::size_t route(std::span<const Datum> values, std::size_t unrouted) {
    if (routing_ == nullptr) return unrouted;
    const Datum table = routing_->evaluate(values)[0];
    const auto found = plan_.routes.find(table.is_null() ? oid::none : static_cast<Oid>(table.integer()));
    if (found != plan_.routes.end()) return found->second;
    const catalog::Relation& relation = plan_.stores.relation();
    const SqlError error(SqlState::check_violation, R"(no partition of relation "{}" found for row)", relation.name);
    throw about_table(error, context_, relation);
  }

  /// Starts a member's writer on first use, since there may be thousands.
  Target& open(std::size_t place) {
    Target*& target = targets_[place];
    if (target != nullptr) return *target;
    const RelationWritePlan::Member& planned = plan_.members[place];
    StatementTriggers* triggers = planned.triggers == plan_.triggers ? triggers_ : nullptr;
    if (planned.triggers != nullptr && triggers == nullptr)
      triggers = arena_.make<StatementTriggers>(*planned.triggers, context_, arena_);
    const catalog::StoreSet::Member& member = plan_.stores.members()[place];
    TableWriter& writer = start_triggered_writer(*planned.writes, triggers, context_, arena_);
    target = arena_.make<Target>(Target{&member, &writer, arena_.make_array<Datum>(member.relation->columns.size())});
    return *target;
  }

  /// The values in the member's places. Its other columns are those of `old`, or with none NULL.
  static std::span<Datum> spread(const Target& target, std::span<Datum> values, const storage::Row& old) {
    const auto& [table, places] = *target.member;
    if (places == nullptr) return values;
    for (int column = 0; column < table->column_count(); ++column)
      target.row[column] = old && !table->columns[column].dropped ? column_value({table}, old, column) : Datum::null();
    for (std::size_t column = 0; column < values.size(); ++column) {
      if (places[column] >= 0) target.row[places[column]] = values[column];
    }
    return target.row;
  }

  storage::Row insert_at(std::size_t place, std::span<Datum> values) {
    const Target& target = open(place);
    return target.writer->insert(spread(target, values, {}));
  }

  const RelationWritePlan& plan_;
  StatementTriggers* triggers_;
  StatementContext& context_;
  Arena& arena_;
  RowEvaluator* routing_;
  boost::unordered_flat_map<std::size_t, Target*> targets_;
};

}  // namespace

TableWriter& start_routing_writer(const RelationWritePlan& plan, StatementTriggers* triggers, StatementContext& context,
                                  Arena& arena) {
  return *arena.make<RoutingWriter>(plan, triggers, context, arena);
}

}  // namespace pgwisp
