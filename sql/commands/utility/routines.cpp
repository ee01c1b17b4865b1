// DO and CALL.
#include <algorithm>

#include "sql/commands/utility/utility.h"
#include "sql/exec/row_function.h"
#include "sql/routines/plpgsql/program.h"
#include "sql/routines/procedure_call.h"
#include "sql/routines/routine_context.h"
#include "sql/statements/snapshot_scope.h"

namespace pgwisp::commands {
namespace {

Atomicity atomicity_in(RoutineContext& session) {
  return session.control().acts_as_block() ? Atomicity::atomic : Atomicity::may_commit;
}

std::vector<Datum> evaluate_inputs(const ProcedureCall& procedure, const UtilityCall& call, Arena& arena) {
  const storage::Snapshot snapshot(call.session.transaction());
  const SnapshotScope scope(call.session, snapshot);
  std::vector<Datum> values;
  values.reserve(procedure.inputs.size());
  for (const bound::ExprPtr& input : procedure.inputs)
    values.push_back(evaluate_once(input, call.session, arena, call.parameters));
  return values;
}

}  // namespace

Completion run(const syntax::DoBlock& block, const UtilityCall& call) {
  call.session.control().pin_snapshot();
  plpgsql::run_block(block, atomicity_in(call.session), call.session);
  return {"DO"};
}

Completion run(const syntax::CallProcedure& written, const UtilityCall& call) {
  RoutineContext& session = call.session;
  // The sink points into this, which a commit inside the procedure would let go of.
  const std::shared_ptr<const catalog::Catalog> catalog = session.catalog().share();
  ParameterTypes parameters{call.statement.parameter_types};
  const ProcedureCall procedure(*bind_procedure_call(*written.call, session, {&parameters, call.statement.variables}),
                                session);
  if (!std::ranges::equal(procedure.columns(), call.statement.columns, {}, &ResultColumn::type, &ResultColumn::type))
    throw SqlError(SqlState::feature_not_supported, "cached plan must not change result type");
  Arena arena;
  const std::span<const Datum> outputs =
      procedure.run(evaluate_inputs(procedure, call, arena), atomicity_in(session), arena, session);
  if (const Datum* row = outputs.data(); !outputs.empty()) call.sink.accept({&row, 1});
  return {"CALL"};
}

}  // namespace pgwisp::commands
