// `table_to_xml` and its relatives.
#include "base/memory_budget.h"
#include "sql/deparse/names.h"
#include "sql/routines/read_only_query.h"
#include "sql/system/functions/modules.h"
#include "sql/system/xml/mapping.h"
#include "types/define.h"

namespace pgwisp {
namespace xml_mapping {
namespace {

using xml::append_all;
using xml::Xml;

/// Writes the rows of tables, and the elements around them.
class DataWriter final : RowSink {
 public:
  DataWriter(RunContext& session, const Style& style) : session_(session), style_(style) {}

  /// The outermost element declares the namespaces, and holds the XML Schema if there is one.
  void open(std::string_view name, bool is_outermost, std::string_view schema = {}) {
    write_start_tag(name, is_outermost, !schema.empty());
    out_.append('\n');
    add_schema(schema);
  }
  void close(std::string_view name) { append_all(out_, {"</", name, ">\n"}); }

  /// `table` is empty for a query's rows.
  void add_query(std::string_view query, std::string_view table, bool is_outermost, std::string_view schema = {}) {
    const std::size_t first_row = open_rows(table, is_outermost, schema);
    bool has_run = false;
    run_read_only(query, session_, [&](std::span<const ResultColumn> columns) -> RowSink& {
      // Of several statements, the last gives the rows.
      out_.truncate(first_row);
      has_run = true;
      return for_columns(columns);
    });
    if (!has_run) throw SqlError(SqlState::data_exception, "invalid query");
    close_rows(table);
  }

  void add_table(const catalog::Relation& table, bool is_outermost, std::string_view schema = {}) {
    add_query("SELECT * FROM " + deparse::qualified_name(session_.catalog(), table), xml_name(table.name), is_outermost,
              schema);
  }

  void add_fetched(Portal& cursor, std::int32_t count) {
    open_rows("", true, "");
    cursor.fetch({.cursor = cursor.name, .count = count}, for_columns(cursor.columns()));
    close_rows("");
  }

  void add_tables(const catalog::Schema& holder, bool is_outermost, std::string_view schema = {}) {
    const std::string name = xml_name(holder.name);
    open(name, is_outermost, schema);
    for (const catalog::Relation* table : readable_tables(session_, holder.oid)) {
      add_table(*table, false);
      out_.append('\n');
    }
    close(name);
  }

  void add_database(std::string_view schema) {
    const std::string name = xml_name(session_.catalog().database().name);
    open(name, true, schema);
    for (const catalog::Schema* holder : usable_schemas(session_)) {
      add_tables(*holder, false);
      out_.append('\n');
    }
    close(name);
  }

  Xml finish(Arena& arena) const { return xml::finished(arena, out_); }

 private:
  struct Column {
    std::string name;
    const Type* type;
  };

