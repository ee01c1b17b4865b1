#include "sql/routines/call_types.h"

#include <fmt/core.h>

#include "sql/bind/expressions/polymorphism.h"
#include "sql/context/statement_context.h"

namespace pgwisp {

bool is_polymorphic(Oid type) { return binding::is_polymorphic(type); }

bound::ValueType plain_type(Oid type, StatementContext& context) { return {type, -1, context.type(type).collation}; }

CallTypes CallTypes::of(const catalog::Routine& routine, StatementContext& context) {
  CallTypes types{routine.input_types, routine.result};
  if (routine.result != oid::record) return types;
  for (const catalog::RoutineParameter& parameter : routine.parameters) {
    if (!parameter.is_output()) continue;
    types.record_columns.emplace_back(
        parameter.name.empty() ? fmt::format("column{}", types.record_columns.size() + 1) : parameter.name,
        is_polymorphic(parameter.type) ? bound::ValueType{} : plain_type(parameter.type, context));
  }
  // A function's one output is its result, not a column of it.
  if (types.record_columns.size() == 1 && routine.kind != catalog::RoutineKind::procedure) types.record_columns.clear();
  return types;
}

CallTypes CallTypes::of(const catalog::Routine& routine, std::span<const Oid> arguments, Oid collation,
                        StatementContext& context) {
  CallTypes types = of(routine, context);
  types.collation = collation != oid::default_collation ? collation : oid::none;
  for (std::size_t index = 0; index < types.inputs.size(); ++index) {
    if (context.type(types.inputs[index]).kind == TypeKind::pseudo) types.inputs[index] = arguments[index];
  }
  types.result = actual_type(routine.result, routine, types.inputs, context);
  auto column = types.record_columns.begin();
  for (const catalog::RoutineParameter& parameter : routine.parameters) {
    if (!parameter.is_output() || column == types.record_columns.end()) continue;
    (column++)->second = plain_type(actual_type(parameter.type, routine, types.inputs, context), context);
  }
  return types;
}

}  // namespace pgwisp
