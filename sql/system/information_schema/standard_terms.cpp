#include "sql/system/information_schema/standard_terms.h"

#include "base/sql_error.h"
#include "catalog/privileges.h"
#include "sql/deparse/names.h"
#include "sql/system/information_schema/type_limits.h"

namespace pgwisp::system_tables {
namespace {

bool is_others_temporary(const SystemRows& rows, const catalog::Relation& relation) {
  return relation.is_temporary() && relation.schema != rows.catalog().temporary_schema();
}

}  // namespace

void set_name(SystemRows& rows, std::string_view prefix, Oid schema, std::string_view name) {
  const std::string stem(prefix);
  rows.set({{stem + "_catalog", rows.catalog().database().name},
            {stem + "_schema", rows.catalog().schema_name(schema)},
            {stem + "_name", name}});
}

void set_type_name(SystemRows& rows, const Type& type, std::string_view udt_prefix) {
  const Oid schema = rows.catalog().schema_of(type);
  if (type.is_array()) {
    rows.set({{"data_type", "ARRAY"}});
  } else {
    rows.set({{"data_type",
               schema == catalog::system_schema ? deparse::type_name(rows.catalog(), type.oid) : "USER-DEFINED"}});
  }
  set_name(rows, udt_prefix, schema, type.name);
}

void set_numeric_limits(SystemRows& rows, Oid type, std::int32_t typmod) {
  rows.set({{"numeric_precision", type_limits::numeric_precision(type, typmod)},
            {"numeric_precision_radix", type_limits::numeric_radix(type, typmod)},
            {"numeric_scale", type_limits::numeric_scale(type, typmod)}});
}

void set_type_description(SystemRows& rows, const bound::ValueType& type, std::string_view udt_prefix) {
  set_type_name(rows, rows.catalog().type(type.oid), udt_prefix);
  set_numeric_limits(rows, type.oid, type.typmod);
  rows.set({{"character_maximum_length", type_limits::character_length(type.oid, type.typmod)},
            {"character_octet_length", type_limits::octet_length(type.oid, type.typmod)},
            {"datetime_precision", type_limits::datetime_precision(type.oid, type.typmod)},
            {"interval_type", type_limits::interval_fields(type.oid, type.typmod)}});
  set_collation(rows, type.collation);
}

void set_collation(SystemRows& rows, Oid collation) {
  if (collation == oid::none || collation == oid::default_collation) return;
  set_name(rows, "collation", rows.catalog().get<catalog::CollationDefinition>(collation));
}

std::string specific_name(const catalog::Routine& routine) { return fmt::format("{}_{}", routine.name, routine.oid); }

bool is_owned(const SystemRows& rows, const catalog::Object& object) {
  return catalog::has_privileges_of(rows.catalog(), rows.catalog().role(), object.owner);
}

bool has_any_privilege(const SystemRows& rows, const catalog::Object& object, catalog::Privileges privileges) {
  return is_owned(rows, object) ||
         (catalog::held_privileges(rows.catalog(), rows.catalog().role(), object) & privileges) != 0;
}

bool is_accessible(const SystemRows& rows, const catalog::Relation& relation, catalog::Privileges privileges) {
  if (is_others_temporary(rows, relation)) return false;
  if (has_any_privilege(rows, relation, privileges)) return true;
  for (int column = 1; column <= relation.column_count(); ++column) {
    if ((catalog::held_column_privileges(rows.catalog(), rows.catalog().role(), relation, column) & privileges) != 0)
      return true;
  }
  return false;
}

bool is_column_accessible(const SystemRows& rows, const catalog::Relation& relation, int column) {
  using namespace catalog::privilege;
  if (is_others_temporary(rows, relation) || relation.column(column).dropped) return false;
  const catalog::Privileges held =
      catalog::held_column_privileges(rows.catalog(), rows.catalog().role(), relation, column);
  return (held & (select | insert | update | references)) != 0 || is_owned(rows, relation);
}

}  // namespace pgwisp::system_tables
