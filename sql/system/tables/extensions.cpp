#include "sql/commands/extensions/packages.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

/// The extensions that are installed, and those that could be.
namespace pgwisp::system_tables {
namespace {

using catalog::Extension;
using ddl::ExtensionPackage;

void pg_extension(SystemRows& rows) {
  for (const Extension* extension : rows.objects<Extension>()) {
    std::vector<Oid> tables;
    std::vector<std::string> conditions;
    for (const auto& [table, condition] : extension->configuration) {
      if (rows.catalog().objects().find(table) == nullptr) continue;
      tables.push_back(table);
      conditions.push_back(condition);
    }
    rows.add({{"oid", extension->oid},
              {"extname", extension->name},
              {"extowner", extension->owner},
              {"extnamespace", extension->member_schema},
              {"extrelocatable", extension->relocatable},
              {"extversion", extension->version},
              {"extconfig", Cell::unless_empty(tables)},
              {"extcondition", Cell::unless_empty(conditions)}});
  }
}

/// Empty if it is not installed.
std::string_view installed_version(const SystemRows& rows, const ExtensionPackage& package) {
  const auto* installed = rows.catalog().objects().find<Extension>(oid::none, package.name());
  return installed != nullptr ? installed->version : std::string_view();
}

void pg_available_extensions(SystemRows& rows) {
  for (const ExtensionPackage& package : ExtensionPackage::all(rows.context())) {
    rows.add({{"name", package.name()},
              {"default_version", Cell::unless_empty(package.control().default_version)},
              {"installed_version", Cell::unless_empty(installed_version(rows, package))},
              {"comment", Cell::unless_empty(package.control().comment)}});
  }
}

void pg_available_extension_versions(SystemRows& rows) {
  for (const ExtensionPackage& package : ExtensionPackage::all(rows.context())) {
    for (const std::string& version : package.versions()) {
      const std::vector<std::string> path = package.installation_path(version);
      if (path.empty()) continue;
      // Updates change neither the schema nor the comment.
      const ddl::ExtensionControl first = package.control_of(path.front());
      const ddl::ExtensionControl control = package.control_of(version);
      rows.add({{"name", package.name()},
                {"version", version},
                {"installed", installed_version(rows, package) == version},
                {"superuser", control.superuser},
                {"trusted", control.trusted},
                {"relocatable", control.relocatable},
                {"schema", Cell::unless_empty(first.schema)},
                {"requires", Cell::unless_empty(control.required)},
                {"comment", Cell::unless_empty(first.comment)}});
    }
  }
}

constexpr SystemTable tables_of_extensions[] = {
    {3079, "pg_extension", 10074, 10073,
     "oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool, extversion text, extconfig _oid?, "
     "extcondition _text?",
     pg_extension, 2},
    {12081, "pg_available_extensions", 12083, 12082,
     "name name, default_version text, installed_version text, comment text", pg_available_extensions, 4},
    {12085, "pg_available_extension_versions", 12087, 12086,
     "name name, version text, installed bool, superuser bool, trusted bool, relocatable bool, schema name, "
     "requires _name, comment text",
     pg_available_extension_versions, 4},
};

}  // namespace

constinit const Group extension_tables = tables_of_extensions;

}  // namespace pgwisp::system_tables
