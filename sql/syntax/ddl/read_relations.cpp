#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

NewTable::OnCommit on_commit_of(pg::OnCommitAction action) {
  return enumerator<NewTable::OnCommit>(
      action, {pg::ONCOMMIT_NOOP, pg::ONCOMMIT_PRESERVE_ROWS, pg::ONCOMMIT_DELETE_ROWS, pg::ONCOMMIT_DROP});
}

template <Like::Part Ours, pg::TableLikeOption Theirs>
constexpr bool same_bit = static_cast<int>(Ours) == static_cast<int>(Theirs);
static_assert(same_bit<Like::comments, pg::CREATE_TABLE_LIKE_COMMENTS> &&
              same_bit<Like::compression, pg::CREATE_TABLE_LIKE_COMPRESSION> &&
              same_bit<Like::constraints, pg::CREATE_TABLE_LIKE_CONSTRAINTS> &&
              same_bit<Like::defaults, pg::CREATE_TABLE_LIKE_DEFAULTS> &&
              same_bit<Like::generated, pg::CREATE_TABLE_LIKE_GENERATED> &&
              same_bit<Like::identity, pg::CREATE_TABLE_LIKE_IDENTITY> &&
              same_bit<Like::indexes, pg::CREATE_TABLE_LIKE_INDEXES> &&
              same_bit<Like::storage, pg::CREATE_TABLE_LIKE_STORAGE>);

CreateTable::Element read_table_element(Node element, Reader& reader) {
  if (element.is<pg::ColumnDef>()) return reader.read(element, read_column);
  if (element.is<pg::Constraint>()) return reader.read(element, read_constraint);
  return reader.read(element, [&](pg::TableLikeClause& like) {
    return Like{reader.relation_name(take(like.relation)), take(like.options)};
  });
}

DdlStatement read_create_table(pg::CreateStmt& node, Reader& reader) {
  require_default_tablespace(reader.text(take(node.tablespacename)));
  const std::string_view access_method = reader.text(take(node.accessMethod));
  require_heap(access_method);
  const PartitionBound* bound = reader.read(take(node.partbound), read_partition_bound);
  return {
      CreateTable{{reader.relation_name(take(node.relation)), reader.options(take(node.options)),
                   on_commit_of(take(node.oncommit)), take(node.if_not_exists)},
                  reader.list(take(node.tableElts), [&](Node element) { return read_table_element(element, reader); }),
                  reader.type_name(take(node.ofTypename)),
                  reader.list(take(node.inhRelations), read_relation_name),
                  bound != nullptr,
                  bound,
                  reader.read(take(node.partspec), read_partition_by),
                  {},
                  {},
                  !access_method.empty()},
      "CREATE TABLE"};
}

DdlStatement read_create_foreign_table(pg::CreateForeignTableStmt& node, Reader& reader) {
  DdlStatement statement{read_create_table(node.base, reader).body, "CREATE FOREIGN TABLE"};
  auto& table = std::get<CreateTable>(statement.body);
  table.server = reader.text(take(node.servername));
  table.foreign_options = read_foreign_options(take(node.options), reader);
  return statement;
}

CreateTableAs read_into(pg::IntoClause& into, Reader& reader) {
  require_default_tablespace(reader.text(take(into.tableSpaceName)));
  require_heap(reader.text(take(into.accessMethod)));
  CreateTableAs create{
      {reader.relation_name(take(into.rel)), reader.options(take(into.options)), on_commit_of(take(into.onCommit))}};
  create.column_names = reader.names(take(into.colNames));
  create.with_data = !take(into.skipData);
  return create;
}

