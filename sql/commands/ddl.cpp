#include "sql/commands/ddl.h"

#include "base/memory_ledger.h"
#include "sql/commands/events/firing.h"
#include "sql/commands/statements.h"
#include "sql/statements/run_context.h"
#include "storage/transaction.h"

namespace pgwisp {
namespace {

template <class... Kinds>
bool is_one_of(const syntax::DdlStatement& statement) {
  return (std::holds_alternative<Kinds>(statement.body) || ...);
}

bool frees_memory(const syntax::DdlStatement& statement) {
  using namespace syntax::ddl;
  return is_one_of<Drop, Truncate, DropDatabase, DropRole, DisposeOwned>(statement);
}

}  // namespace

void ddl::run(const syntax::DdlStatement& statement, Command& command) {
  const auto work = [&] { std::visit([&](const auto& body) { run(body, command); }, statement.body); };
  if (command.events != nullptr) return run_logged(statement, command, work);
  work();
}

std::string execute_ddl(const syntax::DdlStatement& statement, RunContext& context,
                        std::span<const Oid> parameter_types, std::span<const Datum> parameters, Variables* variables) {
  context.require_writable(statement.tag);
  if (!frees_memory(statement)) memory::require_room_to_keep();
  context.transaction().id();  // DDL is a write to those who look at `pg_locks`
  ddl::Command command(context);
  command.control = &context.control();
  command.parameter_types = parameter_types;
  command.parameters = parameters;
  command.variables = variables;
  if (command.catalog.objects().may_have(catalog::ObjectKind::event_trigger)) {
    ddl::run_with_event_triggers(statement, command);
  } else {
    ddl::run(statement, command);
  }
  return command.tag.empty() ? std::string(statement.tag) : std::move(command.tag);
}

}  // namespace pgwisp
