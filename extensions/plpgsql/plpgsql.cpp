#include <algorithm>

#include "catalog/objects/routine.h"
#include "sql/context/settings/value.h"
#include "types/extension.h"

// Every database begins with this extension. The language itself is in sql/routines/plpgsql/.
namespace pgwisp {
namespace {

using namespace setting_table;

void check_extra_checks(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  const auto names = split_identifiers(value.text);
  const auto is_known = [&](const std::string& name) {
    return name == "shadowed_variables" || name == "too_many_rows" || name == "strict_multi_assignment" ||
           (names->size() == 1 && (name == "all" || name == "none"));
  };
  if (!names || !std::ranges::all_of(*names, is_known)) throw invalid_setting(definition, value.text);
}

constexpr SettingDefinition settings[] = {
    boolean("plpgsql.check_asserts", user, "on"),
    string("plpgsql.extra_errors", user, "none").with(SettingDefinition::list).checked_by(check_extra_checks),
    string("plpgsql.extra_warnings", user, "none").with(SettingDefinition::list).checked_by(check_extra_checks),
    boolean("plpgsql.print_strict_params", user, "off"),
    choice("plpgsql.variable_conflict", superuser, "error", "error,use_variable,use_column"),
};

constexpr std::string_view versions[] = {"1.0"};

}  // namespace

extern constinit const ExtensionDescriptor plpgsql_extension{.name = "plpgsql",
                                                             .comment = "PL/pgSQL procedural language",
                                                             .versions = versions,
                                                             .is_relocatable = false,
                                                             .settings = settings,
                                                             .language = static_cast<Oid>(catalog::Language::plpgsql)};

}  // namespace pgwisp
