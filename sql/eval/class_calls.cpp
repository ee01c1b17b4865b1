#include "sql/eval/class_calls.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/representations.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/eval/inner_call.h"

namespace pgwisp::eval {

Datum ClassCalls::call(Oid function, Oid type, Oid collation, std::span<const Datum> arguments) {
  check_stack_depth();
  check_interrupts();
  const catalog::Transaction& catalog = context_.catalog();
  const catalog::Routine& routine = catalog.routine(function);
  const bool takes_seed = routine.result == oid::int8;
  std::vector<Oid> types = routine.input_types;
  bool fits = types.size() == arguments.size();
  for (std::size_t index = 0; fits && index < types.size(); ++index) {
    const Oid given = index == 1 && takes_seed ? oid::int8 : type;
    const bool is_generic = catalog.type(types[index]).kind == TypeKind::pseudo;
    fits = is_generic ? is_binary_coercible(catalog, given, types[index]) : is_held_alike(catalog, given, types[index]);
    if (is_generic) types[index] = given;
  }
  const Callable callable = describe_function(function, context_, Privilege::unchecked);
  if (!fits || callable.call == nullptr) {
    throw not_supported(
        fmt::format("function {} in an operator class for type {}", routine.name, context_.type_name(type, -1)));
  }
  Arena scratch;
  InnerCall inner(function, types, routine.result, collation, context_, scratch);
  std::ranges::copy(arguments, &inner.frame()[0]);
  const Datum result = callable.call(inner.frame());
  if (result.is_null()) throw SqlError(SqlState::internal_error, "function {} returned NULL", routine.name);
  return result;
}

}  // namespace pgwisp::eval