DdlStatement read_create_table_as(pg::CreateTableAsStmt& node, Reader& reader) {
  CreateTableAs create = reader.read(take(node.into), read_into);
  create.if_not_exists = take(node.if_not_exists);
  create.is_materialized_view = take(node.objtype) == pg::OBJECT_MATVIEW;
  if (const Node query = take(node.query); query.is<pg::ExecuteStmt>()) {
    create.prepared = *read_utility(query, reader)->as<ExecutePrepared>();
  } else {
    create.query = reader.query(query);
  }
  return {create, create.is_materialized_view ? "CREATE MATERIALIZED VIEW" : "CREATE TABLE AS"};
}

DdlStatement read_select_into(pg::SelectStmt& node, Reader& reader) {
  CreateTableAs create = reader.read(into_clause(Node(&node)), read_into);
  create.query = reader.query_without_into(node);
  return {create, "SELECT INTO"};
}

DdlStatement read_refresh(pg::RefreshMatViewStmt& node, Reader& reader) {
  return {RefreshView{reader.relation_name(take(node.relation)), take(node.concurrent), !take(node.skipData)},
          "REFRESH MATERIALIZED VIEW"};
}

DdlStatement read_create_view(pg::ViewStmt& node, Reader& reader) {
  const Node query = take(node.query);
  if (into_clause(query)) throw SqlError(SqlState::feature_not_supported, "views must not contain SELECT INTO");
  CreateView view{reader.relation_name(take(node.view)), reader.names(take(node.aliases)), reader.query(query),
                  take(node.replace), reader.options(take(node.options))};
  if (const pg::ViewCheckOption check = take(node.withCheckOption); check != pg::NO_CHECK_OPTION)
    view.check_option = check == pg::LOCAL_CHECK_OPTION ? "local" : "cascaded";
  return {view, "CREATE VIEW"};
}

IndexElement read_statistics_element(pg::StatsElem& node, Reader& reader) {
  return {.column = reader.text(take(node.name)), .expr = reader.expression(take(node.expr))};
}

DdlStatement read_create_statistics(pg::CreateStatsStmt& node, Reader& reader) {
  reader.check_words(Addition::in_statistics);
  const Node tables = take(node.relations);
  if (tables.size() == 1 && !tables.at(0).is<pg::RangeVar>())
    throw SqlError(SqlState::feature_not_supported,
                   "CREATE STATISTICS only supports relation names in the FROM clause");
  if (tables.size() != 1)
    throw SqlError(SqlState::feature_not_supported, "only a single relation is allowed in CREATE STATISTICS");
  return {CreateStatistics{.name = reader.qualified_name(take(node.defnames)),
                           .kinds = reader.names(take(node.stat_types)),
                           .elements = reader.list(take(node.exprs), read_statistics_element),
                           .table = reader.relation_name(tables.at(0)),
                           .if_not_exists = take(node.if_not_exists)},
          "CREATE STATISTICS"};
}

DdlStatement read_alter_statistics(pg::AlterStatsStmt& node, Reader& reader) {
  reader.check_words(Addition::in_statistics);
  const Node target = take(node.stxstattarget);
  return {AlterStatistics{reader.qualified_name(take(node.defnames)), target ? target.peek<pg::Integer>()->ival : -1,
                          take(node.missing_ok)},
          "ALTER STATISTICS"};
}

DdlStatement read_create_index(pg::IndexStmt& node, Reader& reader) {
  require_default_tablespace(reader.text(take(node.tableSpace)));
  return {CreateIndex{.name = reader.text(take(node.idxname)),
                      .table = reader.relation_name(take(node.relation)),
                      .method = reader.text(take(node.accessMethod)),
                      .keys = reader.list(take(node.indexParams), read_index_element),
                      .included = reader.list(take(node.indexIncludingParams), read_index_element),
                      .options = reader.options(take(node.options)),
                      .predicate = reader.expression(take(node.whereClause)),
                      .unique = take(node.unique),
                      .nulls_not_distinct = take(node.nulls_not_distinct),
                      .concurrently = take(node.concurrent),
                      .if_not_exists = take(node.if_not_exists)},
          "CREATE INDEX"};
}

