#include "sql/commands/extensibility/definition_options.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/fixed_objects.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

std::string describe_cast(const Command& command, const catalog::Address& address) {
  const auto& cast = command.catalog.get<catalog::Cast>(address.oid);
  return fmt::format("cast from {} to {}", deparse::type_name(command.catalog, cast.source),
                     deparse::type_name(command.catalog, cast.target));
}

Target find_cast_target(const Lookup& lookup) {
  if (lookup.skips_missing_type()) return {};
  const Command& command = lookup.command;
  const syntax::List<const syntax::TypeName*> sides = lookup.written.arguments.value();
  const Oid source = bind_type(*sides[0], command.context).oid;
  const Oid target = bind_type(*sides[1], command.context).oid;
  if (const catalog::Cast* cast = command.catalog.find_cast(source, target)) return {cast};
  return lookup.missing(
      {SqlState::undefined_object, "cast from type {} to type {} does not exist",
       lookup.if_exists ? written_type_name(*sides[0]) : deparse::type_name(command.catalog, source),
       lookup.if_exists ? written_type_name(*sides[1]) : deparse::type_name(command.catalog, target)});
}

void require_control_of_cast(const Command& command, const Object& object) {
  require_owner_of_either(command, object.as<catalog::Cast>()->source, object.as<catalog::Cast>()->target);
}

}  // namespace

constinit const KindCommands commands_for_cast{
    .describe = describe_cast,
    .words = {ast::ObjectType::cast},
    .find = find_cast_target,
    .comment = usual::comment_unless_built_in,
    .require_control = require_control_of_cast,
};

}  // namespace pgwisp::ddl
