#include "catalog/objects/foreign_data.h"
#include "catalog/privileges.h"
#include "sql/system/information_schema/standard_terms.h"
#include "sql/system/table_groups.h"

namespace pgwisp::system_tables {
namespace {

using catalog::ForeignDataWrapper;
using catalog::ForeignServer;

bool is_shown_external(const SystemRows& rows, const catalog::Object& object) {
  return is_owned(rows, object) || has_any_privilege(rows, object, catalog::privilege::usage);
}

template <class T>
std::vector<const T*> shown_externals(const SystemRows& rows) {
  std::vector<const T*> shown = rows.objects<T>();
  std::erase_if(shown, [&](const T* object) { return !is_shown_external(rows, *object); });
  return shown;
}

void set_wrapper_name(SystemRows& rows, const ForeignDataWrapper& wrapper) {
  rows.set(
      {{"foreign_data_wrapper_catalog", rows.catalog().database().name}, {"foreign_data_wrapper_name", wrapper.name}});
}

void set_server_name(SystemRows& rows, const ForeignServer& server) {
  rows.set({{"foreign_server_catalog", rows.catalog().database().name}, {"foreign_server_name", server.name}});
}

/// A row for each option, in which `set_holder` sets the other columns.
void add_options(SystemRows& rows, const std::vector<catalog::Option>& options, auto set_holder,
                 bool shows_values = true) {
  for (const catalog::Option& option : options) {
    set_holder();
    rows.add({{"option_name", option.name}, {"option_value", Cell::when(shows_values, option.value)}});
  }
}

void foreign_data_wrappers(SystemRows& rows) {
  for (const auto* wrapper : shown_externals<ForeignDataWrapper>(rows)) {
    set_wrapper_name(rows, *wrapper);
    rows.add({{"authorization_identifier", rows.role_name(wrapper->owner)}, {"foreign_data_wrapper_language", "c"}});
  }
}

void foreign_data_wrapper_options(SystemRows& rows) {
  for (const auto* wrapper : shown_externals<ForeignDataWrapper>(rows))
    add_options(rows, wrapper->options, [&] { set_wrapper_name(rows, *wrapper); });
}

void foreign_servers(SystemRows& rows) {
  for (const auto* server : shown_externals<ForeignServer>(rows)) {
    set_server_name(rows, *server);
    set_wrapper_name(rows, wrapper_of(rows.catalog(), server->oid));
    rows.add({{"foreign_server_type", server->type},
              {"foreign_server_version", server->version},
              {"authorization_identifier", rows.role_name(server->owner)}});
  }
}

void foreign_server_options(SystemRows& rows) {
  for (const auto* server : shown_externals<ForeignServer>(rows))
    add_options(rows, server->options, [&] { set_server_name(rows, *server); });
}

void add_mappings(SystemRows& rows, bool by_option) {
  const catalog::Transaction& catalog = rows.catalog();
  for (const auto* mapping : rows.objects<catalog::UserMapping>()) {
    const auto& server = catalog.get<ForeignServer>(mapping->server);
    if (!is_shown_external(rows, server)) continue;
    const bool is_public = mapping->user == catalog::public_role;
    const auto set_mapping = [&] {
      rows.set({{"authorization_identifier", is_public ? "PUBLIC" : rows.role_name(mapping->user)}});
      set_server_name(rows, server);
    };
    if (by_option) {
      const bool is_own = is_public ? is_owned(rows, server) : mapping->user == catalog.role();
      add_options(rows, mapping->options, set_mapping, is_own || is_superuser(catalog, catalog.role()));
    } else {
      set_mapping();
      rows.add({});
    }
  }
}

void user_mappings(SystemRows& rows) { add_mappings(rows, false); }
void user_mapping_options(SystemRows& rows) { add_mappings(rows, true); }

std::vector<const catalog::Relation*> shown_foreign_tables(const SystemRows& rows) {
  std::vector<const catalog::Relation*> tables = rows.user_relations();
  std::erase_if(tables, [&](const catalog::Relation* table) {
    return table->foreign_server == oid::none || !is_accessible(rows, *table, catalog::all_privileges(*table));
  });
  return tables;
}

void foreign_tables(SystemRows& rows) {
  for (const catalog::Relation* table : shown_foreign_tables(rows)) {
    set_name(rows, "foreign_table", *table);
    set_server_name(rows, rows.catalog().get<ForeignServer>(table->foreign_server));
    rows.add({});
  }
}

void foreign_table_options(SystemRows& rows) {
  for (const catalog::Relation* table : shown_foreign_tables(rows))
    add_options(rows, table->foreign_options, [&] { set_name(rows, "foreign_table", *table); });
}

void column_options(SystemRows& rows) {
  for (const catalog::Relation* table : shown_foreign_tables(rows)) {
    for (int number = 1; number <= table->column_count(); ++number) {
      if (!is_column_accessible(rows, *table, number)) continue;
      add_options(rows, table->column(number).foreign_options, [&] {
        set_name(rows, "table", *table);
        rows.set({{"column_name", table->column(number).name}});
      });
    }
  }
}

constexpr SystemTable foreign_data_views[] = {
    {13515, "foreign_data_wrappers", 13517, 13516,
     "foreign_data_wrapper_catalog sql_identifier, foreign_data_wrapper_name sql_identifier, "
     "authorization_identifier sql_identifier, library_name character_data, "
     "foreign_data_wrapper_language character_data",
     foreign_data_wrappers},
    {13528, "foreign_servers", 13530, 13529,
     "foreign_server_catalog sql_identifier, foreign_server_name sql_identifier, "
     "foreign_data_wrapper_catalog sql_identifier, foreign_data_wrapper_name sql_identifier, "
     "foreign_server_type character_data, foreign_server_version character_data, "
     "authorization_identifier sql_identifier",
     foreign_servers},
    {13541, "foreign_tables", 13543, 13542,
     "foreign_table_catalog sql_identifier, foreign_table_schema sql_identifier, foreign_table_name sql_identifier, "
     "foreign_server_catalog sql_identifier, foreign_server_name sql_identifier",
     foreign_tables},
    {13503, "column_options", 13505, 13504,
     "table_catalog sql_identifier, table_schema sql_identifier, table_name sql_identifier, column_name "
     "sql_identifier, option_name sql_identifier, option_value character_data",
     column_options},
    {13511, "foreign_data_wrapper_options", 13513, 13512,
     "foreign_data_wrapper_catalog sql_identifier, foreign_data_wrapper_name sql_identifier, option_name "
     "sql_identifier, option_value character_data",
     foreign_data_wrapper_options},
    {13524, "foreign_server_options", 13526, 13525,
     "foreign_server_catalog sql_identifier, foreign_server_name sql_identifier, option_name sql_identifier, "
     "option_value character_data",
     foreign_server_options},
    {13537, "foreign_table_options", 13539, 13538,
     "foreign_table_catalog sql_identifier, foreign_table_schema sql_identifier, foreign_table_name sql_identifier, "
     "option_name sql_identifier, option_value character_data",
     foreign_table_options},
    {13550, "user_mapping_options", 13552, 13551,
     "authorization_identifier sql_identifier, foreign_server_catalog sql_identifier, foreign_server_name "
     "sql_identifier, option_name sql_identifier, option_value character_data",
     user_mapping_options},
    {13555, "user_mappings", 13557, 13556,
     "authorization_identifier sql_identifier, foreign_server_catalog sql_identifier, foreign_server_name "
     "sql_identifier",
     user_mappings},
};

}  // namespace

constinit const Group standard_foreign_data = foreign_data_views;

}  // namespace pgwisp::system_tables
