#pragma once

#include "sql/routines/call_types.h"

/// Binding the statements of a LANGUAGE sql routine.
namespace pgwisp {

class RoutineContext;
class Variables;
namespace syntax {
struct Query;
}

/// The names of the inputs. The arguments must outlive it.
std::shared_ptr<Variables> input_names(const catalog::Routine& routine, const CallTypes& types,
                                       StatementContext& context);

/// The statement reads input n as `bound::Parameter` n, by its number or its name.
bound::QueryPtr bind_routine_statement(const syntax::Query& statement, const catalog::Routine& routine,
                                       const CallTypes& types, StatementContext& context);

/// The last statement, in which a lone `ROW(...)` has taken the composite type of the result.
bound::QueryPtr with_typed_row(const bound::QueryPtr& last, const CallTypes& types, StatementContext& context);

/// What makes the routine's result from a row of its last statement, read as source 0. `columns` is null if
/// that returns no rows. Raises 42P13 if they do not fit the result's type.
bound::ExprPtr bind_routine_result(const std::vector<bound::ValueType>* columns, const CallTypes& types,
                                   StatementContext& context);

/// What CREATE FUNCTION checks: that the body parses, and unless an input is polymorphic, that it binds and
/// gives the declared result. The routine must be in the catalog already, as it may call itself.
void check_sql_body(const catalog::Routine& routine, RoutineContext& context);

}  // namespace pgwisp
