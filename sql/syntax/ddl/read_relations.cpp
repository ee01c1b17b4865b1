#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

NewTable::OnCommit read_on_commit(std::string_view action) {
  if (action == "ONCOMMIT_PRESERVE_ROWS") return NewTable::preserve_rows;
  if (action == "ONCOMMIT_DELETE_ROWS") return NewTable::delete_rows;
  return action == "ONCOMMIT_DROP" ? NewTable::drop : NewTable::unspecified;
}

CreateTable::Element read_table_element(Node element, Reader& reader) {
  if (element.is("ColumnDef")) return read_column(element, reader);
  if (element.is("Constraint")) return read_constraint(element, reader);
  return Like{reader.relation_name(element["relation"]), static_cast<std::uint32_t>(element["options"].integer())};
}

DdlStatement read_create_table(Node node, Reader& reader) {
  if (node["partspec"] || node["partbound"]) throw not_supported("table partitioning");
  if (node["inhRelations"]) throw not_supported("table inheritance");
  require_default_tablespace(node["tablespacename"].text());
  require_heap(node["accessMethod"].text());
  return {CreateTable{{reader.relation_name(node["relation"]), reader.options(node["options"]),
                       read_on_commit(node["oncommit"].text()), node["if_not_exists"].flag()},
                      reader.list(node["tableElts"], [&](Node element) { return read_table_element(element, reader); }),
                      reader.type_name(node["ofTypename"])},
          "CREATE TABLE"};
}

CreateTableAs read_into(Node into, Reader& reader) {
  require_default_tablespace(into["tableSpaceName"].text());
  require_heap(into["accessMethod"].text());
  CreateTableAs create{
      {reader.relation_name(into["rel"]), reader.options(into["options"]), read_on_commit(into["onCommit"].text())}};
  create.column_names = reader.names(into["colNames"]);
  create.with_data = !into["skipData"].flag();
  return create;
}

DdlStatement read_create_table_as(Node node, Reader& reader) {
  CreateTableAs create = read_into(node["into"], reader);
  create.if_not_exists = node["if_not_exists"].flag();
  create.is_materialized_view = node["objtype"].text() == "OBJECT_MATVIEW";
  if (const Node query = node["query"]; query.is("ExecuteStmt")) {
    create.prepared = {reader.text(query["name"]), reader.expressions(query["params"])};
  } else {
    create.query = reader.query(query);
  }
  return {create, create.is_materialized_view ? "CREATE MATERIALIZED VIEW" : "CREATE TABLE AS"};
}

DdlStatement read_select_into(Node node, Reader& reader) {
  CreateTableAs create = read_into(into_clause(node), reader);
  create.query = reader.query_without_into(node);
  return {create, "SELECT INTO"};
}

DdlStatement read_refresh(Node node, Reader& reader) {
  return {RefreshView{reader.relation_name(node["relation"]), node["concurrent"].flag(), !node["skipData"].flag()},
          "REFRESH MATERIALIZED VIEW"};
}

DdlStatement read_create_view(Node node, Reader& reader) {
  if (into_clause(node["query"])) throw SqlError(SqlState::feature_not_supported, "views must not contain SELECT INTO");
  CreateView view{reader.relation_name(node["view"]), reader.names(node["aliases"]), reader.query(node["query"]),
                  node["replace"].flag(), reader.options(node["options"])};
  if (node["withCheckOption"].text() == "LOCAL_CHECK_OPTION") view.check_option = "local";
  if (node["withCheckOption"].text() == "CASCADED_CHECK_OPTION") view.check_option = "cascaded";
  return {view, "CREATE VIEW"};
}

IndexElement read_index_element(Node node, Reader& reader) {
  if (node["opclassopts"]) throw not_supported("an operator class with options");
  IndexElement element{.column = reader.text(node["name"]), .expr = reader.expression(node["expr"])};
  if (node["collation"]) element.collation = reader.qualified_name(node["collation"]);
  if (node["opclass"]) element.operator_class = reader.qualified_name(node["opclass"]);
  if (node["ordering"].text() != "SORTBY_DEFAULT") element.descending = node["ordering"].text() == "SORTBY_DESC";
  if (const std::string_view nulls = node["nulls_ordering"].text(); nulls != "SORTBY_NULLS_DEFAULT")
    element.nulls_first = nulls == "SORTBY_NULLS_FIRST";
  return element;
}

