#pragma once

#include "sql/system/system_rows.h"

/// What the views of information_schema share: the SQL standard's terms for types, flags and access.
namespace pgwisp::system_tables {

inline Cell yes_or_no(bool flag) { return flag ? "YES" : "NO"; }

/// Sets the columns `prefix`_catalog, `prefix`_schema and `prefix`_name.
void set_name(SystemRows& rows, std::string_view prefix, Oid schema, std::string_view name);
inline void set_name(SystemRows& rows, std::string_view prefix, const catalog::Object& object) {
  set_name(rows, prefix, object.schema, object.name);
}

/// Sets `data_type`, and the name of the type under `udt_prefix`.
void set_type_name(SystemRows& rows, const Type& type, std::string_view udt_prefix = "udt");
/// Sets `numeric_precision`, its radix and `numeric_scale`.
void set_numeric_limits(SystemRows& rows, Oid type, std::int32_t typmod);
/// Sets all that describes a column's or a domain's type: its name, its limits and its collation.
void set_type_description(SystemRows& rows, const bound::ValueType& type, std::string_view udt_prefix = "udt");
void set_collation(SystemRows& rows, Oid collation);

/// What tells a routine from its overloads.
std::string specific_name(const catalog::Routine& routine);

/// The relations that the standard knows as tables.
inline bool is_table_or_view(const catalog::Relation& relation) {
  return relation.is_table() || relation.is_foreign() || relation.kind == catalog::RelationKind::view;
}

/// These decide what the current user is shown.
bool is_owned(const SystemRows& rows, const catalog::Object& object);
bool has_any_privilege(const SystemRows& rows, const catalog::Object& object, catalog::Privileges privileges);
/// On the relation, or on any of its columns.
bool is_accessible(const SystemRows& rows, const catalog::Relation& relation, catalog::Privileges privileges);
bool is_column_accessible(const SystemRows& rows, const catalog::Relation& relation, int column);

}  // namespace pgwisp::system_tables
