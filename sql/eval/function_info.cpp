#include "sql/eval/function_info.h"

#include "base/sql_error.h"
#include "catalog/built_in/amendments.h"
#include "catalog/objects/aggregate.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/user_aggregate.h"
#include "sql/eval/user_function.h"
#include "sql/eval/wrapped_function.h"
#include "types/registry.h"

namespace pgwisp::eval {
namespace {

Callable callable_of(const Builtin& builtin, bool leakproof) {
  return {.name = builtin.name,
          .result = builtin.result,
          .parameters = builtin.parameters,
          .volatility = builtin.volatility,
          .strict = builtin.strict,
          .leakproof = leakproof,
          .is_ordered_set = builtin.is_ordered_set,
          .combines = builtin.combines,
          .comparison = builtin.comparison,
          .intrinsic = builtin.intrinsic,
          .call = builtin.call,
          .aggregate = builtin.aggregate,
          .set = builtin.set,
          .window = builtin.window,
          .output_names = builtin.output_names,
          .output_types = builtin.output_types};
}

Callable callable_of(const catalog::Routine& routine) {
  Callable function{.name = routine.name,
                    .result = routine.result,
                    .parameters = routine.input_types,
                    .volatility = routine.volatility,
                    .strict = routine.strict,
                    .leakproof = routine.leakproof,
                    .is_ordered_set = routine.is_ordered_set,
                    .comparison = routine.strict ? routine.wrapped_comparison : Comparison::none};
  const Builtin* wrapped = routine.wrapped;
  const bool has_clauses = routine.security_definer || !routine.settings.empty();
  if (wrapped != nullptr && has_clauses && wrapped->call == nullptr)
    throw not_supported("SET or SECURITY DEFINER on a window or set-returning function in the language internal or c");
  if (const catalog::AggregateDefinition* aggregate = routine.aggregate.get()) {
    function.aggregate = wrapped != nullptr ? wrapped->aggregate : &user_aggregate;
    function.takes_unsorted_rows = wrapped == nullptr && routine.is_ordered_set;
    function.repeats_result = aggregate->plain.final_modify == 'r';
    function.moving_repeats_result = aggregate->moving.final_modify == 'r';
    if (wrapped == nullptr && aggregate->moving.inverse != oid::none) function.moving = &user_moving_aggregate;
  } else if (routine.kind == catalog::RoutineKind::window) {
    function.window = wrapped->window;
  } else if (!routine.returns_set) {
    function.call = wrapped != nullptr && !has_clauses ? call_wrapped_function : call_user_function;
  } else if (wrapped != nullptr) {
    function.set = &wrapped_set_function;
    function.output_names = wrapped->output_names;
    function.output_types = wrapped->output_types;
  } else {
    function.set = &user_set_function;
  }
  return function;
}

}  // namespace

bool is_user_function(Oid function) { return registry::find_function(function) == nullptr; }

Callable describe_function(Oid function, StatementContext& context, Privilege privilege) {
  const registry::Function* entry = registry::find_function(function);
  if (entry != nullptr && catalog::find_amendment(context.catalog(), function) == nullptr)
    return callable_of(*entry->builtin, entry->leakproof);
  const catalog::Routine& routine = context.catalog().routine(function);
  if (privilege == Privilege::checked)
    catalog::require_privilege(context.catalog(), context.current_user(), routine, catalog::privilege::execute);
  return routine.builtin != nullptr ? callable_of(*routine.builtin, routine.leakproof) : callable_of(routine);
}

}  // namespace pgwisp::eval
