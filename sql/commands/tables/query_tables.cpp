#include "sql/commands/tables/query_tables.h"
#include "catalog/activity/relation_counts.h"

#include "sql/commands/statements.h"
#include "sql/commands/tables/create_table.h"
#include "sql/commands/tables/maintenance.h"
#include "sql/commands/tables/rewrites.h"
#include "sql/commands/tables/row_difference.h"
#include "sql/commands/tables/views.h"
#include "sql/context/statement_context.h"
#include "sql/exec/execution.h"
#include "sql/exec/plan.h"
#include "sql/exec/write/own_snapshot.h"
#include "storage/table.h"
#include "storage/transaction.h"

/// Tables that a query fills: CREATE TABLE AS and materialized views.
namespace pgwisp::ddl {
namespace {

/// Writes rows to a new store, which has no indexes or constraints yet.
class StoreFiller final : public RowSink {
 public:
  StoreFiller(storage::Table& table, const storage::Snapshot& snapshot, std::size_t width)
      : table_(table), snapshot_(snapshot), width_(width) {}

  void accept(std::span<const Datum* const> rows) override {
    for (const Datum* row : rows) table_.insert(snapshot_, {row, width_});
  }

 private:
  storage::Table& table_;
  const storage::Snapshot& snapshot_;
  std::size_t width_;
};

bound::QueryPtr bind_source(Command& command, const ast::CreateTableAs& statement) {
  if (!statement.is_materialized_view) {
    ParameterTypes types{{command.parameter_types.begin(), command.parameter_types.end()}};
    return bind_query(*statement.query, command.context, {&types, command.variables});
  }
  bound::QueryPtr query = bind_view_query(command, *statement.query);
  if (reads_temporary_relation(command, *query))
    throw SqlError(SqlState::feature_not_supported, "materialized views must not use temporary tables or views");
  if (statement.name.persistence == syntax::RelationName::unlogged)
    throw SqlError(SqlState::feature_not_supported, "materialized views cannot be unlogged");
  return query;
}

void require_concurrent_refresh(const Command& command, const Relation& view, bool with_data) {
  if (!view.populated)
    throw SqlError(SqlState::feature_not_supported,
                   "CONCURRENTLY cannot be used when the materialized view is not populated");
  if (!with_data)
    throw SqlError(SqlState::syntax_error, "CONCURRENTLY and WITH NO DATA options cannot be used together");
  const auto identifies_rows = [&](Oid oid) {
    const catalog::IndexDefinition& index = command.catalog.relation(oid).index;
    return index.unique && index.valid && !index.predicate &&
           std::ranges::count(index.keys, 0, &catalog::IndexKey::column) == 0;
  };
  if (std::ranges::none_of(view.indexes, identifies_rows)) {
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   "cannot refresh materialized view \"{}.{}\" concurrently", command.catalog.schema_name(view.schema),
                   view.name)
        .hint("It needs a unique index of plain columns with no WHERE clause.");
  }
}

}  // namespace

std::uint64_t fill(Command& command, catalog::StoreId store, const bound::Query& query, bool reads_latest) {
  std::shared_ptr<const Plan> plan;
  for (std::uint64_t version = 0; !plan || version != command.catalog.version();) {
    version = command.catalog.version();
    plan = plan_query(rewrite_query(std::make_shared<const bound::Query>(query), command.context), command.context);
    lock_relations(*plan, command.context);
    lock_partitions(*plan, command.parameters, command.context);
  }
  const OwnSnapshot snapshot =
      reads_latest ? OwnSnapshot(command.context, storage::Snapshot::Kind::latest) : OwnSnapshot(command.context);
  Arena arena;
  StoreFiller filler(command.catalog.table_store(store), command.context.snapshot(), query.targets.size());
  return Execution::start(*plan, command.parameters, command.context, arena).run(filler);
}

void run(const ast::CreateTableAs& statement, Command& command) {
  const bound::QueryPtr query = bind_source(command, statement);
  const std::shared_ptr<Relation> table = make_table(
      command, statement, statement.is_materialized_view ? RelationKind::materialized_view : RelationKind::table);
  if (!table) return;
  append_query_columns(command, *table, *query, statement.column_names);
  if (statement.is_materialized_view) {
    table->query = query;
    table->rule = command.catalog.new_oid();
    table->populated = statement.with_data;
  }
  if (statement.with_data) {
    std::uint64_t rows = 0;
    const auto add_rows = [&] { rows = fill(command, table->store, *query); };
    statement.is_materialized_view ? with_safe_search_path(command.context, add_rows) : add_rows();
    command.catalog.counts().of(table->oid).add(catalog::RelationCounts::inserted, rows);
    command.tag = fmt::format("SELECT {}", rows);
  }
  if (!statement.with_data && !statement.prepared.name.empty()) command.tag = "SELECT 0";
  command.catalog.put(table);
}

void run(const ast::RefreshView& statement, Command& command) {
  const Relation& view = open_maintained(command, statement.name,
                                         statement.concurrently ? LockMode::exclusive : LockMode::access_exclusive);
  if (view.kind != RelationKind::materialized_view)
    throw SqlError(SqlState::feature_not_supported, "\"{}\" is not a materialized view", view.name);
  if (statement.concurrently) require_concurrent_refresh(command, view, statement.with_data);
  command.require_idle(view, "REFRESH MATERIALIZED VIEW");
  const RestrictedOperation as_owner(view.owner, command.context);
  const catalog::StoreId rows = command.context.transaction().create_table();
  if (statement.with_data) with_safe_search_path(command.context, [&] { fill(command, rows, *view.query); });
  if (statement.concurrently) {
    apply_row_difference(command, command.catalog.relation(view.oid), rows);
    return command.context.transaction().drop(rows);
  }
  replace_rows(command, view.oid, rows);
  show_rewrite(command, view.oid);
  command.change<Relation>(view.oid, [&](Relation& changed) { changed.populated = statement.with_data; });
}

}  // namespace pgwisp::ddl