DdlStatement read_create_index(Node node, Reader& reader) {
  require_default_tablespace(node["tableSpace"].text());
  const auto element = [&](Node one) { return read_index_element(one, reader); };
  return {CreateIndex{.name = reader.text(node["idxname"]),
                      .table = reader.relation_name(node["relation"]),
                      .method = reader.text(node["accessMethod"]),
                      .keys = reader.list(node["indexParams"], element),
                      .included = reader.list(node["indexIncludingParams"], element),
                      .options = reader.options(node["options"]),
                      .predicate = reader.expression(node["whereClause"]),
                      .unique = node["unique"].flag(),
                      .nulls_not_distinct = node["nulls_not_distinct"].flag(),
                      .concurrently = node["concurrent"].flag(),
                      .if_not_exists = node["if_not_exists"].flag()},
          "CREATE INDEX"};
}

DdlStatement read_reindex(Node node, Reader& reader) {
  const std::string_view kind = node["kind"].text();
  Reindex reindex;
  if (node["relation"]) {
    reindex.target = {kind == "REINDEX_OBJECT_INDEX" ? ObjectType::index : ObjectType::table,
                      reader.relation_name(node["relation"])};
  } else {
    reindex.target = {kind == "REINDEX_OBJECT_SCHEMA" ? ObjectType::schema : ObjectType::database,
                      {.name = reader.text(node["name"])}};
  }
  for (const Option& option : reader.options(node["params"])) {
    if (option.name == "concurrently") {
      reindex.concurrently = option.as_boolean();
    } else if (option.name == "tablespace") {
      require_default_tablespace(option.as_text());
    } else if (option.name != "verbose") {
      throw SqlError(SqlState::syntax_error, "unrecognized REINDEX option \"{}\"", option.name).at(option.location);
    }
  }
  return {reindex, "REINDEX"};
}

DdlStatement read_cluster(Node node, Reader& reader) {
  for (const Option& option : reader.options(node["params"])) {
    if (option.name != "verbose")
      throw SqlError(SqlState::syntax_error, "unrecognized CLUSTER option \"{}\"", option.name).at(option.location);
  }
  return {Cluster{node["relation"] ? reader.relation_name(node["relation"]) : RelationName(),
                  reader.text(node["indexname"])},
          "CLUSTER"};
}

DdlStatement read_truncate(Node node, Reader& reader) {
  return {Truncate{reader.list(node["relations"], [&](Node table) { return reader.relation_name(table); }),
                   node["restart_seqs"].flag(), cascades(node)},
          "TRUNCATE TABLE"};
}

DdlStatement read_create_trigger(Node node, Reader& reader) {
  const auto read_transition = [&](Node entry) {
    return CreateTrigger::Transition{reader.text(entry["name"]), entry["isNew"].flag(), entry["isTable"].flag()};
  };
  return {CreateTrigger{.name = reader.text(node["trigname"]),
                        .table = reader.relation_name(node["relation"]),
                        .or_replace = node["replace"].flag(),
                        .timing = static_cast<std::uint8_t>(node["timing"].integer()),
                        .events = static_cast<std::uint8_t>(node["events"].integer()),
                        .columns = reader.names(node["columns"]),
                        .transitions = reader.list(node["transitionRels"], read_transition),
                        .for_each_row = node["row"].flag(),
                        .condition = reader.expression(node["whenClause"]),
                        .function = reader.qualified_name(node["funcname"]),
                        .arguments = reader.names(node["args"]),
                        .is_constraint = node["isconstraint"].flag(),
                        .referenced_table = reader.relation_name(node["constrrel"]),
                        .deferrable = node["deferrable"].flag(),
                        .initially_deferred = node["initdeferred"].flag()},
          "CREATE TRIGGER"};
}

DdlStatement read_create_sequence(Node node, Reader& reader) {
  return {CreateSequence{reader.relation_name(node["sequence"]), reader.options(node["options"]),
                         node["if_not_exists"].flag()},
          "CREATE SEQUENCE"};
}

DdlStatement read_alter_sequence(Node node, Reader& reader) {
  return {
      AlterSequence{reader.relation_name(node["sequence"]), reader.options(node["options"]), node["missing_ok"].flag()},
      "ALTER SEQUENCE"};
}

constexpr StatementReader relation_statements[] = {
    {"CreateStmt", read_create_table},       {"CreateTableAsStmt", read_create_table_as},
    {"SelectStmt", read_select_into},        {"RefreshMatViewStmt", read_refresh},
    {"ViewStmt", read_create_view},          {"IndexStmt", read_create_index},
    {"ReindexStmt", read_reindex},           {"TruncateStmt", read_truncate},
    {"CreateSeqStmt", read_create_sequence}, {"AlterSeqStmt", read_alter_sequence},
    {"ClusterStmt", read_cluster},           {"CreateTrigStmt", read_create_trigger},
};

}  // namespace

List<StatementReader> relation_readers() { return relation_statements; }

}  // namespace pgwisp::syntax::ddl
