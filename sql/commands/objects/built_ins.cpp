#include "sql/commands/objects/built_ins.h"

#include "catalog/built_in/amendments.h"

namespace pgwisp::ddl {

void amend(Command& command, const Object& object, const std::function<void(Object&)>& edit) {
  if (!catalog::is_built_in(command.catalog, object)) return command.change_object(object.oid, edit);
  const std::string name = std::to_string(object.oid);
  command.catalog.reserve_name(ObjectKind::amendment, oid::none, name);
  if (const auto* existing = catalog::find_amendment(command.catalog, object.oid))
    return command.change_object(existing->oid, edit);
  const auto amendment = command.make<catalog::Amendment>(oid::none, name);
  amendment->subject = object.oid;
  amendment->subject_kind = object.object_kind;
  amendment->owner = object.owner;
  amendment->acl = object.acl;
  edit(*amendment);
  command.catalog.put(amendment);
}

}  // namespace pgwisp::ddl
