#include "sql/ddl/naming.h"
#include "sql/ddl/statements.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

struct KnownExtension {
  std::string_view name;
  std::string_view version;
  std::string_view comment;
};

constexpr std::string_view plpgsql = "plpgsql";
constexpr KnownExtension known_extensions[] = {
    {"citext", "1.6", "data type for case-insensitive character strings"},
    {"pgcrypto", "1.3", "cryptographic functions"},
    {plpgsql, "1.0", "PL/pgSQL procedural language"},
    {"uuid-ossp", "1.1", "generate universally unique identifiers (UUIDs)"},
};

bool is_available(const KnownExtension& extension) {
  const auto is_member = [&](const registry::Function& function) {
    return function.builtin->extension == extension.name;
  };
  return extension.name == plpgsql || std::ranges::any_of(registry::functions(), is_member);
}

const KnownExtension& available_extension(std::string_view name) {
  std::string names;
  for (const KnownExtension& extension : known_extensions) {
    if (!is_available(extension)) continue;
    if (extension.name == name) return extension;
    names.append(names.empty() ? "" : ", ").append(extension.name);
  }
  throw SqlError(SqlState::feature_not_supported, "extension \"{}\" is not available", name)
      .hint("The available extensions are {}.", names);
}

}  // namespace

void run(const ast::CreateExtension& statement, Command& command) {
  if (!claim_name(command, ObjectKind::extension, oid::none, statement.name, statement.if_not_exists)) return;
  const KnownExtension& known = available_extension(statement.name);
  require_distinct(statement.options);
  if (const auto* version = find_option(statement.options, "new_version");
      version != nullptr && version->as_text() != known.version)
    throw not_supported(fmt::format("version \"{}\" of extension \"{}\"", version->as_text(), known.name));
  catalog::require_privilege(command.catalog, command.catalog.role(), command.catalog.database(),
                             catalog::privilege::create);
  const syntax::Option* schema = find_option(statement.options, "schema");
  const auto extension = command.make<catalog::Extension>(oid::none, known.name);
  extension->relocatable = known.name != plpgsql;
  extension->member_schema = extension->relocatable
                                 ? creation_schema(command, {.schema = schema != nullptr ? schema->as_text() : ""})
                                 : catalog::system_schema;
  extension->version = known.version;
  extension->comment = known.comment;
  command.catalog.put(extension);
}

}  // namespace pgwisp::ddl
