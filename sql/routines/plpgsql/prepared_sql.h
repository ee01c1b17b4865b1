#pragma once

#include "sql/routines/plpgsql/evaluator.h"
#include "sql/routines/plpgsql/frame_variables.h"
#include "sql/routines/procedure_call.h"

namespace pgwisp::plpgsql {

/// A piece of SQL, bound to a routine's variables and planned. It has `evaluator` or `statement`.
struct PreparedSql {
  /// An assignment that can change an array variable where it lies. The evaluator then gives the element, and
  /// after it the subscripts.
  enum class ArrayEdit : std::uint8_t { none, replace, append };

  bool is_current(RoutineContext& session) { return stamp == Stamp::of(session) || has_same_environment(session); }
  bool has_same_environment(RoutineContext& session);

  Stamp stamp;
  BindingEnvironment environment;
  Inputs inputs;

  /// For an expression that is no query, and for the arguments of a CALL.
  std::optional<Evaluator> evaluator;
  /// Of an expression's value.
  bound::ValueType type;
  ArrayEdit array_edit = ArrayEdit::none;
  std::shared_ptr<const CompiledStatement> statement;
  std::int64_t runs = 0;
  /// Of a query's rows.
  ShapePtr shape;
  std::optional<ProcedureCall> call;
  std::vector<Target> call_targets;
};

/// `target` is what an assignment assigns, and null for anything else.
std::shared_ptr<PreparedSql> prepare_sql(const Sql& sql, const Target* target, const Program& program, Frame& frame,
                                         RoutineContext& session);
std::shared_ptr<PreparedSql> prepare_call(const Sql& sql, const Program& program, Frame& frame,
                                          RoutineContext& session);

}  // namespace pgwisp::plpgsql
