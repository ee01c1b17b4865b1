#include "sql/system/information_schema/standard_terms.h"
#include "sql/system/table_groups.h"

/// The views of information_schema that describe composite types and arrays, and where types are used.
namespace pgwisp::system_tables {
namespace {

using catalog::Relation;
using catalog::UserType;

bool is_usable(const SystemRows& rows, const UserType& type) {
  return has_any_privilege(rows, type, catalog::privilege::usage);
}

/// Those made by CREATE TYPE.
std::vector<const UserType*> usable_composite_types(const SystemRows& rows) {
  std::vector<const UserType*> types = rows.objects<UserType>();
  std::erase_if(types, [&](const UserType* type) {
    return !type->relation || type->relation->kind != catalog::RelationKind::composite_type || !is_usable(rows, *type);
  });
  return types;
}

void for_each_column(const Relation& relation, auto visit) {
  for (int number = 1; number <= relation.column_count(); ++number) {
    if (!relation.column(number).dropped) visit(relation.column(number), number);
  }
}

void user_defined_types(SystemRows& rows) {
  for (const UserType* type : usable_composite_types(rows)) {
    set_name(rows, "user_defined_type", *type);
    rows.add({{"user_defined_type_category", "STRUCTURED"}, {"is_instantiable", "YES"}});
  }
}

void attributes(SystemRows& rows) {
  for (const UserType* type : usable_composite_types(rows)) {
    for_each_column(*type->relation, [&](const catalog::Column& column, int number) {
      const auto* declared = rows.catalog().find<UserType>(column.type.oid);
      if (declared != nullptr && declared->type.kind == TypeKind::domain) {
        // A domain gives its own name, and the limits of its base type.
        set_type_description(rows, {declared->type.element, declared->type.base_typmod, column.type.collation},
                             "attribute_udt");
        set_type_name(rows, declared->type, "attribute_udt");
      } else {
        set_type_description(rows, column.type, "attribute_udt");
      }
      set_name(rows, "udt", *type);
      rows.add({{"attribute_name", column.name},
                {"ordinal_position", number},
                {"is_nullable", yes_or_no(declared == nullptr || !declared->not_null)},
                {"dtd_identifier", std::to_string(number)},
                {"is_derived_reference_attribute", "NO"}});
    });
  }
}

/// An object that has types at numbered places, as a table has in its columns.
struct Holder {
  Oid schema;
  std::string_view name;
  std::string_view kind;
};

void add_element_type(SystemRows& rows, const Holder& holder, int place, const bound::ValueType& type) {
  const Type* array = rows.catalog().find_type(type.oid);
  if (array == nullptr || !array->is_array()) return;
  set_name(rows, "object", holder.schema, holder.name);
  set_type_name(rows, rows.catalog().type(array->element));
  set_collation(rows, type.collation);
  rows.add({{"object_type", holder.kind},
            {"collection_type_identifier", std::to_string(place)},
            {"dtd_identifier", "a" + std::to_string(place)}});
}

void add_element_types(SystemRows& rows, const catalog::Routine& routine) {
  const Oid schema = rows.catalog().schema_of(routine);
  if (schema == oid::none || !has_any_privilege(rows, routine, catalog::privilege::execute)) return;
  const std::string name = specific_name(routine);
  const Holder holder{schema, name, "ROUTINE"};
  int place = 0;
  add_element_type(rows, holder, place, {routine.result});
  for (const catalog::RoutineParameter& one : routine.parameters) add_element_type(rows, holder, ++place, {one.type});
}

void element_types(SystemRows& rows) {
  for (const Relation* table : rows.objects<Relation>()) {
    if (!is_table_or_view(*table)) continue;
    for_each_column(*table, [&](const catalog::Column& column, int number) {
      if (is_column_accessible(rows, *table, number))
        add_element_type(rows, {table->schema, table->name, "TABLE"}, number, column.type);
    });
  }
  for (const UserType* type : usable_composite_types(rows)) {
    for_each_column(*type->relation, [&](const catalog::Column& column, int number) {
      add_element_type(rows, {type->schema, type->name, "USER-DEFINED TYPE"}, number, column.type);
    });
  }
  for (const UserType* domain : rows.objects<UserType>()) {
    if (domain->type.kind != TypeKind::domain || !is_usable(rows, *domain)) continue;
    add_element_type(rows, {domain->schema, domain->name, "DOMAIN"}, 1,
                     {domain->type.element, -1, domain->type.collation});
  }
  for (const auto* routine : rows.objects<catalog::Routine>()) add_element_types(rows, *routine);
}

/// Adds a row for each column whose type, as `pick` finds it from the declared one, the user owns.
void add_type_usage(SystemRows& rows, std::string_view prefix, const Type* (*pick)(const SystemRows&, const Type&)) {
  const catalog::Schema& owner_of_built_ins = rows.catalog().get<catalog::Schema>(catalog::system_schema);
  for (const Relation* table : rows.objects<Relation>({}, "table_name")) {
    if (!is_table_or_view(*table)) continue;
    for_each_column(*table, [&](const catalog::Column& column, int) {
      const Type* type = pick(rows, rows.catalog().type(column.type.oid));
      if (type == nullptr) return;
      const catalog::Object* stored = rows.catalog().find<UserType>(type->oid);
      if (!is_owned(rows, stored != nullptr ? *stored : owner_of_built_ins)) return;
      set_name(rows, prefix, rows.catalog().schema_of(*type), type->name);
      set_name(rows, "table", *table);
      rows.add({{"column_name", column.name}});
    });
  }
}

void column_domain_usage(SystemRows& rows) {
  add_type_usage(rows, "domain",
                 [](const SystemRows&, const Type& type) { return type.kind == TypeKind::domain ? &type : nullptr; });
}

void column_udt_usage(SystemRows& rows) {
  add_type_usage(rows, "udt", [](const SystemRows& from, const Type& type) {
    return type.kind == TypeKind::domain ? &from.catalog().type(type.element) : &type;
  });
}

constexpr SystemTable type_views[] = {
    {13463, "user_defined_types", 13465, 13464,
     "user_defined_type_catalog sql_identifier, user_defined_type_schema sql_identifier, "
     "user_defined_type_name sql_identifier, user_defined_type_category character_data, is_instantiable yes_or_no, "
     "is_final yes_or_no, ordering_form character_data, ordering_category character_data, "
     "ordering_routine_catalog sql_identifier, ordering_routine_schema sql_identifier, "
     "ordering_routine_name sql_identifier, reference_type character_data, data_type character_data, "
     "character_maximum_length cardinal_number, character_octet_length cardinal_number, "
     "character_set_catalog sql_identifier, character_set_schema sql_identifier, character_set_name sql_identifier, "
     "collation_catalog sql_identifier, collation_schema sql_identifier, collation_name sql_identifier, "
     "numeric_precision cardinal_number, numeric_precision_radix cardinal_number, numeric_scale cardinal_number, "
     "datetime_precision cardinal_number, interval_type character_data, interval_precision cardinal_number, "
     "source_dtd_identifier sql_identifier, ref_dtd_identifier sql_identifier",
     user_defined_types, 3},
    {13245, "attributes", 13247, 13246,
     "udt_catalog sql_identifier, udt_schema sql_identifier, udt_name sql_identifier, attribute_name sql_identifier, "
     "ordinal_position cardinal_number, attribute_default character_data, is_nullable yes_or_no, "
     "data_type character_data, character_maximum_length cardinal_number, character_octet_length cardinal_number, "
     "character_set_catalog sql_identifier, character_set_schema sql_identifier, character_set_name sql_identifier, "
     "collation_catalog sql_identifier, collation_schema sql_identifier, collation_name sql_identifier, "
     "numeric_precision cardinal_number, numeric_precision_radix cardinal_number, numeric_scale cardinal_number, "
     "datetime_precision cardinal_number, interval_type character_data, interval_precision cardinal_number, "
     "attribute_udt_catalog sql_identifier, attribute_udt_schema sql_identifier, attribute_udt_name sql_identifier, "
     "scope_catalog sql_identifier, scope_schema sql_identifier, scope_name sql_identifier, "
     "maximum_cardinality cardinal_number, dtd_identifier sql_identifier, is_derived_reference_attribute yes_or_no",
     attributes, 10},
    {13493, "element_types", 13495, 13494,
     "object_catalog sql_identifier, object_schema sql_identifier, object_name sql_identifier, "
     "object_type character_data, collection_type_identifier sql_identifier, data_type character_data, "
     "character_maximum_length cardinal_number, character_octet_length cardinal_number, "
     "character_set_catalog sql_identifier, character_set_schema sql_identifier, character_set_name sql_identifier, "
     "collation_catalog sql_identifier, collation_schema sql_identifier, collation_name sql_identifier, "
     "numeric_precision cardinal_number, numeric_precision_radix cardinal_number, numeric_scale cardinal_number, "
     "datetime_precision cardinal_number, interval_type character_data, interval_precision cardinal_number, "
     "domain_default character_data until 16, udt_catalog sql_identifier, udt_schema sql_identifier, "
     "udt_name sql_identifier, scope_catalog sql_identifier, scope_schema sql_identifier, scope_name sql_identifier, "
     "maximum_cardinality cardinal_number, dtd_identifier sql_identifier",
     element_types, 300},
    {13280, "column_domain_usage", 13282, 13281,
     "domain_catalog sql_identifier, domain_schema sql_identifier, domain_name sql_identifier, "
     "table_catalog sql_identifier, table_schema sql_identifier, *table_name sql_identifier, "
     "column_name sql_identifier",
     column_domain_usage, 700},
    {13290, "column_udt_usage", 13292, 13291,
     "udt_catalog sql_identifier, udt_schema sql_identifier, udt_name sql_identifier, table_catalog sql_identifier, "
     "table_schema sql_identifier, *table_name sql_identifier, column_name sql_identifier",
     column_udt_usage, 2000},
};

}  // namespace

constinit const Group standard_types = type_views;

}  // namespace pgwisp::system_tables
