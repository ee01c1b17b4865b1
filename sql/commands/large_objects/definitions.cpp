#include "sql/commands/large_objects/definitions.h"

#include <charconv>

#include "catalog/cluster/cluster.h"
#include "catalog/cluster/database.h"
#include "sql/commands/access/acl.h"
#include "sql/commands/objects/ownership.h"
#include "sql/context/directory.h"
#include "sql/context/session_access.h"
#include "storage/transaction.h"

namespace pgwisp::ddl::large_objects {
namespace {

using catalog::LargeObject;
using catalog::LargeObjects;
using storage::Snapshot;

Oid named_oid(const ast::ObjectName& name) {
  const std::string_view text = name.name.name;
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (end != text.end())
    throw SqlError(SqlState::invalid_text_representation, "invalid input syntax for type oid: \"{}\"", text);
  if (error != std::errc() || (!std::in_range<Oid>(number) && !std::in_range<std::int32_t>(number)))
    throw SqlError(SqlState::numeric_value_out_of_range, "value \"{}\" is out of range for type oid", text);
  return static_cast<Oid>(number);
}

void give_away(Object& object, Oid owner) {
  replace_role(object.acl, object.owner, owner);
  object.owner = owner;
}

std::vector<LargeObject> involving(const Snapshot& snapshot, Oid role) {
  std::vector<LargeObject> objects = LargeObjects(snapshot).all();
  std::erase_if(objects,
                [&](const LargeObject& object) { return object.owner != role && !mentions(object.acl, role); });
  return objects;
}

}  // namespace

bool are_open_to_all(StatementContext& context) { return context.setting("lo_compat_privileges") == "on"; }

void require_owner(StatementContext& context, const LargeObject& object) {
  if (!catalog::has_privileges_of(context.catalog(), context.current_user(), object.owner))
    throw SqlError(SqlState::insufficient_privilege, "must be owner of large object {}", object.oid);
}

void change(Command& command, const ast::ObjectName& name, const std::function<void(Object&)>& edit) {
  const Snapshot latest(command.context.transaction(), Snapshot::Kind::latest);
  LargeObjects objects(latest);
  LargeObject object = objects.get(named_oid(name));
  edit(object);
  objects.put(object);
  command.note_subject({catalog::ObjectClass::large_object, object.oid});
}

void comment(Command& command, const ast::Comment& statement) {
  change(command, statement.target, [&](Object& object) {
    if (!are_open_to_all(command.context)) require_owner(command.context, *object.as<LargeObject>());
    object.comment = statement.text;
  });
}

void change_owner(Command& command, const ast::SetOwner& statement) {
  const Oid owner = command.role(statement.owner).oid;
  change(command, statement.target, [&](Object& object) {
    if (object.owner == owner) return;
    require_owner(command.context, *object.as<LargeObject>());
    require_member_of(command, owner);
    give_away(object, owner);
  });
}

std::vector<LargeObject> those_of(const Command& command, Oid database, Oid role) {
  if (database == command.catalog.database().oid)
    return involving(Snapshot(command.context.transaction(), Snapshot::Kind::latest), role);
  const std::shared_ptr<catalog::Database> other = command.catalog.cluster().find_database(database);
  if (other == nullptr || !LargeObjects::may_be_in(*other->stores)) return {};
  storage::Transaction visit(command.catalog.cluster().locks(), *other->stores,
                             command.context.own_session().link().process_id());
  visit.begin();
  return involving(Snapshot(visit), role);
}

void drop_owned(Command& command, Oid role, const std::function<void(Object&)>& revoke) {
  const Snapshot latest(command.context.transaction(), Snapshot::Kind::latest);
  for (LargeObject& object : involving(latest, role)) {
    if (object.owner == role) {
      LargeObjects(latest).erase(object);
    } else {
      revoke(object);
      LargeObjects(latest).put(object);
    }
  }
}

void reassign_owned(Command& command, Oid role, Oid heir) {
  const Snapshot latest(command.context.transaction(), Snapshot::Kind::latest);
  for (LargeObject& object : involving(latest, role)) {
    if (object.owner != role) continue;
    give_away(object, heir);
    LargeObjects(latest).put(object);
  }
}

}  // namespace pgwisp::ddl::large_objects
