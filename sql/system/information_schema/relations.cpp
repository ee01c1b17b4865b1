#include <algorithm>
#include <set>

#include "catalog/bound/walk.h"
#include "catalog/kinds/dependencies.h"
#include "sql/deparse/definitions.h"
#include "sql/deparse/names.h"
#include "sql/system/information_schema/standard_terms.h"
#include "sql/system/table_groups.h"
#include "sql/system/updatability.h"

/// The views of information_schema that describe tables, views, columns and sequences.
namespace pgwisp::system_tables {
namespace {

using catalog::Relation;
using catalog::RelationKind;

constexpr catalog::Privileges any_privilege = 0xFFFF;

void tables(SystemRows& rows) {
  for (const Relation* table : rows.objects<Relation>({}, "table_name")) {
    if (!is_table_or_view(*table) || !is_accessible(rows, *table, any_privilege)) continue;
    set_name(rows, "table", *table);
    if (const auto* type = rows.catalog().find<catalog::UserType>(table->of_type))
      set_name(rows, "user_defined_type", type->schema, type->name);
    rows.add({{"table_type", table->is_temporary()               ? "LOCAL TEMPORARY"
                             : table->kind == RelationKind::view ? "VIEW"
                             : table->is_foreign()               ? "FOREIGN"
                                                                 : "BASE TABLE"},
              {"is_insertable_into", yes_or_no(possible_writes(rows.catalog(), *table).insert)},
              {"is_typed", yes_or_no(table->of_type != oid::none)}});
  }
}

void set_identity(SystemRows& rows, const Relation& table, const catalog::Column& column) {
  const bool is_identity = column.identity != catalog::Identity::none;
  rows.set({{"is_identity", yes_or_no(is_identity)}, {"identity_cycle", "NO"}});
  if (!is_identity) return;
  const catalog::SequenceDefinition& sequence = rows.catalog().relation(column.identity_sequence).sequence;
  rows.set({{"identity_generation", column.identity == catalog::Identity::always ? "ALWAYS" : "BY DEFAULT"}});
  if (sequence.owner_table != table.oid) return;
  rows.set({{"identity_start", std::to_string(sequence.start)},
            {"identity_increment", std::to_string(sequence.increment)},
            {"identity_maximum", std::to_string(sequence.maximum)},
            {"identity_minimum", std::to_string(sequence.minimum)},
            {"identity_cycle", yes_or_no(sequence.cycle)}});
}

void add_column(SystemRows& rows, const Relation& table, int number) {
  const catalog::Column& column = table.column(number);
  const auto* declared = rows.catalog().find<catalog::UserType>(column.type.oid);
  const bool is_domain = declared != nullptr && declared->type.kind == TypeKind::domain;
  set_name(rows, "table", table);
  if (is_domain) set_name(rows, "domain", *declared);
  set_type_description(
      rows, is_domain ? bound::ValueType{declared->type.element, declared->type.base_typmod, column.type.collation}
                      : column.type);
  set_identity(rows, table, column);
  if (column.default_oid != oid::none) {
    rows.set({{column.generated ? "generation_expression" : "column_default",
               deparse::expression(rows.context(), *column.default_value, &table)}});
  }
  rows.add({{"column_name", column.name},
            {"ordinal_position", number},
            {"is_nullable", yes_or_no(!table.refuses_null(number) && !(is_domain && declared->not_null))},
            {"dtd_identifier", std::to_string(number)},
            {"is_self_referencing", "NO"},
            {"is_generated", column.generated ? "ALWAYS" : "NEVER"},
            {"is_updatable", yes_or_no(possible_writes(rows.catalog(), table, false, number).can_change_rows())}});
}

void columns(SystemRows& rows) {
  for (const Relation* table : rows.objects<Relation>({}, "table_name")) {
    if (!is_table_or_view(*table)) continue;
    for (int number = 1; number <= table->column_count(); ++number) {
      if (is_column_accessible(rows, *table, number)) add_column(rows, *table, number);
    }
  }
}

void views(SystemRows& rows) {
  constexpr std::string_view check_options[] = {"NONE", "LOCAL", "CASCADED"};
  for (const Relation* view : rows.objects<Relation>({}, "table_name")) {
    if (view->kind != RelationKind::view || !is_accessible(rows, *view, any_privilege)) continue;
    set_name(rows, "table", *view);
    if (view->query && is_owned(rows, *view))
      rows.set({{"view_definition", deparse::view_definition(rows.context(), *view)}});
    const Writes automatic = possible_writes(rows.catalog(), *view);
    const Writes triggered = writes_by_triggers(*view);
    rows.add({{"check_option", check_options[static_cast<int>(view->check_option)]},
              {"is_updatable", yes_or_no(automatic.can_change_rows())},
              {"is_insertable_into", yes_or_no(automatic.insert)},
              {"is_trigger_updatable", yes_or_no(triggered.update)},
              {"is_trigger_deletable", yes_or_no(triggered.remove)},
              {"is_trigger_insertable_into", yes_or_no(triggered.insert)}});
  }
}

void view_table_usage(SystemRows& rows) {
  for (const Relation* view : rows.user_relations({}, "view_name")) {
    if (view->kind != RelationKind::view) continue;
    std::set<Oid> used;
    bound::for_each_query(*view->query, [&](const bound::Query& query, int) {
      for (const bound::Source& source : query.sources) {
        if (const auto* relation = std::get_if<bound::RelationSource>(&source.what)) used.insert(relation->relation);
      }
    });
    for (const Oid oid : used) {
      const Relation& table = rows.catalog().relation(oid);
      if (!is_table_or_view(table) || !is_owned(rows, table)) continue;
      set_name(rows, "view", *view);
      set_name(rows, "table", table);
      rows.add({});
    }
  }
}

void view_column_usage(SystemRows& rows) {
  for (const Relation* view : rows.user_relations({}, "view_name")) {
    if (view->kind != RelationKind::view) continue;
    for (const auto& [dependent, used, kind] : catalog::dependencies_of(*view)) {
      if (dependent.oid != view->rule || used.object_class != catalog::ObjectClass::relation || used.column < 1)
        continue;
      const Relation& table = rows.catalog().relation(used.oid);
      if (!is_table_or_view(table) || !is_owned(rows, table)) continue;
      set_name(rows, "view", *view);
      set_name(rows, "table", table);
      rows.add({{"column_name", table.column(used.column).name}});
    }
  }
}

void sequences(SystemRows& rows) {
  for (const Relation* relation : rows.user_relations({}, "sequence_name")) {
    const catalog::SequenceDefinition& sequence = relation->sequence;
    if (relation->kind != RelationKind::sequence || sequence.is_identity ||
        !is_accessible(rows, *relation, any_privilege))
      continue;
    set_name(rows, "sequence", *relation);
    set_numeric_limits(rows, sequence.type, -1);
    rows.add({{"data_type", deparse::type_name(rows.catalog(), sequence.type)},
              {"start_value", std::to_string(sequence.start)},
              {"minimum_value", std::to_string(sequence.minimum)},
              {"maximum_value", std::to_string(sequence.maximum)},
              {"increment", std::to_string(sequence.increment)},
              {"cycle_option", yes_or_no(sequence.cycle)}});
  }
}

constexpr SystemTable table_views[] = {
    {13425, "tables", 13427, 13426,
     "table_catalog sql_identifier, table_schema sql_identifier, *table_name sql_identifier, "
     "table_type character_data, self_referencing_column_name sql_identifier, reference_generation character_data, "
     "user_defined_type_catalog sql_identifier, user_defined_type_schema sql_identifier, "
     "user_defined_type_name sql_identifier, is_insertable_into yes_or_no, is_typed yes_or_no, "
     "commit_action character_data",
     tables, 200},
    {13295, "columns", 13297, 13296,
     "table_catalog sql_identifier, table_schema sql_identifier, *table_name sql_identifier, "
     "column_name sql_identifier, ordinal_position cardinal_number, column_default character_data, "
     "is_nullable yes_or_no, data_type character_data, character_maximum_length cardinal_number, "
     "character_octet_length cardinal_number, numeric_precision cardinal_number, "
     "numeric_precision_radix cardinal_number, numeric_scale cardinal_number, datetime_precision cardinal_number, "
     "interval_type character_data, interval_precision cardinal_number, character_set_catalog sql_identifier, "
     "character_set_schema sql_identifier, character_set_name sql_identifier, collation_catalog sql_identifier, "
     "collation_schema sql_identifier, collation_name sql_identifier, domain_catalog sql_identifier, "
     "domain_schema sql_identifier, domain_name sql_identifier, udt_catalog sql_identifier, "
     "udt_schema sql_identifier, udt_name sql_identifier, scope_catalog sql_identifier, scope_schema sql_identifier, "
     "scope_name sql_identifier, maximum_cardinality cardinal_number, dtd_identifier sql_identifier, "
     "is_self_referencing yes_or_no, is_identity yes_or_no, identity_generation character_data, "
     "identity_start character_data, identity_increment character_data, identity_maximum character_data, "
     "identity_minimum character_data, identity_cycle yes_or_no, is_generated character_data, "
     "generation_expression character_data, is_updatable yes_or_no",
     columns, 2000},
    {13483, "views", 13485, 13484,
     "table_catalog sql_identifier, table_schema sql_identifier, *table_name sql_identifier, "
     "view_definition character_data, check_option character_data, is_updatable yes_or_no, "
     "is_insertable_into yes_or_no, is_trigger_updatable yes_or_no, is_trigger_deletable yes_or_no, "
     "is_trigger_insertable_into yes_or_no",
     views, 50},
    {13478, "view_table_usage", 13480, 13479,
     "view_catalog sql_identifier, view_schema sql_identifier, *view_name sql_identifier, "
     "table_catalog sql_identifier, table_schema sql_identifier, table_name sql_identifier",
     view_table_usage, 10},
    {13386, "sequences", 13388, 13387,
     "sequence_catalog sql_identifier, sequence_schema sql_identifier, *sequence_name sql_identifier, "
     "data_type character_data, numeric_precision cardinal_number, numeric_precision_radix cardinal_number, "
     "numeric_scale cardinal_number, start_value character_data, minimum_value character_data, "
     "maximum_value character_data, increment character_data, cycle_option yes_or_no",
     sequences, 30},
    {13468, "view_column_usage", 13470, 13469,
     "view_catalog sql_identifier, view_schema sql_identifier, *view_name sql_identifier, "
     "table_catalog sql_identifier, table_schema sql_identifier, table_name sql_identifier, "
     "column_name sql_identifier",
     view_column_usage, 30},
};

}  // namespace

constinit const Group standard_relations = table_views;

}  // namespace pgwisp::system_tables
