#pragma once

#include "sql/exec/plan.h"
#include "sql/routines/routine_program.h"

namespace pgwisp {

/// A CALL, taken apart.
struct ProcedureCall {
  /// `call` is from `bind_procedure_call`.
  ProcedureCall(const bound::Expr& call, StatementContext& context);

  /// Of the one row that it returns; none if the procedure has no outputs.
  std::vector<ResultColumn> columns() const;
  /// Returns a value for each output, in the arena.
  std::span<const Datum> run(std::span<const Datum> arguments, Atomicity atomicity, Arena& arena,
                             RoutineContext& session) const;

  Oid procedure;
  CallTypes types;
  /// The arguments for IN and INOUT parameters, and those for OUT and INOUT ones.
  bound::ExprList inputs;
  bound::ExprList outputs;
};

}  // namespace pgwisp
