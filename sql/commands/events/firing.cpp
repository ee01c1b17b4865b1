#include "sql/commands/events/firing.h"

#include "catalog/objects/event_trigger.h"
#include "sql/commands/ddl.h"
#include "sql/commands/events/changes.h"
#include "sql/commands/events/command_tags.h"
#include "sql/commands/events/event_log.h"
#include "sql/commands/kinds/kind_commands.h"
#include "sql/commands/statements.h"
#include "sql/context/routine_calls.h"

namespace pgwisp::ddl {
namespace {

using catalog::DdlEvent;
using catalog::EventTrigger;

/// COMMENT and GRANT have one tag for every kind, but those of the cluster and event triggers are not watched.
bool is_watched(const syntax::DdlStatement& statement) {
  std::optional<ast::ObjectType> word;
  if (const auto* comment = std::get_if<ast::Comment>(&statement.body)) word = comment->target.type;
  if (const auto* grant = std::get_if<ast::Grant>(&statement.body)) word = grant->type;
  if (!word) return fires_event_triggers(statement.tag);
  const std::optional<ObjectKind> kind = find_kind_named(*word);
  return kind ? kind != ObjectKind::event_trigger && !catalog::belongs_to_cluster(*kind)
              : word != ast::ObjectType::parameter;
}

bool needs_log(const Command& command) {
  return std::ranges::any_of(command.catalog.objects().all<EventTrigger>(), [](const EventTrigger* trigger) {
    return trigger->event != DdlEvent::command_start && trigger->event != DdlEvent::login &&
           trigger->firing != catalog::Firing::disabled;
  });
}

void fire(Command& command, DdlEvent event, std::string_view tag) {
  if (changes::event_trigger_switch.apply() && command.context.setting("event_triggers") == "off") return;
  const auto in_this_role = command.context.is_replica() ? catalog::Firing::replica : catalog::Firing::origin;
  // By the triggers' names. They are copies, since a function may change the catalog.
  std::map<std::string, Oid> functions;
  for (const EventTrigger* trigger : command.catalog.objects().all<EventTrigger>()) {
    if (trigger->event == event && (trigger->firing == catalog::Firing::always || trigger->firing == in_this_role) &&
        (trigger->tags.empty() || std::ranges::count(trigger->tags, tag) != 0))
      functions.emplace(trigger->name, trigger->function);
  }
  for (const auto& [name, function] : functions)
    command.context.routine_calls().call_event_trigger(function, event_name(event), tag);
}

/// Makes a log the command's, and the session's innermost, for as long as it lives.
class LogScope {
 public:
  LogScope(Command& command, EventLog& log)
      : command_(command), outer_(std::exchange(command.context.routine_calls().event_log, &log)) {
    command.events = &log;
  }
  LogScope(const LogScope&) = delete;
  LogScope& operator=(const LogScope&) = delete;
  ~LogScope() {
    command_.events = nullptr;
    command_.context.routine_calls().event_log = outer_;
  }

 private:
  Command& command_;
  const EventLog* outer_;
};

}  // namespace

void run_with_event_triggers(const syntax::DdlStatement& statement, Command& command) {
  if (!is_watched(statement)) return run(statement, command);
  if (!needs_log(command)) {
    fire(command, DdlEvent::command_start, statement.tag);
    return run(statement, command);
  }
  EventLog log;
  const LogScope scope(command, log);
  fire(command, DdlEvent::command_start, statement.tag);
  run(statement, command);
  for (const auto& [table, reasons] : log.rewrites) {
    log.rewritten_table = table;
    fire(command, DdlEvent::table_rewrite, statement.tag);
  }
  log.rewritten_table = oid::none;
  log.is_in_drop_event = true;
  if (!log.dropped.empty()) fire(command, DdlEvent::drop, statement.tag);
  log.is_in_drop_event = false;
  fire(command, DdlEvent::command_end, statement.tag);
}

}  // namespace pgwisp::ddl

void pgwisp::fire_login_triggers(StatementContext& context) {
  if (!context.catalog().objects().may_have(catalog::ObjectKind::event_trigger)) return;
  ddl::Command command(context);
  ddl::fire(command, catalog::DdlEvent::login, "LOGIN");
}
