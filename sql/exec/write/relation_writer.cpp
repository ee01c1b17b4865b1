#include "sql/exec/write/relation_writer.h"

#include "sql/exec/triggers/statement_triggers.h"
#include "sql/exec/triggers/triggered_writer.h"
#include "sql/exec/write/relation_write_plan.h"
#include "sql/exec/write/routing_writer.h"
#include "sql/exec/write/virtual_writer.h"

namespace pgwisp {
namespace {

TableWriter& choose_writer(const RelationWritePlan& plan, StatementTriggers* triggers, StatementContext& context,
                           Arena& arena, RowGuard* guard) {
  const catalog::Relation& relation = plan.stores.relation();
  if (!plan.stores.is_lone() || relation.is_partition || relation.is_partitioned())
    return start_routing_writer(plan, triggers, context, arena, guard);
  if (relation.virtual_table != nullptr) return start_virtual_writer(*relation.virtual_table, context, arena);
  if (relation.kind == catalog::RelationKind::view) return start_instead_writer(triggers, arena);
  return start_triggered_writer(*plan.own.writes, triggers, context, arena, nullptr, guard);
}

}  // namespace

RelationWriter::RelationWriter(const RelationWritePlan& plan, StatementContext& context, Arena& arena, RowGuard* guard)
    : plan_(plan),
      triggers_(plan.own.triggers != nullptr ? arena.make<StatementTriggers>(*plan.own.triggers, context, arena)
                                             : nullptr),
      rows_(choose_writer(plan, triggers_, context, arena, guard)) {}

void RelationWriter::begin() {
  if (triggers_ != nullptr) triggers_->begin();
}

void RelationWriter::end() {
  if (triggers_ != nullptr) triggers_->end();
}

bool RelationWriter::has_triggers() const { return triggers_ != nullptr || !plan_.stores.is_lone(); }

UpsertResult RelationWriter::insert_unless_conflict(std::span<Datum> values, std::span<const Oid> arbiters) {
  return rows_.insert_unless_conflict(values, arbiters, plan_.own.update_lock);
}

}  // namespace pgwisp
