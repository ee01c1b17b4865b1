#include "sql/exec/triggers/statement_triggers.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/triggers/trigger_caller.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/write/after_event.h"
#include "sql/exec/write/after_queue.h"
#include "sql/exec/write/changes.h"
#include "sql/exec/write/partition_guard.h"
#include "storage/table.h"

namespace pgwisp {
namespace {

using catalog::TriggerEvent;
using storage::Row;

bool has_changes(const TriggerPlan::Operation& operation) {
  return operation.has_statement_triggers || operation.keeps_old_rows || operation.keeps_new_rows;
}

AfterEvent event_for(const TriggerPlan::Entry& entry, Oid table, TriggerEvent operation, std::uint32_t changes,
                     const StatementContext& context) {
  return {.kind = entry.trigger->for_each_row ? AfterEvent::Kind::row_trigger : AfterEvent::Kind::statement_trigger,
          .deferrable = entry.deferrable,
          .initially_deferred = entry.initially_deferred,
          .operation = operation,
          .written_table = table,
          .table = table,
          .constraint = entry.trigger->constraint,
          .role = changes::triggers_keep_their_role.apply() ? context.current_user() : oid::none,
          .trigger = entry.trigger->oid,
          .changes = changes};
}

}  // namespace

bool fires(catalog::Firing firing, const StatementContext& context) {
  return firing == catalog::Firing::always ||
         firing == (context.is_replica() ? catalog::Firing::replica : catalog::Firing::origin);
}

StatementTriggers::StatementTriggers(const TriggerPlan& plan, StatementContext& context, Arena& arena)
    : plan_(plan),
      relation_(*plan.relation),
      context_(context),
      queue_(context.after_queue()),
      arena_(arena),
      started_(arena.make_array<Started>(plan.entry_count)) {}

void StatementTriggers::begin() {
  TriggerState& state = queue_.triggers();
  for (const TriggerPlan::Operation& operation : plan_.operations) {
    if (!has_changes(operation)) continue;
    changes_of(operation) = state.open_changes(relation_.oid, operation.event);
    if (std::exchange(state.changes(changes_of(operation))->has_begun, true)) continue;
    for (const Entry& entry : operation.before_statement) {
      if (!passes(entry, {}, {}) || !caller_of(entry).call(operation.event, {}, {})) continue;
      throw SqlError(SqlState::trigger_protocol_violated, "BEFORE STATEMENT trigger cannot return a value");
    }
  }
}

void StatementTriggers::end() {
  for (auto operation = plan_.operations.rbegin(); operation != plan_.operations.rend(); ++operation) {
    if (!operation->has_statement_triggers) continue;
    const std::uint64_t ending = ++queue_.triggers().changes(changes_of(*operation))->endings;
    for (const Entry& entry : operation->after_statement) {
      if (!passes(entry, {}, {})) continue;
      AfterEvent event = event_for(entry, relation_.oid, operation->event, changes_of(*operation), context_);
      event.row = ending;
      queue_.add(event);
    }
  }
}

bool StatementTriggers::has_before_row(TriggerEvent event) const {
  const TriggerPlan::Operation* operation = operation_of(event);
  return operation != nullptr && !operation->before_row.empty();
}

bool StatementTriggers::before_row(TriggerEvent event, Row old_row, std::span<Datum> new_row) {
  const TriggerPlan::Operation* operation = operation_of(event);
  if (operation == nullptr) return true;
  TriggerCaller::Values before;
  TriggerCaller::Values after;
  if (event != TriggerEvent::insert) {
    const bool is_short = old_row.width < relation_.columns.size();
    before = whole_row(relation_, old_row, is_short ? room() + 2 * plan_.condition_width() : nullptr);
  }
  if (event != TriggerEvent::delete_rows) after = new_row;
  const Row unstored{storage::no_row, new_row.data(), static_cast<std::uint16_t>(new_row.size())};
  for (const Entry& entry : operation->before_row) {
    if (!passes(entry, old_row, unstored)) continue;
    const TriggerCaller::Values result = caller_of(entry).call(event, before, after);
    if (!result) return false;
    if (!after) continue;
    for (const int column : plan_.virtual_columns) new_row[column - 1] = Datum::null();
    if (result->data() == new_row.data()) continue;
    for (std::size_t column = 0; column < new_row.size(); ++column) {
      const catalog::Column& described = relation_.columns[column];
      new_row[column] = described.dropped || described.is_virtual ? Datum::null() : (*result)[column];
    }
    if (guard != nullptr && event == TriggerEvent::insert && entry.trigger->parent != oid::none)
      guard->require_unmoved(new_row, *entry.trigger);
  }
  return true;
}

void StatementTriggers::after_row(TriggerEvent event, Row old_row, Row new_row, std::size_t position) {
  const TriggerPlan::Operation* operation = operation_of(event);
  if (operation == nullptr) return;
  const bool keeps_rows = operation->keeps_old_rows || operation->keeps_new_rows;
  const std::uint32_t changes = keeps_rows ? changes_of(*operation) : AfterEvent::no_changes;
  if (operation->keeps_old_rows) queue_.triggers().changes(changes)->old_rows.push_back(old_row);
  if (operation->keeps_new_rows) queue_.triggers().changes(changes)->new_rows.push_back(new_row);
  for (const Entry& entry : operation->after_row) {
    if (!passes(entry, old_row, new_row)) continue;
    AfterEvent queued = event_for(entry, relation_.oid, event, changes, context_);
    queued.row = old_row.id;
    queued.new_row = new_row.id;
    if (entry.precedes_keys) {
      queue_.insert(position++, queued);
    } else {
      queue_.add(queued);
    }
  }
}

TableChanges* StatementTriggers::kept_changes(TriggerEvent event) {
  const TriggerPlan::Operation* operation = operation_of(event);
  if (operation == nullptr || (!operation->keeps_old_rows && !operation->keeps_new_rows)) return nullptr;
  return queue_.triggers().changes(changes_of(*operation)).get();
}

std::size_t StatementTriggers::queue_position() const { return queue_.mark().immediate; }

const TriggerPlan::Operation* StatementTriggers::operation_of(TriggerEvent event) const {
  const auto found = std::ranges::find(plan_.operations, event, &TriggerPlan::Operation::event);
  return found != plan_.operations.end() ? &*found : nullptr;
}

std::uint32_t& StatementTriggers::changes_of(const TriggerPlan::Operation& operation) {
  return changes_[&operation - plan_.operations.data()];
}

bool StatementTriggers::passes(const Entry& entry, Row old_row, Row new_row) {
  if (!fires(entry.trigger->firing, context_)) return false;
  if (entry.condition == nullptr) return true;
  RowEvaluator*& condition = started_[entry.number].condition;
  if (condition == nullptr) condition = &RowEvaluator::start(*entry.condition, context_, arena_);
  const std::size_t width = plan_.condition_width();
  show_to_condition(entry, old_row, room());
  show_to_condition(entry, new_row, room() + width);
  return condition->evaluate({room(), 2 * width})[0].is_true();
}

void StatementTriggers::show_to_condition(const Entry& entry, Row row, Datum* values) const {
  if (row.values == nullptr) return;
  if (row.width >= relation_.columns.size()) {
    std::copy_n(row.values, relation_.columns.size(), values);
  } else {
    whole_row(relation_, row, values);
  }
  if (!entry.reads_system_columns || !row) return;
  const storage::RowHistory history = context_.catalog().table_store(row.store).history(row.id);
  const std::array<std::int64_t, TriggerPlan::system_column_count> system_columns{
      storage::tid_of(row.id), history.xmin, history.command, history.xmax, history.command, relation_.oid};
  std::ranges::transform(system_columns, values + relation_.columns.size(),
                         [](std::int64_t value) { return Datum::of_integer(value); });
}

TriggerCaller& StatementTriggers::caller_of(const Entry& entry) {
  TriggerCaller*& caller = started_[entry.number].caller;
  if (caller == nullptr)
    caller = arena_.make<TriggerCaller>(relation_, *entry.trigger, context_, arena_, plan_.updated_columns);
  return *caller;
}

Datum* StatementTriggers::room() {
  if (room_ == nullptr) room_ = arena_.make_array<Datum>(3 * plan_.condition_width()).data();
  return room_;
}

}  // namespace pgwisp
