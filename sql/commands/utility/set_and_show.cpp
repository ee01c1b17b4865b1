#include "sql/commands/utility/utility.h"
#include "sql/routines/routine_context.h"
#include "sql/statements/setting_changes.h"

namespace pgwisp::commands {
namespace {

const SettingDefinition& shown_setting(const syntax::Show& show, RoutineContext& session) {
  if (const SettingDefinition* definition = session.settings().find(show.name)) return *definition;
  throw unknown_setting(show.name);
}

}  // namespace

Completion run(const syntax::SetVariable& set, const UtilityCall& call) {
  RoutineContext& session = call.session;
  if (set.kind == syntax::SetVariable::reset_all) {
    session.settings().reset_all();
    return {"RESET"};
  }
  if (set.is_local) session.control().warn_unless_block("SET LOCAL");
  const bool resets = set.kind == syntax::SetVariable::reset;
  if (resets && set.name == "transaction_isolation") session.control().warn_unless_block("RESET TRANSACTION");
  const SettingDefinition& definition = session.settings().find_or_define(set.name);
  change_setting(definition, assigned_text(set, definition, session),
                 set.is_local ? SettingScope::local : SettingScope::session, SettingSource::session, session);
  return {resets ? "RESET" : "SET"};
}

UtilityColumns columns_of(const syntax::Show& show, RoutineContext& session) {
  if (show.name == "all") return std::vector{text_column("name"), text_column("setting"), text_column("description")};
  return std::vector{text_column(shown_setting(show, session).name)};
}

Completion run(const syntax::Show& show, const UtilityCall& call) {
  RoutineContext& session = call.session;
  if (show.name != "all") {
    send_row(call.sink, {Datum::of_bytes(current_setting(session, shown_setting(show, session)))});
    return {"SHOW"};
  }
  for (const SettingRow& row : session.own_session().setting_rows()) {
    send_row(call.sink,
             {Datum::of_bytes(row.name), Datum::of_bytes(session.setting(row.name)), Datum::of_bytes(row.category)});
  }
  return {"SHOW"};
}

}  // namespace pgwisp::commands
