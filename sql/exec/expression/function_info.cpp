#include "sql/exec/expression/function_info.h"

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/statement_context.h"
#include "types/registry.h"

namespace pgwisp::exec {

Builtin describe_function(Oid function, StatementContext& context) {
  if (const Builtin* builtin = registry::find_function(function)) return *builtin;
  throw not_supported("calling the user-defined function " + context.catalog().routine(function).name);
}

}  // namespace pgwisp::exec
