#include "sql/exec/triggers/trigger_caller.h"

#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/exec/triggers/builtin_triggers.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/triggers/vector_triggers.h"
#include "sql/exec/write/after_queue.h"

namespace pgwisp {
namespace {

TriggerFunction& start_function(const catalog::Relation& relation, const catalog::Trigger& trigger,
                                StatementContext& context, Arena& arena, std::span<const int> updated_columns) {
  check_stack_depth();
  const catalog::Routine& routine = context.catalog().routine(trigger.function);
  const Builtin* code = routine.builtin != nullptr ? routine.builtin : routine.wrapped;
  if (code == nullptr) return context.routine_calls().start_trigger(relation, trigger, arena);
  TriggerFunction* updater = start_vector_trigger(*code, updated_columns, context, arena);
  return updater != nullptr ? *updater : start_builtin_trigger(*code, context, arena);
}

}  // namespace

TriggerCaller::TriggerCaller(const catalog::Relation& relation, const catalog::Trigger& trigger,
                             StatementContext& context, Arena& arena, std::span<const int> updated_columns)
    : relation_(relation),
      trigger_(trigger),
      state_(context.after_queue().triggers()),
      function_(start_function(relation, trigger, context, arena, updated_columns)) {}

TriggerCaller::Values TriggerCaller::call(catalog::TriggerEvent operation, Values old_row, Values new_row,
                                          std::shared_ptr<const TableChanges> transition) {
  const TriggerState::Call running(state_, relation_.oid, std::move(transition));
  return function_.call({relation_, trigger_, operation, old_row, new_row});
}

}  // namespace pgwisp
