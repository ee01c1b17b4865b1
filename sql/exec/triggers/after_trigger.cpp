#include "sql/exec/triggers/after_trigger.h"

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/write/after_event.h"
#include "sql/exec/write/after_queue.h"
#include "storage/table.h"

namespace pgwisp {

AfterTrigger::AfterTrigger(const catalog::Relation& relation, const catalog::Trigger& trigger,
                           StatementContext& context, Arena& arena)
    : relation_(relation),
      trigger_(trigger),
      state_(context.after_queue().triggers()),
      arena_(arena),
      store_(trigger.for_each_row ? &context.catalog().table_store(relation.store) : nullptr),
      caller_(relation, trigger, context, arena) {}

void AfterTrigger::fire(const AfterEvent& event) {
  const bool is_for_row = event.kind == AfterEvent::Kind::row_trigger;
  // CREATE OR REPLACE may have made it another kind of trigger since the event was queued.
  if (is_for_row != trigger_.for_each_row) return;
  if (!is_for_row && event.row != state_.changes(event.changes)->endings) return;
  std::shared_ptr<TableChanges> transition;
  if (event.changes != AfterEvent::no_changes && (!trigger_.old_table.empty() || !trigger_.new_table.empty())) {
    transition = state_.changes(event.changes);
    transition->is_closed = true;
  }
  if (is_for_row) {
    caller_.call(event.operation, row(event.row, 0), row(event.new_row, 1), std::move(transition));
  } else {
    caller_.call(event.operation, {}, {}, std::move(transition));
  }
}

TriggerCaller::Values AfterTrigger::row(storage::RowId id, std::size_t side) {
  if (id == storage::no_row) return std::nullopt;
  const storage::Row stored = store_->version(id);
  const std::size_t width = relation_.columns.size();
  if (stored.width >= width) return stored.span().first(width);
  if (room_ == nullptr) room_ = arena_.make_array<Datum>(2 * width).data();
  return whole_row(relation_, stored, room_ + side * width);
}

}  // namespace pgwisp
