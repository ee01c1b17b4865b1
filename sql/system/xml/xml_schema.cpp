// The XML Schemas that describe what the mapping gives.
#include <algorithm>
#include <set>

#include "sql/system/xml/mapping.h"
#include "types/text/strings.h"

namespace pgwisp::xml_mapping {
namespace {

using catalog::Relation;

/// A type that the standard knows, and what restricts its values.
struct StandardType {
  Oid type;
  /// Empty if it is named as a user's type is.
  std::string_view name;
  std::string_view base;
  /// Of an integer.
  std::int64_t largest = 0;
  bool has_date = false;
  bool has_time = false;
  bool has_zone = false;
};

constexpr StandardType standard_types[] = {
    {oid::bpchar, "CHAR", "string"},
    {oid::varchar, "VARCHAR", "string"},
    {oid::text, "", "string"},
    {oid::bytea, "", "base64Binary"},
    {oid::numeric, "NUMERIC", ""},
    {oid::int2, "SMALLINT", "short", INT16_MAX},
    {oid::int4, "INTEGER", "int", INT32_MAX},
    {oid::int8, "BIGINT", "long", INT64_MAX},
    {oid::float4, "REAL", "float"},
    {oid::float8, "DOUBLE", "double"},
    {oid::boolean, "BOOLEAN", "boolean"},
    {oid::date, "DATE", "date", 0, true},
    {oid::time, "TIME", "time", 0, false, true},
    {oid::timetz, "TIME_WTZ", "time", 0, false, true, true},
    {oid::timestamp, "TIMESTAMP", "dateTime", 0, true, true},
    {oid::timestamptz, "TIMESTAMP_WTZ", "dateTime", 0, true, true, true},
    {oid::xml, "XML", ""},
};

StandardType standard_type(Oid type) {
  const auto* found = std::ranges::find(standard_types, type, &StandardType::type);
  return found != std::end(standard_types) ? *found : StandardType{type};
}

std::string modifier_suffix(Oid type, std::int32_t typmod) {
  if (typmod < 0) return "";
  const std::int32_t size = typmod - length_modifier_offset;
  if (type == oid::numeric) return fmt::format("_{}_{}", size >> 16 & 0xffff, size & 0xffff);
  return fmt::format("_{}", type == oid::bpchar || type == oid::varchar ? size : typmod);
}

std::string moment_pattern(const StandardType& type) {
  return fmt::format("{}{}{}{}", type.has_date ? R"(\p{Nd}{4}-\p{Nd}{2}-\p{Nd}{2})" : "",
                     type.has_date && type.has_time ? "T" : "",
                     type.has_time ? R"(\p{Nd}{2}:\p{Nd}{2}:\p{Nd}{2}(.\p{Nd}+)?)" : "",
                     type.has_zone ? R"((\+|-)\p{Nd}{2}:\p{Nd}{2})" : "");
}

std::vector<ResultColumn> live_columns(const Relation& table) {
  std::vector<ResultColumn> columns;
  for (const catalog::Column& column : table.columns) {
    if (!column.dropped) columns.push_back({column.name, column.type});
  }
  return columns;
}

/// Writes one `xsd:schema`: first the types of the columns, and then what holds them.
class SchemaWriter {
 public:
  SchemaWriter(RunContext& session, const Style& style)
      : session_(session), catalog_(session.catalog()), style_(style) {
    text_ = "<xsd:schema\n    xmlns:xsd=\"http://www.w3.org/2001/XMLSchema\"";
    if (!style.target_namespace.empty())
      add("\n    targetNamespace=\"{}\"\n    elementFormDefault=\"qualified\"", style.target_namespace);
    text_ += ">\n\n";
  }

  void add_types(std::span<const ResultColumn> columns) {
    std::vector<Oid> types;
    std::set<Oid> seen;
    for (const ResultColumn& column : columns) {
      if (seen.insert(column.type.oid).second) types.push_back(column.type.oid);
    }
    for (const ResultColumn& column : columns) {
      const Oid base = catalog_.base_type(column.type.oid).oid;
      if (seen.insert(base).second) types.push_back(base);
    }
    for (const Oid type : types) add_type(catalog_.type(type));
  }

  void add_types(std::span<const Relation* const> tables) {
    std::vector<ResultColumn> columns;
    for (const Relation* table : tables) std::ranges::move(live_columns(*table), std::back_inserter(columns));
    add_types(columns);
  }

  /// `table` is null for a query.
  void add_rows(std::span<const ResultColumn> columns, const Relation* table) {
    const std::string row_type = table != nullptr ? full_name("RowType", table->schema, table->name) : "RowType";
    std::string elements;
    for (const ResultColumn& column : columns) {
      elements += fmt::format("    <xsd:element name=\"{}\" type=\"{}\" {}></xsd:element>\n", xml_name(column.name),
                              type_name(column.type.oid), style_.shows_nulls ? "nillable=\"true\"" : "minOccurs=\"0\"");
    }
    add_group(row_type, "sequence", elements);
    const std::string name = table != nullptr ? xml_name(table->name) : style_.is_forest ? "row" : "table";
    if (style_.is_forest) return add_root(name, row_type);
    const std::string table_type = table != nullptr ? full_name("TableType", table->schema, table->name) : "TableType";
    add_group(table_type, "sequence", member("row", row_type, true));
    add_root(name, table_type);
  }

  void add_tables(const catalog::Schema& schema, std::span<const Relation* const> tables) {
    std::string members;
    for (const Relation* table : tables) {
      members +=
          member(xml_name(table->name), full_name(style_.is_forest ? "RowType" : "TableType", schema.oid, table->name),
                 style_.is_forest);
    }
    add_group(full_name("SchemaType", schema.oid), style_.is_forest ? "sequence" : "all", members);
    add_root(xml_name(schema.name), full_name("SchemaType", schema.oid));
  }