  void write_start_tag(std::string_view name, bool is_outermost, bool has_schema) {
    const std::string_view target = style_.target_namespace;
    append_all(out_, {"<", name, is_outermost ? R"( xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance")" : ""});
    if (is_outermost && !target.empty()) append_all(out_, {" xmlns=\"", target, "\""});
    if (has_schema && target.empty()) out_.append(" xsi:noNamespaceSchemaLocation=\"#\"");
    if (has_schema && !target.empty()) append_all(out_, {" xsi:schemaLocation=\"", target, " #\""});
    out_.append(">\n");
  }

  void add_schema(std::string_view schema) {
    if (!schema.empty()) append_all(out_, {schema, "\n\n"});
  }

  /// Returns where the first row will begin.
  std::size_t open_rows(std::string_view table, bool is_outermost, std::string_view schema) {
    style_.is_forest ? add_schema(schema) : open(table.empty() ? "table" : table, is_outermost, schema);
    row_name_ = style_.is_forest && !table.empty() ? table : "row";
    are_rows_outermost_ = style_.is_forest && is_outermost;
    return out_.size();
  }

  void close_rows(std::string_view table) {
    if (!style_.is_forest) close(table.empty() ? "table" : table);
  }

  RowSink& for_columns(std::span<const ResultColumn> columns) {
    columns_.clear();
    for (const ResultColumn& column : columns)
      columns_.push_back({xml_name(column.name), &session_.base_type(column.type.oid)});
    return *this;
  }

  void accept(std::span<const Datum* const> rows) override {
    for (const Datum* value : rows) {
      write_start_tag(row_name_, are_rows_outermost_, false);
      for (const Column& column : columns_) add_value(column, *value++);
      append_all(out_, {"</", row_name_, ">\n\n"});
      check_value_size(out_.size());
      scratch_.reset();
    }
  }

  void add_value(const Column& column, Datum value) {
    if (value.is_null()) {
      if (style_.shows_nulls) append_all(out_, {"  <", column.name, " xsi:nil=\"true\"/>\n"});
      return;
    }
    append_all(out_, {"  <", column.name, ">"});
    xml::write_content(out_, value, {session_, scratch_, *column.type});
    append_all(out_, {"</", column.name, ">\n"});
  }

  RunContext& session_;
  const Style& style_;
  Buffer out_;
  Arena scratch_;
  std::vector<Column> columns_;
  std::string row_name_;
  bool are_rows_outermost_ = false;
};

struct OidCollector final : RowSink {
  void accept(std::span<const Datum* const> rows) override {
    for (const Datum* row : rows) oids.push_back(static_cast<Oid>(row[0].integer()));
  }
  std::vector<Oid> oids;
};

template <class Object>
std::vector<const Object*> objects_listed_by(std::string_view query, RunContext& session) {
  OidCollector listed;
  run_read_only(query, session, [&](std::span<const ResultColumn>) -> RowSink& { return listed; });
  std::vector<const Object*> objects;
  objects.reserve(listed.oids.size());
  for (const Oid each : listed.oids) objects.push_back(&session.catalog().get<Object>(each));
  return objects;
}

RunContext& session_of(CallFrame& frame) { return dynamic_cast<RunContext&>(frame.context()); }

Portal& cursor_named(RunContext& session, std::string_view name) {
  Portal* cursor = name.empty() ? nullptr : session.portals().find(name);
  if (cursor == nullptr) throw SqlError(SqlState::invalid_cursor_name, "cursor \"{}\" does not exist", name);
  if (!cursor->returns_rows())
    throw SqlError(SqlState::invalid_cursor_state, "portal \"{}\" does not return tuples", name);
  return *cursor;
}

enum class Wanted : std::uint8_t { data, schema, both };
using Table = IntegerOf<oid::regclass, Oid>;
using CursorName = BytesOf<oid::refcursor>;

/// Gives the XML Schema, the data, or the data with the schema in it.
Xml map_with(CallFrame& frame, Wanted wanted, const Style& style, const std::function<std::string()>& describe,
             const std::function<void(DataWriter&, std::string_view schema)>& write) {
  const std::string schema = wanted != Wanted::data ? describe() : "";
  if (wanted == Wanted::schema) return frame.arena().copy(schema);
  DataWriter writer(session_of(frame), style);
  write(writer, schema);
  return writer.finish(frame.arena());
}

template <Wanted What>
Xml map_table(CallFrame& frame, Table table, bool nulls, bool is_forest, Text target) {
  RunContext& session = session_of(frame);
  if (session.catalog().find<catalog::Relation>(table.value) == nullptr)
    throw SqlError(SqlState::undefined_table, "relation with OID {} does not exist", table.value);
  const catalog::Relation& relation = session.catalog().open_relation(table.value, storage::LockMode::access_share);
  const Style style{nulls, is_forest, target};
  return map_with(
      frame, What, style, [&] { return schema_of_table(session, relation, style); },
      [&](DataWriter& writer, std::string_view schema) { writer.add_table(relation, true, schema); });
}

template <Wanted What>
Xml map_query(CallFrame& frame, Text query, bool nulls, bool is_forest, Text target) {
  RunContext& session = session_of(frame);
  const Style style{nulls, is_forest, target};
  return map_with(
      frame, What, style, [&] { return schema_of_query(session, describe_read_only(query, session), style); },
      [&](DataWriter& writer, std::string_view schema) { writer.add_query(query, "", true, schema); });
}

template <Wanted What>
Xml map_schema(CallFrame& frame, Name name, bool nulls, bool is_forest, Text target) {
  RunContext& session = session_of(frame);
  const catalog::Schema& holder = session.catalog().named_schema({.schema = name});
  const Style style{nulls, is_forest, target};
  return map_with(
      frame, What, style, [&] { return schema_of_schema(session, holder, style); },
      [&](DataWriter& writer, std::string_view schema) { writer.add_tables(holder, true, schema); });
}

template <Wanted What>
Xml map_database(CallFrame& frame, bool nulls, bool is_forest, Text target) {
  const Style style{nulls, is_forest, target};
  return map_with(
      frame, What, style, [&] { return schema_of_database(session_of(frame), style); },
      [&](DataWriter& writer, std::string_view schema) { writer.add_database(schema); });
}

Xml map_cursor(CallFrame& frame, CursorName name, std::int32_t count, bool nulls, bool is_forest, Text target) {
  const Style style{nulls, is_forest, target};
  DataWriter writer(session_of(frame), style);
  writer.add_fetched(cursor_named(session_of(frame), name), count);
  return writer.finish(frame.arena());
}

Xml describe_cursor(CallFrame& frame, CursorName name, bool nulls, bool is_forest, Text target) {
  RunContext& session = session_of(frame);
  return frame.arena().copy(
      schema_of_query(session, cursor_named(session, name).columns(), {nulls, is_forest, target}));
}

constexpr std::string_view of_table = "tbl,nulls,tableforest,targetns";
constexpr std::string_view of_query = "query,nulls,tableforest,targetns";
constexpr std::string_view of_schema = "schema,nulls,tableforest,targetns";
constexpr std::string_view of_database = "nulls,tableforest,targetns";

constexpr auto mapping_functions =
    builtins(function<map_table<Wanted::data>>("table_to_xml").stable().named(of_table),
             function<map_table<Wanted::schema>>("table_to_xmlschema").stable().named(of_table),
             function<map_table<Wanted::both>>("table_to_xml_and_xmlschema").stable().named(of_table),
             function<map_query<Wanted::data>>("query_to_xml").volatile_().named(of_query),
             function<map_query<Wanted::schema>>("query_to_xmlschema").volatile_().named(of_query),
             function<map_query<Wanted::both>>("query_to_xml_and_xmlschema").volatile_().named(of_query),
             function<map_schema<Wanted::data>>("schema_to_xml").stable().named(of_schema),
             function<map_schema<Wanted::schema>>("schema_to_xmlschema").stable().named(of_schema),
             function<map_schema<Wanted::both>>("schema_to_xml_and_xmlschema").stable().named(of_schema),
             function<map_database<Wanted::data>>("database_to_xml").stable().named(of_database),
             function<map_database<Wanted::schema>>("database_to_xmlschema").stable().named(of_database),
             function<map_database<Wanted::both>>("database_to_xml_and_xmlschema").stable().named(of_database),
             function<map_cursor>("cursor_to_xml").volatile_().named("cursor,count,nulls,tableforest,targetns"),
             function<describe_cursor>("cursor_to_xmlschema").volatile_().named("cursor,nulls,tableforest,targetns"));

}  // namespace

std::vector<const catalog::Relation*> readable_tables(RunContext& session, Oid schema) {
  return objects_listed_by<catalog::Relation>(
      fmt::format("SELECT c.oid FROM pg_catalog.pg_class c WHERE c.relnamespace OPERATOR(pg_catalog.=) '{}' AND "
                  "c.relkind OPERATOR(pg_catalog.=) ANY ('{{r,m,v}}') AND "
                  "pg_catalog.has_table_privilege(c.oid, 'SELECT') ORDER BY c.relname",
                  schema),
      session);
}

std::vector<const catalog::Schema*> usable_schemas(RunContext& session) {
  std::vector<const catalog::Schema*> schemas = objects_listed_by<catalog::Schema>(
      "SELECT n.oid FROM pg_catalog.pg_namespace n WHERE pg_catalog.has_schema_privilege(n.oid, 'USAGE') "
      "ORDER BY n.nspname",
      session);
  std::erase_if(schemas, [](const catalog::Schema* each) {
    return each->name.starts_with("pg_") || each->name == "information_schema";
  });
  return schemas;
}

}  // namespace xml_mapping

constinit const Module xml_mapping_module{.functions = xml_mapping::mapping_functions};

}  // namespace pgwisp
