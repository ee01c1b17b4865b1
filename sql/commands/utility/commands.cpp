#include "sql/commands/utility/commands.h"

#include "base/memory_ledger.h"
#include "sql/commands/copy/copy.h"
#include "sql/commands/ddl.h"
#include "sql/commands/utility/ddl.h"
#include "sql/routines/procedure_call.h"
#include "sql/routines/routine_context.h"

namespace pgwisp {
namespace {

bool keeps_memory(const syntax::UtilityStatement& statement) {
  if (const auto* listen = statement.as<syntax::Listen>()) return !listen->stops;
  return statement.as<syntax::Prepare>() != nullptr || statement.as<syntax::DeclareCursor>() != nullptr;
}

}  // namespace

Completion Commands::run(const CompiledStatement& statement, std::string_view text, std::span<const Datum> parameters,
                         RowSink& sink) {
  const UtilityCall call{session_, statement, text, parameters, sink};
  if (const auto* utility = statement.syntax->as<syntax::UtilityStatement>()) {
    if (keeps_memory(*utility)) memory::require_room_to_keep();
    return std::visit([&](const auto& command) { return commands::run(command, call); }, utility->body);
  }
  session_.control().pin_snapshot();
  if (const auto* copy = statement.syntax->as<syntax::CopyStatement>()) return {"COPY", execute_copy(*copy, session_)};
  return {session_.scratch().copy(commands::run_ddl(*statement.syntax->as<syntax::DdlStatement>(), call))};
}

UtilityColumns Commands::columns_of(const CompiledStatement& statement) {
  const auto* utility = statement.syntax != nullptr ? statement.syntax->as<syntax::UtilityStatement>() : nullptr;
  if (utility == nullptr) return std::nullopt;
  // Those of a CALL were found with the types of its parameters.
  if (!statement.columns.empty()) return statement.columns;
  return std::visit(
      [&](const auto& command) -> UtilityColumns {
        if constexpr (requires { commands::columns_of(command, session_); }) {
          return commands::columns_of(command, session_);
        } else {
          return std::nullopt;
        }
      },
      utility->body);
}

std::vector<ResultColumn> Commands::procedure_columns(const bound::Expr& call) {
  return ProcedureCall(call, session_).columns();
}

void Commands::run_commit_actions() { pgwisp::run_commit_actions(session_); }

}  // namespace pgwisp
