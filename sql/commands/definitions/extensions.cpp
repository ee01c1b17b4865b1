#include <algorithm>

#include "sql/commands/naming.h"
#include "sql/commands/statements.h"
#include "types/extension.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

const ExtensionDescriptor& available_extension(std::string_view name) {
  std::string names;
  for (const ExtensionDescriptor* extension : registry::extensions()) {
    if (extension->name == name) return *extension;
    names.append(names.empty() ? "" : ", ").append(extension->name);
  }
  throw SqlError(SqlState::feature_not_supported, "extension \"{}\" is not available", name)
      .hint("The available extensions are {}.", names);
}

}  // namespace

void run(const ast::CreateExtension& statement, Command& command) {
  if (!claim_name(command, ObjectKind::extension, oid::none, statement.name, statement.if_not_exists)) return;
  const ExtensionDescriptor& known = available_extension(statement.name);
  require_distinct(statement.options);
  const syntax::Option* wanted = find_option(statement.options, "new_version");
  const std::string version(wanted != nullptr ? std::string(wanted->as_text()) : known.versions.back());
  if (std::ranges::count(known.versions, version) == 0)
    throw not_supported(fmt::format("version \"{}\" of extension \"{}\"", version, known.name));
  catalog::require_privilege(command.catalog, command.catalog.role(), command.catalog.database(),
                             catalog::privilege::create);
  const syntax::Option* schema = find_option(statement.options, "schema");
  const auto extension = command.make<catalog::Extension>(oid::none, known.name);
  extension->relocatable = known.is_relocatable;
  extension->member_schema = extension->relocatable
                                 ? creation_schema(command, {.schema = schema != nullptr ? schema->as_text() : ""})
                                 : catalog::system_schema;
  extension->version = version;
  extension->comment = known.comment;
  command.catalog.put(extension);
}

}  // namespace pgwisp::ddl
