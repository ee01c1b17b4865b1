#include "sql/commands/utility/utility.h"

#include "base/memory_ledger.h"
#include "sql/session/session_state.h"

namespace pgwisp {
namespace {

bool keeps_memory(const syntax::UtilityStatement& statement) {
  if (const auto* listen = statement.as<syntax::Listen>()) return !listen->stops;
  return statement.as<syntax::Prepare>() != nullptr || statement.as<syntax::DeclareCursor>() != nullptr;
}

}  // namespace

Completion run_utility(const syntax::UtilityStatement& statement, const UtilityCall& call) {
  if (keeps_memory(statement)) memory::require_room_to_keep();
  return std::visit([&](const auto& command) { return commands::run(command, call); }, statement.body);
}

UtilityColumns utility_columns(const CompiledStatement& statement, SessionState& session) {
  const auto* utility = statement.syntax != nullptr ? statement.syntax->as<syntax::UtilityStatement>() : nullptr;
  if (utility == nullptr) return std::nullopt;
  // Those of a CALL were found with the types of its parameters.
  if (!statement.columns.empty()) return statement.columns;
  return std::visit(
      [&](const auto& command) -> UtilityColumns {
        if constexpr (requires { commands::columns_of(command, session); }) {
          return commands::columns_of(command, session);
        } else {
          return std::nullopt;
        }
      },
      utility->body);
}

namespace commands {

Completion run(const syntax::Listen& listen, const UtilityCall& call) {
  if (listen.stops) {
    call.session.listener().unlisten(listen.channel);
    return {"UNLISTEN"};
  }
  call.session.listener().listen(listen.channel);
  return {"LISTEN"};
}

Completion run(const syntax::Notify& notify, const UtilityCall& call) {
  call.session.listener().notify(notify.channel, notify.payload);
  return {"NOTIFY"};
}

ResultColumn text_column(std::string_view name) { return {std::string(name), {oid::text, -1, oid::default_collation}}; }

void send_row(RowSink& sink, std::initializer_list<Datum> values) {
  const Datum* row = values.begin();
  sink.accept({&row, 1});
}

}  // namespace commands
}  // namespace pgwisp
