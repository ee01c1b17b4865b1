#include "sql/eval/function_info.h"

#include "base/sql_error.h"
#include "catalog/built_in/amendments.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/user_function.h"
#include "types/registry.h"

namespace pgwisp::eval {

bool is_user_function(Oid function) { return registry::find_function(function) == nullptr; }

Builtin describe_function(Oid function, StatementContext& context) {
  const Builtin* builtin = registry::find_function(function);
  if (builtin != nullptr && catalog::find_amendment(context.catalog(), function) == nullptr) return *builtin;
  const catalog::Routine& routine = context.catalog().routine(function);
  catalog::require_privilege(context.catalog(), context.current_user(), routine, catalog::privilege::execute);
  if (routine.builtin != nullptr) return *routine.builtin;
  return {.name = routine.name,
          .volatility = routine.volatility,
          .strict = routine.strict,
          .call = routine.returns_set ? nullptr : call_user_function,
          .set = routine.returns_set ? &user_set_function : nullptr};
}

}  // namespace pgwisp::eval
