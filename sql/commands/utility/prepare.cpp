#include "sql/commands/utility/utility.h"
#include "sql/exec/row_function.h"
#include "sql/routines/routine_context.h"

namespace pgwisp::commands {

Completion run(const syntax::Prepare& prepare, const UtilityCall& call) {
  RoutineContext& session = call.session;
  ParameterTypes parameters{.infers = true};
  for (const syntax::TypeName* name : prepare.parameter_types)
    parameters.types.push_back(bind_type(*name, session).oid);
  auto statement = std::make_unique<PreparedStatement>();
  statement->set_text(call.text);
  statement->compile_part(call.statement.parsed, prepare.statement, parameters, Planning::optional, session);
  statement->fix_result();
  statement->is_from_sql = true;
  statement->prepare_time = session.statement_start();
  session.statements().add(prepare.name, std::move(statement));
  return {"PREPARE"};
}

void evaluate_arguments(const syntax::ExecutePrepared& execute, const CompiledStatement& statement,
                        const UtilityCall& call, std::span<Datum> values, Arena& arena) {
  RoutineContext& session = call.session;
  const std::vector<Oid>& types = statement.parameter_types;
  if (types.empty()) return;
  if (execute.arguments.size() != types.size()) {
    throw SqlError(SqlState::syntax_error, "wrong number of parameters for prepared statement \"{}\"", execute.name)
        .detail("Expected {} parameters but got {}.", types.size(), execute.arguments.size());
  }
  ParameterTypes outer{call.statement.parameter_types};
  bound::ExprList arguments;
  for (const syntax::Expr* written : execute.arguments) {
    const Oid type = types[arguments.size()];
    const bound::ExprPtr given =
        bind_expression(*written, session, {.use = ExpressionUse::execute_argument, .names = {&outer}});
    arguments.push_back(coerce(given, {type, -1, session.type(type).collation}, CastContext::assignment, session));
    if (arguments.back() != nullptr) continue;
    throw SqlError(SqlState::datatype_mismatch, "parameter ${} of type {} cannot be coerced to the expected type {}",
                   arguments.size(), session.type_name(given->type.oid, -1), session.type_name(type, -1))
        .hint("You will need to rewrite or cast the expression.")
        .at(given->location);
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    values[index] = evaluate_once(arguments[index], session, arena, call.parameters);
  }
}

UtilityColumns columns_of(const syntax::ExecutePrepared& execute, RoutineContext& session) {
  const PreparedStatement* statement = session.statements().find(execute.name);
  if (statement == nullptr || !statement->compiled()->returns_rows) return std::nullopt;
  return statement->compiled()->columns;
}

Completion run(const syntax::ExecutePrepared& execute, const UtilityCall& call) {
  RoutineContext& session = call.session;
  PreparedStatement& statement = session.statements().get(execute.name);
  if (!statement.compiled()->is_query) throw not_supported("EXECUTE of a statement that is no query");
  Portal portal(session);
  try {
    statement.make_runnable(session);
  } catch (SqlError& error) {
    error.fields().location = -1;  // it is in another text
    throw;
  }
  statement.count_run(session);
  const std::span<Datum> parameters = portal.open(statement);
  evaluate_arguments(execute, portal.statement(), call, parameters, portal.arena());
  portal.start();
  return *portal.run(call.sink, 0);
}

Completion run(const syntax::Deallocate& deallocate, const UtilityCall& call) {
  PreparedStatements& statements = call.session.statements();
  if (deallocate.name.empty()) {
    statements.drop_named();
    return {"DEALLOCATE ALL"};
  }
  statements.get(deallocate.name);
  statements.drop(deallocate.name);
  return {"DEALLOCATE"};
}

}  // namespace pgwisp::commands
