#include "base/ascii.h"
#include "catalog/objects/event_trigger.h"
#include "sql/commands/events/changes.h"
#include "sql/commands/events/command_tags.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"

namespace pgwisp::ddl {
namespace {

std::vector<std::string> filtered_tags(syntax::List<syntax::Option> filters, catalog::DdlEvent event) {
  for (const syntax::Option& filter : filters) {
    if (filter.name != "tag")
      throw SqlError(SqlState::syntax_error, "unrecognized filter variable \"{}\"", filter.name);
    if (&filter != filters.data())
      throw SqlError(SqlState::syntax_error, "filter variable \"tag\" specified more than once");
  }
  if (event == catalog::DdlEvent::login && !filters.empty())
    throw SqlError(SqlState::feature_not_supported, "tag filtering is not supported for login event triggers");
  std::vector<std::string> tags;
  const bool is_rewrite = event == catalog::DdlEvent::table_rewrite;
  for (const std::string_view written : filters.empty() ? syntax::Names() : filters.front().names) {
    const std::string& tag = tags.emplace_back(ascii::to_upper(written));
    if (!is_rewrite && !is_command_tag(tag))
      throw SqlError(SqlState::syntax_error, "filter value \"{}\" not recognized for filter variable \"tag\"", written);
    if (!(is_rewrite ? may_rewrite_table(tag) : fires_event_triggers(tag)))
      throw SqlError(SqlState::feature_not_supported, "event triggers are not supported for {}", written);
  }
  return tags;
}

}  // namespace

void run(const ast::CreateEventTrigger& statement, Command& command) {
  if (!command.is_superuser())
    throw SqlError(SqlState::insufficient_privilege, "permission denied to create event trigger \"{}\"", statement.name)
        .hint("Only a superuser can.");
  const auto* event = std::ranges::find(catalog::ddl_event_names, statement.event);
  if (event == std::end(catalog::ddl_event_names))
    throw SqlError(SqlState::syntax_error, "unrecognized event name \"{}\"", statement.event);
  if (statement.event == event_name(catalog::DdlEvent::login) && !changes::login_events.apply()) {
    throw SqlError(SqlState::syntax_error, "unrecognized event name \"{}\"", statement.event)
        .hint("{}", changes::login_events.hint());
  }
  const auto trigger = command.make<catalog::EventTrigger>(oid::none, statement.name);
  trigger->event = static_cast<catalog::DdlEvent>(event - std::begin(catalog::ddl_event_names));
  trigger->tags = filtered_tags(statement.filters, trigger->event);
  claim_name(command, ObjectKind::event_trigger, oid::none, statement.name);
  const catalog::QualifiedName name = name_of(statement.function);
  const catalog::Routine& function = named_function(command, name, {});
  if (function.result != oid::event_trigger)
    throw SqlError(SqlState::invalid_object_definition, "function {} must return type event_trigger", name.text());
  trigger->function = function.oid;
  command.catalog.put(trigger);
}

void run(const ast::AlterEventTrigger& statement, Command& command) {
  const Target target =
      find_owned_target(command, {ast::ObjectType::event_trigger, {.name = statement.name}}, LockMode::access_share);
  command.change<catalog::EventTrigger>(target.object->oid, [&](catalog::EventTrigger& changed) {
    changed.firing = static_cast<catalog::Firing>(statement.firing);
  });
}

}  // namespace pgwisp::ddl
