#include "sql/ddl/ddl.h"

#include "sql/ddl/statements.h"

namespace pgwisp {

void ddl::run(const syntax::DdlStatement& statement, Command& command) {
  std::visit([&](const auto& body) { run(body, command); }, statement.body);
}

std::string execute_ddl(const syntax::DdlStatement& statement, StatementContext& context,
                        std::span<const Oid> parameter_types, std::span<const Datum> parameters, Variables* variables) {
  context.require_writable(statement.tag);
  ddl::Command command(context);
  command.parameter_types = parameter_types;
  command.parameters = parameters;
  command.variables = variables;
  ddl::run(statement, command);
  return command.tag.empty() ? std::string(statement.tag) : std::move(command.tag);
}

}  // namespace pgwisp
