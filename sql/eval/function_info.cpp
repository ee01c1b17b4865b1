#include "sql/eval/function_info.h"

#include "base/sql_error.h"
#include "catalog/built_in/amendments.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/user_function.h"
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

}  // namespace

bool is_user_function(Oid function) { return registry::find_function(function) == nullptr; }

Callable describe_function(Oid function, StatementContext& context) {
  const registry::Function* entry = registry::find_function(function);
  if (entry != nullptr && catalog::find_amendment(context.catalog(), function) == nullptr)
    return callable_of(*entry->builtin, entry->leakproof);
  const catalog::Routine& routine = context.catalog().routine(function);
  catalog::require_privilege(context.catalog(), context.current_user(), routine, catalog::privilege::execute);
  if (routine.builtin != nullptr) return callable_of(*routine.builtin, routine.leakproof);
  return {.name = routine.name,
          .result = routine.result,
          .parameters = routine.input_types,
          .volatility = routine.volatility,
          .strict = routine.strict,
          .leakproof = routine.leakproof,
          .call = routine.returns_set ? nullptr : call_user_function,
          .set = routine.returns_set ? &user_set_function : nullptr};
}

}  // namespace pgwisp::eval
