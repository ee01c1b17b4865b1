#include "sql/commands/kinds/kind_commands.h"

#include "base/ascii.h"
#include "sql/commands/objects/fixed_objects.h"

namespace pgwisp::ddl {
namespace {

#define PGWISP_POINT_AT_COMMANDS(name, table) &commands_for_##name,
constexpr const KindCommands* command_rows[] = {PGWISP_OBJECT_KINDS(PGWISP_POINT_AT_COMMANDS)};
#undef PGWISP_POINT_AT_COMMANDS

}  // namespace

Target Lookup::missing(const SqlError& error) const {
  command.skip_or_raise(if_exists, error);
  return {};
}

Target Lookup::or_missing(const Object* found, ObjectKind sought) const {
  if (found != nullptr) return {found};
  const catalog::Kind& row = catalog::kind_of(sought);
  return missing({row.missing, "{} \"{}\" does not exist", row.noun, name.text()});
}

bool Lookup::skips_missing_type() const {
  if (!if_exists || !written.arguments) return false;
  for (const syntax::TypeName* type : *written.arguments) {
    if (type == nullptr || find_type(*type, command.context)) continue;
    missing({SqlState::undefined_object, "type \"{}\" does not exist", written_type_name(*type)});
    return true;
  }
  return false;
}

const KindCommands& commands_of(ObjectKind kind) { return *command_rows[static_cast<std::size_t>(kind)]; }

std::optional<ObjectKind> find_kind_named(ast::ObjectType word) {
  for (const ObjectKind kind : catalog::object_kinds) {
    if (commands_of(kind).words.has(word)) return kind;
  }
  return std::nullopt;
}

ObjectKind kind_named(ast::ObjectType word) {
  if (const std::optional<ObjectKind> kind = find_kind_named(word)) return *kind;
  throw not_supported(fmt::format("an object of the kind \"{}\"", ascii::to_lower(keyword_of(word))));
}

void require_control(const Command& command, const Object& object) {
  const auto check = commands_of(object.object_kind).require_control;
  if (check != nullptr) return check(command, object);
  catalog::require_ownership(command.catalog, object);
}

}  // namespace pgwisp::ddl
