#include "sql/commands/objects/ownership.h"

#include "catalog/changes.h"
#include "sql/commands/access/acl.h"
#include "sql/commands/kinds/kind_commands.h"
#include "sql/commands/tables/sequences.h"

namespace pgwisp::ddl {

std::vector<Oid> with_attachments(const Command& command, const Relation& relation) {
  std::vector<Oid> all = owned_sequences(command, relation.oid);
  all.insert(all.end(), relation.indexes.begin(), relation.indexes.end());
  all.push_back(relation.oid);
  return all;
}

void require_member_of(const Command& command, Oid role) {
  if (catalog::may_become(command.catalog, command.catalog.role(), role)) return;
  throw SqlError(SqlState::insufficient_privilege, "must be {} \"{}\"",
                 changes::role_grant_options.apply() ? "able to SET ROLE" : "member of role",
                 command.catalog.get<catalog::Role>(role).name);
}

void transfer(Command& command, Oid oid, Oid owner) {
  command.change_object(oid, [&](Object& object) {
    replace_role(object.acl, object.owner, owner);
    if (object.object_kind == ObjectKind::relation) {
      auto& relation = static_cast<Relation&>(object);
      for (const int number : relation.columns_with_acls())
        replace_role(relation.column_acl(number), object.owner, owner);
    }
    object.owner = owner;
  });
}

void change_owner(Command& command, const Object& object, Oid owner) {
  commands_of(object.object_kind).change_owner(command, object, owner);
}

}  // namespace pgwisp::ddl
