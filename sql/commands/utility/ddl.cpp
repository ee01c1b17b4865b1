#include "sql/commands/utility/ddl.h"

#include "sql/commands/ddl.h"
#include "sql/routines/routine_context.h"
#include "sql/syntax/ddl/syntax.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::commands {

std::string run_ddl(const syntax::DdlStatement& statement, const UtilityCall& call) {
  RoutineContext& session = call.session;
  const auto* create = std::get_if<syntax::ddl::CreateTableAs>(&statement.body);
  if (create == nullptr || create->query != nullptr)
    return execute_ddl(statement, session, call.statement.parameter_types, call.parameters, call.statement.variables);

  PreparedStatement& prepared = session.statements().get(create->prepared.name);
  prepared.revalidate(session);
  const std::shared_ptr<const CompiledStatement> compiled = prepared.compiled();
  Arena arena;
  const std::span<Datum> arguments = arena.make_array<Datum>(compiled->parameter_types.size());
  evaluate_arguments(create->prepared, *compiled, call, arguments, arena);

  // Looked up again, since an argument may have called a function that deallocates it.
  const PreparedStatement& current = session.statements().get(create->prepared.name);
  const ParsedText own_text(current.text());
  const syntax::Statement* source = current.part();
  if (source == nullptr && !own_text.statements.empty()) source = own_text.statements.data();
  const syntax::Query* query = source != nullptr ? source->as<syntax::Query>() : nullptr;
  if (query == nullptr || query->kind != syntax::QueryKind::select)
    throw SqlError(SqlState::wrong_object_type, "prepared statement is not a SELECT");

  syntax::DdlStatement resolved = statement;
  std::get<syntax::ddl::CreateTableAs>(resolved.body).query = query;
  return execute_ddl(resolved, session, compiled->parameter_types, arguments);
}

}  // namespace pgwisp::commands
