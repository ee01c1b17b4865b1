#pragma once

#include "sql/exec/plan.h"
#include "sql/statements/run_context.h"
#include "types/xml/markup.h"

/// SQL/XML's mapping of tables, schemas and databases to XML and to XML Schema.
namespace pgwisp::xml_mapping {

/// The last three arguments of every such function.
struct Style {
  /// NULL is an element marked as nil, rather than no element.
  bool shows_nulls = false;
  /// Rows have their table's name and no element around them.
  bool is_forest = false;
  std::string_view target_namespace;
};

inline std::string xml_name(std::string_view identifier) { return xml::escaped_name(identifier, xml::Escaping::fully); }

/// These two give what the current user may read, in the order of the names.
std::vector<const catalog::Relation*> readable_tables(RunContext& session, Oid schema);
std::vector<const catalog::Schema*> usable_schemas(RunContext& session);

std::string schema_of_table(RunContext& session, const catalog::Relation& table, const Style& style);
std::string schema_of_query(RunContext& session, std::span<const ResultColumn> columns, const Style& style);
std::string schema_of_schema(RunContext& session, const catalog::Schema& schema, const Style& style);
std::string schema_of_database(RunContext& session, const Style& style);

}  // namespace pgwisp::xml_mapping
