#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "protocol/backend.h"
#include "sql/bind/binder.h"
#include "sql/bind/writes/changes.h"
#include "sql/commands/copy/binary_format.h"
#include "sql/commands/copy/changes.h"
#include "sql/commands/copy/directions.h"
#include "sql/commands/copy/text_writer.h"
#include "sql/exec/execution.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/output/row_writer.h"

namespace pgwisp {
namespace {

/// Sends the binary format's header in one message with the first row, or with the trailer if there is no row:
/// some drivers take each message for a row.
class BinaryWriter final : public RowSink {
 public:
  BinaryWriter(std::span<const ResultColumn> columns, StatementContext& context, Arena& arena)
      : columns_(columns), context_(context), arena_(arena), rows_(make_binary_copy_writer(columns, context, arena)) {
    pending_.append(binary_copy::signature);
    pending_.append(2 * sizeof(std::int32_t), '\0');
  }

  void accept(std::span<const Datum* const> rows) override {
    if (!pending_.empty() && !rows.empty()) {
      append_row(rows[0]);
      send_pending();
      rows = rows.subspan(1);
    }
    rows_.accept(rows);
  }

  void finish() {
    pending_.append_big_endian(binary_copy::end_of_rows);
    send_pending();
  }

 private:
  void append_row(const Datum* values) {
    pending_.append_big_endian(static_cast<std::int16_t>(columns_.size()));
    for (const ResultColumn& column : columns_) {
      const Datum value = *values++;
      pending_.append_big_endian(std::int32_t{-1});
      if (value.is_null()) continue;
      const std::size_t start = pending_.size();
      ValueIo(context_, arena_, column.type.oid).send(pending_, value);
      store_big_endian(pending_.data() + start - sizeof(std::int32_t),
                       static_cast<std::int32_t>(pending_.size() - start));
    }
  }

  void send_pending() {
    protocol::write_message(context_.client().output(), protocol::Backend::copy_data, pending_.view());
    pending_.clear();
  }

  std::span<const ResultColumn> columns_;
  StatementContext& context_;
  Arena& arena_;
  RowSink& rows_;
  Buffer pending_;
};

bound::QueryPtr select_from(const catalog::Relation& table, syntax::Names names) {
  const std::vector<int> numbers = copied_columns(table, names);
  if (table.kind == catalog::RelationKind::materialized_view && changes::copy_of_materialized_views.apply()) {
    if (!table.populated) {
      throw SqlError(SqlState::feature_not_supported, R"(cannot copy from unpopulated materialized view "{}")",
                     table.name)
          .hint("Refresh it first.");
    }
  } else if (table.kind != catalog::RelationKind::table) {
    const bool is_view =
        table.kind == catalog::RelationKind::view || table.kind == catalog::RelationKind::materialized_view;
    SqlError error(SqlState::wrong_object_type, R"(cannot copy from {} "{}")", kind_name(table.kind), table.name);
    if (table.is_partitioned())
      error = SqlError(SqlState::wrong_object_type, R"(cannot copy from partitioned table "{}")", table.name);
    throw is_view || table.is_partitioned() ? error.hint("Try the COPY (SELECT ...) TO variant.") : error;
  }
  auto query = std::make_shared<bound::Query>();
  bound::Source& source =
      query->sources.emplace_back(bound::Source{bound::RelationSource{.relation = table.oid, .only = true}});
  source.columns.reserve(table.columns.size());
  for (const catalog::Column& column : table.columns) source.columns.push_back({column.name, column.type});
  query->from.push_back({.source = 0});
  query->targets.reserve(numbers.size());
  for (const int number : numbers) {
    const catalog::Column& column = table.column(number);
    query->targets.push_back({column.name, bound::make_expr(bound::Column{0, 0, number}, column.type)});
  }
  return query;
}

/// A plan whose tables are locked.
std::shared_ptr<const Plan> plan_rows(const syntax::CopyStatement& statement, StatementContext& context) {
  while (true) {
    const bound::QueryPtr query = statement.query != nullptr
                                      ? bind_query(*statement.query, context)
                                      : select_from(open_copied_table(statement, context), statement.columns);
    if (query->command == bound::Command::merge && !changes::nested_merge.apply())
      throw SqlError(SqlState::feature_not_supported, "MERGE not supported in COPY")
          .hint("{}", changes::nested_merge.hint());
    const std::uint64_t version = context.catalog().version();
    RewrittenQuery rewritten = rewrite_query(query, context);
    if (rewritten.by_rules != nullptr) {
      require_one_query(rewritten.by_rules->steps, "COPY");
      rewritten = {rewritten.by_rules->steps.front().query, rewritten.refusal};
    }
    if (!rewritten.query->returns_rows())
      throw SqlError(SqlState::feature_not_supported, "COPY query must have a RETURNING clause");
    std::shared_ptr<const Plan> plan = plan_query(rewritten, context);
    lock_relations(*plan, context);
    lock_partitions(*plan, {}, context);
    if (context.catalog().version() == version) return plan;
  }
}

}  // namespace

std::uint64_t copy_to_client(const syntax::CopyStatement& statement, StatementContext& context) {
  const catalog::Relation* table = statement.query == nullptr ? &open_copied_table(statement, context) : nullptr;
  const CopyOptions options(statement, context);
  const std::shared_ptr<const Plan> plan = plan_rows(statement, context);
  if (plan->writes) context.require_writable("COPY");
  std::vector<std::string_view> names;
  names.reserve(plan->columns.size());
  for (const ResultColumn& column : plan->columns) names.emplace_back(column.name);
  const std::vector<bool> force_quote = columns_in_option(options.force_quote, names, table);

  const OwnSnapshot snapshot(context);
  Arena arena;
  Execution& execution = Execution::start(*plan, {}, context, arena);
  protocol::write_copy_out_response(context.client().output(), options.is_binary(), names.size());
  std::uint64_t rows = 0;
  if (options.is_binary()) {
    BinaryWriter writer(plan->columns, context, arena);
    rows = execution.run(writer);
    writer.finish();
  } else {
    CopyTextWriter writer(plan->columns, force_quote, options, context);
    if (options.header != CopyOptions::Header::none) writer.write_header(names);
    rows = execution.run(writer);
  }
  protocol::write_message(context.client().output(), protocol::Backend::copy_done);
  return rows;
}

}  // namespace pgwisp
