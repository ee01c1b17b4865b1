#include "sql/commands/tables/maintenance.h"

#include "catalog/changes.h"
#include "sql/commands/events/event_log.h"
#include "sql/context/session_access.h"

namespace pgwisp::ddl {

bool may_maintain(const catalog::Transaction& catalog, const Relation& relation) {
  if (!changes::maintain_privilege.apply()) return has_privileges_of(catalog, catalog.role(), relation.owner);
  const Relation& table = relation.is_index() ? catalog.relation(relation.index.table) : relation;
  if (table.kind == RelationKind::sequence) return has_privileges_of(catalog, catalog.role(), relation.owner);
  return (held_privileges(catalog, catalog.role(), table) & catalog::privilege::maintain) != 0;
}

void require_right_to_maintain(const catalog::Transaction& catalog, const Relation& relation) {
  if (!changes::maintain_privilege.apply()) return require_ownership(catalog, relation);
  if (may_maintain(catalog, relation)) return;
  throw SqlError(SqlState::insufficient_privilege, "permission denied for {} {}", kind_name(relation), relation.name);
}

void require_right_to_maintain_all(const catalog::Transaction& catalog, const Object& holder) {
  if (!has_privileges_of(catalog, catalog.role(), catalog::maintain_role)) require_ownership(catalog, holder);
}

const Relation& open_maintained(Command& command, const syntax::QualifiedName& name, LockMode mode) {
  const Relation* unlocked = command.catalog.find_relation(name_of(name));
  if (unlocked == nullptr || !changes::maintain_privilege.apply()) return *command.open_owned(name, mode);
  // Checked first as well, so that a stranger cannot queue for a strong lock.
  require_right_to_maintain(command.catalog, *unlocked);
  const Relation& relation = command.catalog.open_relation(name_of(name), mode);
  require_right_to_maintain(command.catalog, relation);
  command.refuse_if_built_in(relation);
  note_found(command, address_of(relation));
  return relation;
}

void with_safe_search_path(StatementContext& context, const std::function<void()>& work) {
  if (!changes::safe_search_path.apply()) return work();
  const std::string own = context.setting("search_path");
  context.own_session().set_config("search_path", "pg_catalog, pg_temp", true);
  work();  // after an error, the rollback puts the setting back
  context.own_session().set_config("search_path", own, true);
}

}  // namespace pgwisp::ddl