  void add_schemas(std::span<const catalog::Schema* const> schemas) {
    std::string members;
    for (const catalog::Schema* schema : schemas)
      members += member(xml_name(schema->name), full_name("SchemaType", schema->oid), false);
    add_group(full_name("CatalogType"), "all", members);
    add_root(xml_name(catalog_.database().name), full_name("CatalogType"));
  }

  std::string finish() && { return std::move(text_) + "</xsd:schema>"; }

 private:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    check_interrupts();
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...);
  }

  static std::string member(std::string_view name, std::string_view type, bool repeats) {
    return fmt::format("    <xsd:element name=\"{}\" type=\"{}\"{}/>\n", name, type,
                       repeats ? " minOccurs=\"0\" maxOccurs=\"unbounded\"" : "");
  }

  void add_group(std::string_view name, std::string_view kind, std::string_view members) {
    add("<xsd:complexType name=\"{0}\">\n  <xsd:{1}>\n{2}  </xsd:{1}>\n</xsd:complexType>\n\n", name, kind, members);
  }

  void add_root(std::string_view name, std::string_view type) {
    add("<xsd:element name=\"{}\" type=\"{}\"/>\n\n", name, type);
  }

  /// As "RowType.database.schema.table".
  std::string full_name(std::string_view kind, Oid schema = oid::none, std::string_view object = {}) const {
    std::string name = fmt::format("{}.{}", kind, name_part(catalog_.database().name));
    if (schema != oid::none) name += "." + name_part(catalog_.schema_name(schema));
    return object.empty() ? name : name + "." + name_part(object);
  }

  static std::string name_part(std::string_view identifier) {
    std::string part;
    for (const char letter : xml_name(identifier)) letter == '.' ? part += "_x002E_" : part += letter;
    return part;
  }

  std::string type_name(Oid oid, std::int32_t typmod = -1) const {
    if (const std::string_view name = standard_type(oid).name; !name.empty())
      return std::string(name) + modifier_suffix(oid, typmod);
    const Type& type = catalog_.type(oid);
    return full_name(type.kind == TypeKind::domain ? "Domain" : "UDT", catalog_.schema_of(type), type.name);
  }

  void add_type(const Type& type) {
    if (type.oid == oid::xml) {
      return add(
          "<xsd:complexType mixed=\"true\">\n  <xsd:sequence>\n    <xsd:any name=\"element\" minOccurs=\"0\" "
          "maxOccurs=\"unbounded\" processContents=\"skip\"/>\n  </xsd:sequence>\n</xsd:complexType>\n\n");
    }
    add("<xsd:simpleType name=\"{}\">\n", type_name(type.oid));
    if (type.kind == TypeKind::domain) {
      const Type* domain = &type;
      while (catalog_.type(domain->element).kind == TypeKind::domain) domain = &catalog_.type(domain->element);
      add("  <xsd:restriction base=\"{}\"/>\n", type_name(domain->element, domain->base_typmod));
    } else if (const StandardType standard = standard_type(type.oid); !standard.base.empty()) {
      add_restriction(standard, type.category == TypeCategory::string || type.oid == oid::bytea);
    }
    add("</xsd:simpleType>\n\n");
  }

  void add_restriction(const StandardType& type, bool is_string) {
    const bool is_hex = type.type == oid::bytea && session_.formats().xml_binary_in_hex;
    add("  <xsd:restriction base=\"xsd:{}\">", is_hex ? "hexBinary" : type.base);
    if (type.largest > 0) {
      add("\n    <xsd:maxInclusive value=\"{}\"/>\n    <xsd:minInclusive value=\"{}\"/>\n  ", type.largest,
          -type.largest - 1);
    } else if (type.has_date || type.has_time) {
      add("\n    <xsd:pattern value=\"{}\"/>\n  ", moment_pattern(type));
    } else if (is_string) {
      add("\n  ");
    }
    add("</xsd:restriction>\n");
  }

  RunContext& session_;
  const catalog::Transaction& catalog_;
  const Style& style_;
  std::string text_;
};

}  // namespace

std::string schema_of_table(RunContext& session, const Relation& table, const Style& style) {
  const std::vector<ResultColumn> columns = live_columns(table);
  SchemaWriter writer(session, style);
  writer.add_types(columns);
  writer.add_rows(columns, &table);
  return std::move(writer).finish();
}

std::string schema_of_query(RunContext& session, std::span<const ResultColumn> columns, const Style& style) {
  SchemaWriter writer(session, style);
  writer.add_types(columns);
  writer.add_rows(columns, nullptr);
  return std::move(writer).finish();
}

std::string schema_of_schema(RunContext& session, const catalog::Schema& schema, const Style& style) {
  const std::vector<const Relation*> tables = readable_tables(session, schema.oid);
  SchemaWriter writer(session, style);
  writer.add_types(tables);
  writer.add_tables(schema, tables);
  return std::move(writer).finish();
}

std::string schema_of_database(RunContext& session, const Style& style) {
  const std::vector<const catalog::Schema*> schemas = usable_schemas(session);
  std::vector<const Relation*> tables;
  for (const catalog::Schema* schema : schemas)
    std::ranges::copy(readable_tables(session, schema->oid), std::back_inserter(tables));
  std::ranges::sort(tables, {}, &Relation::oid);
  SchemaWriter writer(session, style);
  writer.add_types(tables);
  writer.add_schemas(schemas);
  return std::move(writer).finish();
}

}  // namespace pgwisp::xml_mapping
