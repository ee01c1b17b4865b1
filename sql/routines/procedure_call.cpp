#include "sql/routines/procedure_call.h"

#include "catalog/privileges.h"
#include "sql/routines/routine_context.h"
#include "types/containers/record.h"

namespace pgwisp {

ProcedureCall::ProcedureCall(const bound::Expr& call, StatementContext& context)
    : procedure(call.as<bound::Call>()->function) {
  const catalog::Routine& routine = context.catalog().routine(procedure);
  std::vector<Oid> input_types;
  for (auto argument = call.args.begin(); const catalog::RoutineParameter& parameter : routine.parameters) {
    if (parameter.is_input()) input_types.push_back(inputs.emplace_back(*argument)->type.oid);
    if (parameter.is_output()) outputs.push_back(*argument);
    ++argument;
  }
  types = CallTypes::of(routine, input_types, call.as<bound::Call>()->input_collation, context);
}

std::vector<ResultColumn> ProcedureCall::columns() const {
  std::vector<ResultColumn> described;
  described.reserve(types.record_columns.size());
  for (const auto& [name, type] : types.record_columns) described.push_back({name, type});
  return described;
}

std::span<const Datum> ProcedureCall::run(std::span<const Datum> arguments, Atomicity atomicity, Arena& arena,
                                          RoutineContext& session) const {
  const catalog::Routine& routine = session.catalog().routine(procedure);
  catalog::require_privilege(session.catalog(), session.current_user(), routine, catalog::privilege::execute);
  // What these clauses change is put back when the call ends, which a new transaction would upset.
  if (routine.security_definer || !routine.settings.empty()) atomicity = Atomicity::atomic;
  const std::span<Datum> values = arena.make_array<Datum>(outputs.size());
  OneResult result(arena);
  RoutineProgram::of(procedure, types, session)->call(arguments, result, atomicity, session);
  if (!values.empty() && result.value.is_null())
    throw SqlError(SqlState::internal_error, "procedure returned null record");
  for (std::size_t index = 0; index < values.size(); ++index) values[index] = Record(result.value)[index];
  return values;
}

}  // namespace pgwisp
