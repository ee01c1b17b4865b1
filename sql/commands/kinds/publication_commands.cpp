#include "catalog/objects/publication.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/ownership.h"

namespace pgwisp::ddl {
namespace {

void change_publication_owner(Command& command, const Object& object, Oid owner) {
  if (object.owner == owner) return;
  usual::require_right_to_give_away(command, object, owner);
  if (!command.is_superuser()) {
    require_privilege(command.catalog, owner, command.catalog.database(), catalog::privilege::create);
    const std::vector<const Object*> members = command.catalog.objects().dependents(object.oid);
    if (object.as<catalog::Publication>()->all_tables ||
        std::ranges::count(members, ObjectKind::published_schema, &Object::object_kind) != 0)
      usual::require_superuser_owner(command, object, owner);
  }
  transfer(command, object.oid, owner);
}

template <class Entry, catalog::ObjectClass MemberClass>
std::string describe_published(const Command& command, const catalog::Address& address) {
  const auto& entry = command.catalog.get<Entry>(address.oid);
  return fmt::format("publication of {} in publication {}", describe(command, {MemberClass, entry.member}),
                     command.catalog.get<catalog::Publication>(entry.publication).name);
}

}  // namespace

constinit const KindCommands commands_for_publication{
    .describe = usual::describe,
    .words = {ast::ObjectType::publication},
    .find = usual::find,
    .comment = usual::comment,
    .rename = usual::rename,
    .change_owner = change_publication_owner,
};

constinit const KindCommands commands_for_published_table{
    .describe = describe_published<catalog::PublishedTable, catalog::ObjectClass::relation>};

constinit const KindCommands commands_for_published_schema{
    .describe = describe_published<catalog::PublishedSchema, catalog::ObjectClass::schema>};

}  // namespace pgwisp::ddl