DdlStatement read_reindex(pg::ReindexStmt& node, Reader& reader) {
  const pg::ReindexObjectType kind = take(node.kind);
  Reindex reindex{.only_system = kind == pg::REINDEX_OBJECT_SYSTEM};
  if (const Node relation = take(node.relation)) {
    reindex.target = {kind == pg::REINDEX_OBJECT_INDEX ? ObjectType::index : ObjectType::table,
                      reader.relation_name(relation)};
  } else {
    if (node.name == nullptr) reader.require(Addition::unnamed_reindex);
    reindex.target = {kind == pg::REINDEX_OBJECT_SCHEMA ? ObjectType::schema : ObjectType::database,
                      {.name = reader.text(take(node.name))}};
  }
  for (const Option& option : reader.options(take(node.params))) {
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

DdlStatement read_cluster(pg::ClusterStmt& node, Reader& reader) {
  reader.check_words(Addition::in_cluster);
  for (const Option& option : reader.options(take(node.params))) {
    if (option.name != "verbose")
      throw SqlError(SqlState::syntax_error, "unrecognized CLUSTER option \"{}\"", option.name).at(option.location);
  }
  return {Cluster{reader.relation_name(take(node.relation)), reader.text(take(node.indexname))}, "CLUSTER"};
}

DdlStatement read_truncate(pg::TruncateStmt& node, Reader& reader) {
  return {Truncate{reader.list(take(node.relations), read_relation_name), take(node.restart_seqs), take_cascade(node)},
          "TRUNCATE TABLE"};
}

DdlStatement read_create_trigger(pg::CreateTrigStmt& node, Reader& reader) {
  const auto read_transition = [&](pg::TriggerTransition& entry) {
    return CreateTrigger::Transition{reader.text(take(entry.name)), take(entry.isNew), take(entry.isTable)};
  };
  return {CreateTrigger{.name = reader.text(take(node.trigname)),
                        .table = reader.relation_name(take(node.relation)),
                        .or_replace = take(node.replace),
                        .timing = static_cast<std::uint8_t>(take(node.timing)),
                        .events = static_cast<std::uint8_t>(take(node.events)),
                        .columns = reader.names(take(node.columns)),
                        .transitions = reader.list(take(node.transitionRels), read_transition),
                        .for_each_row = take(node.row),
                        .condition = reader.expression(take(node.whenClause)),
                        .function = reader.qualified_name(take(node.funcname)),
                        .arguments = reader.names(take(node.args)),
                        .is_constraint = take(node.isconstraint),
                        .referenced_table = reader.relation_name(take(node.constrrel)),
                        .deferrable = take(node.deferrable),
                        .initially_deferred = take(node.initdeferred)},
          "CREATE TRIGGER"};
}

DdlStatement read_create_sequence(pg::CreateSeqStmt& node, Reader& reader) {
  return {CreateSequence{reader.relation_name(take(node.sequence)), reader.options(take(node.options)),
                         take(node.if_not_exists)},
          "CREATE SEQUENCE"};
}

DdlStatement read_alter_sequence(pg::AlterSeqStmt& node, Reader& reader) {
  return {AlterSequence{reader.relation_name(take(node.sequence)), reader.options(take(node.options)),
                        take(node.missing_ok)},
          "ALTER SEQUENCE"};
}

constexpr StatementReader relation_statements[] = {
    reads<read_create_table>(),      reads<read_create_table_as>(),  reads<read_select_into>(),
    reads<read_refresh>(),           reads<read_create_view>(),      reads<read_create_index>(),
    reads<read_create_statistics>(), reads<read_alter_statistics>(), reads<read_reindex>(),
    reads<read_truncate>(),          reads<read_create_sequence>(),  reads<read_alter_sequence>(),
    reads<read_cluster>(),           reads<read_create_trigger>(),   reads<read_create_foreign_table>(),
};

}  // namespace

List<StatementReader> relation_readers() { return relation_statements; }

}  // namespace pgwisp::syntax::ddl
