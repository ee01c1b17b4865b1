#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/privileges.h"
#include "sql/deparse/definitions.h"
#include "sql/deparse/names.h"
#include "sql/system/information_schema/standard_terms.h"
#include "sql/system/table_groups.h"

/// The views of information_schema that describe schemas, domains, routines, collations and roles.
namespace pgwisp::system_tables {
namespace {

using catalog::Routine;
using catalog::RoutineKind;

void catalog_name(SystemRows& rows) { rows.add({{"catalog_name", rows.catalog().database().name}}); }

void schemata(SystemRows& rows) {
  for (const auto* schema : rows.objects<catalog::Schema>()) {
    if (!has_any_privilege(rows, *schema, catalog::privilege::usage | catalog::privilege::create)) continue;
    rows.add({{"catalog_name", rows.catalog().database().name},
              {"schema_name", schema->name},
              {"schema_owner", rows.role_name(schema->owner)}});
  }
}

void domains(SystemRows& rows) {
  for (const auto* domain : rows.objects<catalog::UserType>()) {
    const Type& type = domain->type;
    if (type.kind != TypeKind::domain || !has_any_privilege(rows, *domain, catalog::privilege::usage)) continue;
    set_name(rows, "domain", *domain);
    set_type_description(rows, {type.element, type.base_typmod, type.collation});
    if (const Type& base = rows.catalog().type(type.element); base.is_array()) {
      const bool is_built_in = rows.catalog().schema_of(base) == catalog::system_schema;
      rows.set({{"data_type", is_built_in ? deparse::type_name(rows.catalog(), base.oid) : "USER-DEFINED"}});
    }
    if (domain->default_value)
      rows.set({{"domain_default", deparse::expression(rows.context(), *domain->default_value)}});
    rows.add({{"dtd_identifier", "1"}});
  }
}

std::vector<const Routine*> usable_routines(const SystemRows& rows) {
  std::vector<const Routine*> routines = rows.objects<Routine>({}, "routine_name");
  std::erase_if(routines,
                [&](const Routine* one) { return !has_any_privilege(rows, *one, catalog::privilege::execute); });
  return routines;
}

void set_specific_name(SystemRows& rows, const Routine& routine) {
  set_name(rows, "specific", rows.catalog().schema_of(routine), specific_name(routine));
}

void routines(SystemRows& rows) {
  for (const Routine* routine : usable_routines(rows)) {
    const bool is_procedure = routine->kind == RoutineKind::procedure;
    set_specific_name(rows, *routine);
    set_name(rows, "routine", rows.catalog().schema_of(*routine), routine->name);
    if (!is_procedure) {
      set_type_name(rows, rows.catalog().type(routine->result), "type_udt");
      rows.set({{"dtd_identifier", "0"}, {"is_null_call", yes_or_no(routine->strict)}});
    }
    rows.add(
        {{"routine_type", is_procedure ? "PROCEDURE" : Cell::when(routine->kind == RoutineKind::function, "FUNCTION")},
         {"routine_body", routine->language == catalog::Language::sql ? "SQL" : "EXTERNAL"},
         {"routine_definition",
          Cell::when(is_owned(rows, *routine), routine->builtin != nullptr ? routine->name : routine->source)},
         {"external_language", ascii::to_upper(catalog::language_name(routine->language))},
         {"parameter_style", "GENERAL"},
         {"is_deterministic", yes_or_no(routine->volatility == Volatility::immutable)},
         {"sql_data_access", "MODIFIES"},
         {"schema_level_routine", "YES"},
         {"max_dynamic_result_sets", 0},
         {"security_type", routine->security_definer ? "DEFINER" : "INVOKER"},
         {"as_locator", "NO"},
         {"is_udt_dependent", "NO"}});
  }
}

void parameters(SystemRows& rows) {
  for (const Routine* routine : usable_routines(rows)) {
    int position = 0;
    for (const catalog::RoutineParameter& parameter : routine->parameters) {
      ++position;
      const Type* type = rows.catalog().find_type(parameter.type);
      if (type == nullptr) continue;
      set_specific_name(rows, *routine);
      set_type_name(rows, *type);
      if (parameter.has_default() && is_owned(rows, *routine)) {
        rows.set({{"parameter_default", deparse::parameter_default(rows.context(), parameter)}});
      }
      rows.add({{"ordinal_position", position},
                {"parameter_mode", !parameter.is_output() ? "IN"
                                   : parameter.is_input() ? "INOUT"
                                                          : "OUT"},
                {"is_result", "NO"},
                {"as_locator", "NO"},
                {"parameter_name", Cell::unless_empty(parameter.name)},
                {"dtd_identifier", std::to_string(position)}});
    }
  }
}

void collations(SystemRows& rows) {
  for (const auto* collation : rows.objects<catalog::CollationDefinition>()) {
    set_name(rows, "collation", *collation);
    rows.add({{"pad_attribute", "NO PAD"}});
  }
}

void collation_character_sets(SystemRows& rows) {
  for (const auto* collation : rows.objects<catalog::CollationDefinition>()) {
    set_name(rows, "collation", *collation);
    rows.add({{"character_set_name", "UTF8"}});
  }
}

void character_sets(SystemRows& rows) {
  rows.add({{"character_set_name", "UTF8"},
            {"character_repertoire", "UCS"},
            {"form_of_use", "UTF8"},
            {"default_collate_catalog", rows.catalog().database().name}});
}

void enabled_roles(SystemRows& rows) {
  for (const auto* role : rows.objects<catalog::Role>()) {
    if (catalog::has_privileges_of(rows.catalog(), rows.catalog().role(), role->oid))
      rows.add({{"role_name", role->name}});
  }
}

constexpr SystemTable object_views[] = {
    {13227, "information_schema_catalog_name", 13229, 13228, "catalog_name sql_identifier", catalog_name},
    {13382, "schemata", 13384, 13383,
     "catalog_name sql_identifier, schema_name sql_identifier, schema_owner sql_identifier, "
     "default_character_set_catalog sql_identifier, default_character_set_schema sql_identifier, "
     "default_character_set_name sql_identifier, sql_path character_data",
     schemata, 5},
    {13320, "domains", 13322, 13321,
     "domain_catalog sql_identifier, domain_schema sql_identifier, domain_name sql_identifier, "
     "data_type character_data, character_maximum_length cardinal_number, character_octet_length cardinal_number, "
     "character_set_catalog sql_identifier, character_set_schema sql_identifier, character_set_name sql_identifier, "
     "collation_catalog sql_identifier, collation_schema sql_identifier, collation_name sql_identifier, "
     "numeric_precision cardinal_number, numeric_precision_radix cardinal_number, numeric_scale cardinal_number, "
     "datetime_precision cardinal_number, interval_type character_data, interval_precision cardinal_number, "
     "domain_default character_data, udt_catalog sql_identifier, udt_schema sql_identifier, udt_name sql_identifier, "
     "scope_catalog sql_identifier, scope_schema sql_identifier, scope_name sql_identifier, "
     "maximum_cardinality cardinal_number, dtd_identifier sql_identifier",
     domains, 6},
    {13377, "routines", 13379, 13378,
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier, "
     "routine_catalog sql_identifier, routine_schema sql_identifier, *routine_name sql_identifier, "
     "routine_type character_data, module_catalog sql_identifier, module_schema sql_identifier, "
     "module_name sql_identifier, udt_catalog sql_identifier, udt_schema sql_identifier, udt_name sql_identifier, "
     "data_type character_data, character_maximum_length cardinal_number, character_octet_length cardinal_number, "
     "character_set_catalog sql_identifier, character_set_schema sql_identifier, character_set_name sql_identifier, "
     "collation_catalog sql_identifier, collation_schema sql_identifier, collation_name sql_identifier, "
     "numeric_precision cardinal_number, numeric_precision_radix cardinal_number, numeric_scale cardinal_number, "
     "datetime_precision cardinal_number, interval_type character_data, interval_precision cardinal_number, "
     "type_udt_catalog sql_identifier, type_udt_schema sql_identifier, type_udt_name sql_identifier, "
     "scope_catalog sql_identifier, scope_schema sql_identifier, scope_name sql_identifier, "
     "maximum_cardinality cardinal_number, dtd_identifier sql_identifier, routine_body character_data, "
     "routine_definition character_data, external_name character_data, external_language character_data, "
     "parameter_style character_data, is_deterministic yes_or_no, sql_data_access character_data, "
     "is_null_call yes_or_no, sql_path character_data, schema_level_routine yes_or_no, "
     "max_dynamic_result_sets cardinal_number, is_user_defined_cast yes_or_no, is_implicitly_invocable yes_or_no, "
     "security_type character_data, to_sql_specific_catalog sql_identifier, to_sql_specific_schema sql_identifier, "
     "to_sql_specific_name sql_identifier, as_locator yes_or_no, created time_stamp, last_altered time_stamp, "
     "new_savepoint_level yes_or_no, is_udt_dependent yes_or_no, result_cast_from_data_type character_data, "
     "result_cast_as_locator yes_or_no, result_cast_char_max_length cardinal_number, "
     "result_cast_char_octet_length cardinal_number, result_cast_char_set_catalog sql_identifier, "
     "result_cast_char_set_schema sql_identifier, result_cast_char_set_name sql_identifier, "
     "result_cast_collation_catalog sql_identifier, result_cast_collation_schema sql_identifier, "
     "result_cast_collation_name sql_identifier, result_cast_numeric_precision cardinal_number, "
     "result_cast_numeric_precision_radix cardinal_number, result_cast_numeric_scale cardinal_number, "
     "result_cast_datetime_precision cardinal_number, result_cast_interval_type character_data, "
     "result_cast_interval_precision cardinal_number, result_cast_type_udt_catalog sql_identifier, "
     "result_cast_type_udt_schema sql_identifier, result_cast_type_udt_name sql_identifier, "
     "result_cast_scope_catalog sql_identifier, result_cast_scope_schema sql_identifier, "
     "result_cast_scope_name sql_identifier, result_cast_maximum_cardinality cardinal_number, "
     "result_cast_dtd_identifier sql_identifier",
     routines, 2500},
    {13334, "parameters", 13336, 13335,
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier, "
     "ordinal_position cardinal_number, parameter_mode character_data, is_result yes_or_no, as_locator yes_or_no, "
     "parameter_name sql_identifier, data_type character_data, character_maximum_length cardinal_number, "
     "character_octet_length cardinal_number, character_set_catalog sql_identifier, "
     "character_set_schema sql_identifier, character_set_name sql_identifier, collation_catalog sql_identifier, "
     "collation_schema sql_identifier, collation_name sql_identifier, numeric_precision cardinal_number, "
     "numeric_precision_radix cardinal_number, numeric_scale cardinal_number, datetime_precision cardinal_number, "
     "interval_type character_data, interval_precision cardinal_number, udt_catalog sql_identifier, "
     "udt_schema sql_identifier, udt_name sql_identifier, scope_catalog sql_identifier, scope_schema sql_identifier, "
     "scope_name sql_identifier, maximum_cardinality cardinal_number, dtd_identifier sql_identifier, "
     "parameter_default character_data",
     parameters, 4000},
    {13265, "collations", 13267, 13266,
     "collation_catalog sql_identifier, collation_schema sql_identifier, collation_name sql_identifier, "
     "pad_attribute character_data",
     collations, 10},
    {13250, "character_sets", 13252, 13251,
     "character_set_catalog sql_identifier, character_set_schema sql_identifier, character_set_name sql_identifier, "
     "character_repertoire sql_identifier, form_of_use sql_identifier, default_collate_catalog sql_identifier, "
     "default_collate_schema sql_identifier, default_collate_name sql_identifier",
     character_sets},
    {13325, "enabled_roles", 13327, 13326, "role_name sql_identifier", enabled_roles, 15},
    {13270, "collation_character_set_applicability", 13272, 13271,
     "collation_catalog sql_identifier, collation_schema sql_identifier, collation_name sql_identifier, "
     "character_set_catalog sql_identifier, character_set_schema sql_identifier, character_set_name sql_identifier",
     collation_character_sets, 10},
};

}  // namespace

constinit const Group standard_objects = object_views;

}  // namespace pgwisp::system_tables
