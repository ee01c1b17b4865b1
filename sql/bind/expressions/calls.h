#pragma once

#include "sql/bind/scope.h"

namespace pgwisp::catalog {
struct Routine;
}

/// Calls of functions.
namespace pgwisp::binding {

/// A routine that has been chosen, with one converted argument for each of its parameters.
struct ResolvedCall {
  const catalog::Routine& routine;
  ExprList args;
  Oid result = oid::none;
};

ExprPtr bind_call(Scope& scope, const syntax::Call& call);
ExprPtr bind_procedure(Scope& scope, const syntax::Call& call);
ExprPtr bind_value_function(Scope& scope, const syntax::ValueFunction& function);
/// A call of a function of pg_catalog.
ExprPtr call_builtin(Scope& scope, std::string_view name, ExprList args, int location = -1);
/// `value.name` as the call `name(value)`; null if there is no such function.
ExprPtr try_call_as_field(Scope& scope, std::string_view name, const ExprPtr& value, int location);

/// Converts arguments to the types of their parameters, and gives the actual type of the result.
Oid convert_arguments(Binder& binder, ExprList& args, std::span<const Oid> parameters, Oid result);
/// Completes `call` with the routine and the collations, and checks that the clause allows a set.
ExprPtr make_call(Scope& scope, const catalog::Routine& routine, bound::Call call, Oid result, ExprList args,
                  int location);

inline constexpr Clause function_in_from{"functions in FROM", Clause::subqueries | Clause::sets};
SqlError nested_set_in_from(const Expr& call);

}  // namespace pgwisp::binding
