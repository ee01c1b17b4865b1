#include "sql/commands/command.h"

#include "catalog/built_in/amendments.h"
#include "sql/commands/events/event_log.h"
#include "sql/commands/tables/columns.h"
#include "sql/exec/partitions/partition_choice.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/write/after_queue.h"

namespace pgwisp::ddl {

void Command::change_object(Oid oid, const std::function<void(Object&)>& edit) {
  const Object* object = catalog.find(oid);
  if (object == nullptr) throw SqlError(SqlState::undefined_object, "object with OID {} has just been dropped", oid);
  const std::shared_ptr<Object> changed = catalog.edit(object->object_kind, oid);
  edit(*changed);
  catalog.put(changed);
}

void Command::note_subject(const catalog::Address& subject) const {
  if (events != nullptr && !events->running.subject) events->running.subject = subject;
}

void Command::note_made(Oid object) const { events->running.made.push_back(object); }

void Command::notify(SqlError notice, Severity severity) const {
  notice.fields().severity = severity;
  notice.fields().location = -1;
  context.notice(notice.fields());
}

void Command::skip_or_raise(bool lenient, SqlError error) const {
  if (!lenient) throw error;
  Diagnostic& fields = error.fields();
  if (fields.message.find("already exists") == std::string::npos) fields.state = SqlState::successful_completion;
  fields.message += ", skipping";
  notify(std::move(error));
}

const Relation* Command::open_owned(const syntax::QualifiedName& name, LockMode mode, bool if_exists) {
  // Checked first as well, so that a stranger cannot queue for a strong lock.
  if (const Relation* unlocked = catalog.find_relation(name_of(name))) require_owner(*unlocked);
  if (const Relation* relation = catalog.try_open_relation(name_of(name), mode)) {
    require_owner(*relation);
    note_found(*this, address_of(*relation));
    return relation;
  }
  if (!if_exists && !name.schema.empty()) catalog.named_schema({name.database, name.schema, name.name});
  const catalog::QualifiedName shown{.schema = if_exists ? "" : name.schema, .name = name.name};
  skip_or_raise(if_exists, {SqlState::undefined_table, "relation \"{}\" does not exist", shown.text()});
  return nullptr;
}

void Command::require_owner(const Object& object) const {
  catalog::require_ownership(catalog, object);
  refuse_if_built_in(object);
}

void Command::refuse_if_built_in(const Object& object) const {
  if (!catalog::is_built_in(catalog, object)) return;
  if (object.object_kind != ObjectKind::relation) throw not_supported("changing a built-in object");
  throw SqlError(SqlState::insufficient_privilege, "permission denied: \"{}\" is a system catalog", object.name);
}

namespace {

bool is_named_by_active_query(StatementContext& context, const Relation& relation) {
  return context.is_in_use(relation.oid) || context.after_queue().triggers().is_using(relation.oid);
}

/// A query on an ancestor locks the partitions that it reaches.
bool is_reached_by_active_query(StatementContext& context, const Relation& relation) {
  if (relation.partition_bound == nullptr || !exec::has_used_partition(relation.oid, context)) return false;
  for (const Relation* table = &relation; table->is_partition;) {
    table = &context.catalog().relation(table->partition_parent());
    if (is_named_by_active_query(context, *table)) return true;
  }
  return false;
}

}  // namespace

void Command::require_idle(const Relation& relation, std::string_view verb) const {
  if (is_named_by_active_query(context, relation) || is_reached_by_active_query(context, relation)) {
    throw SqlError(SqlState::object_in_use,
                   "cannot {} \"{}\" because it is being used by active queries in this session", verb, relation.name);
  }
  if (context.after_queue().has_events_for(relation.oid))
    throw SqlError(SqlState::object_in_use, "cannot {} \"{}\" because it has pending trigger events", verb,
                   relation.name);
}

const catalog::Role& Command::role(const ast::RoleName& name) const {
  if (name.form == ast::RoleName::current_user) return catalog.get<catalog::Role>(context.current_user());
  if (name.form == ast::RoleName::session_user) return catalog.get<catalog::Role>(context.session_user());
  if (const catalog::Role* found = catalog.find_role(name.name)) return *found;
  throw SqlError(SqlState::undefined_object, "role \"{}\" does not exist",
                 name.form == ast::RoleName::everyone ? "public" : name.name);
}

void require_distinct(syntax::List<syntax::Option> options) {
  for (const syntax::Option& option : options) {
    if (find_option(options, option.name) != &option)
      throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(option.location);
  }
}

const syntax::Option* find_option(syntax::List<syntax::Option> options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &syntax::Option::name);
  return found != options.end() ? &*found : nullptr;
}

SqlError wrong_kind(const Object& object, std::string_view expected) {
  return {SqlState::wrong_object_type, "\"{}\" is not {}", object.name, expected};
}

int column_number(const Relation& relation, std::string_view name) {
  if (const int number = relation.find_column(name); number != 0) return number;
  if (is_system_column(relation, name))
    throw SqlError(SqlState::feature_not_supported, "cannot alter system column \"{}\"", name);
  throw SqlError(SqlState::undefined_column, "column \"{}\" of relation \"{}\" does not exist", name, relation.name);
}

}  // namespace pgwisp::ddl
