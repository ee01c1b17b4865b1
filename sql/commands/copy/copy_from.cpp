#include <algorithm>

#include "catalog/objects/foreign_data.h"
#include "catalog/privileges.h"
#include "protocol/backend.h"
#include "runtime/interrupts.h"
#include "sql/bind/binder.h"
#include "sql/commands/copy/directions.h"
#include "sql/commands/copy/row_reader.h"
#include "sql/commands/stored_expressions.h"
#include "sql/context/client_channel.h"
#include "sql/exec/row_function.h"
#include "sql/exec/triggers/trigger_state.h"
#include "sql/exec/write/after_queue.h"
#include "sql/exec/write/column_default.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/exec/write/relation_writer.h"
#include "sql/rewrite/policies.h"
#include "storage/transaction.h"

namespace pgwisp {
namespace {

using catalog::Relation;
using catalog::TriggerEvent;

std::shared_ptr<const RowFunction> plan_filter(const syntax::Expr* where, const Relation& table,
                                               StatementContext& context) {
  if (where == nullptr) return nullptr;
  std::vector<bound::SourceColumn> columns;
  columns.reserve(table.columns.size());
  for (const catalog::Column& column : table.columns) columns.push_back({column.name, column.type});
  const ExpressionTable source{table.name, columns, table.row_type};
  const bound::ExprPtr condition =
      bind_expression(*where, context, {.use = ExpressionUse::copy_where, .tables = {&source, 1}});
  const bool reads_all = ddl::reads_column(condition, bound::column_number::whole_row);
  for (int number = 1; number <= table.column_count(); ++number) {
    if (!table.column(number).generated || (!reads_all && !ddl::reads_column(condition, number))) continue;
    throw SqlError(SqlState::invalid_column_reference,
                   "generated columns are not supported in COPY FROM WHERE conditions")
        .detail("Column \"{}\" is a generated column.", table.column(number).name);
  }
  return plan_row_function({&condition, 1}, context);
}

void require_insert_privilege(const Relation& table, std::span<const int> columns, StatementContext& context) {
  const auto is_granted = [&](int column) {
    return (held_column_privileges(context.catalog(), context.current_user(), table, column) &
            catalog::privilege::insert) != 0;
  };
  if (columns.empty() || !std::ranges::all_of(columns, is_granted)) {
    require_privilege(context.catalog(), context.current_user(), table, catalog::privilege::insert);
  }
}

void check_target(const Relation& table, const CopyOptions& options, StatementContext& context) {
  require_local(context.catalog(), table);
  if (!table.is_table() && !table.has_instead_trigger(TriggerEvent::insert)) {
    SqlError error(SqlState::wrong_object_type, R"(cannot copy to {} "{}")", kind_name(table.kind), table.name);
    if (table.kind == catalog::RelationKind::view) error.hint("COPY needs an INSTEAD OF INSERT trigger on the view.");
    throw error;
  }
  if (table.is_system()) throw not_supported("COPY into a system catalog");
  if (options.freeze && table.is_partitioned())
    throw SqlError(SqlState::feature_not_supported, "cannot perform COPY FREEZE on a partitioned table");
  if (options.freeze && !context.transaction().has_created(table.store)) {
    throw SqlError(
        SqlState::object_not_in_prerequisite_state,
        "cannot perform COPY FREEZE because the table was not created or truncated in the current subtransaction");
  }
}

/// Completes the rows that a reader gives with defaults, and stores those that pass the filter.
class Loader {
 public:
  Loader(const Relation& table, std::span<const int> columns, std::shared_ptr<const RowFunction> filter,
         StatementContext& context)
      : filter_plan_(std::move(filter)),
        write_plan_(
            plan_relation_writes({table, catalog::Reach::routed, context.catalog(), storage::LockMode::row_exclusive},
                                 std::array{TriggerEvent::insert}, {}, context)),
        row_(table.columns.size(), Datum::null()),
        writer_(*write_plan_, context, arena_),
        has_triggers_(writer_.has_triggers()),
        is_view_(table.kind == catalog::RelationKind::view) {
    bound::ExprList defaults;
    for (int number = 1; number <= table.column_count(); ++number) {
      const catalog::Column& column = table.column(number);
      if (column.generated) generated_.push_back(number);
      if (column.dropped || column.generated || std::ranges::count(columns, number) > 0) continue;
      if (bound::ExprPtr value = default_of(column, context.catalog())) {
        defaulted_.push_back(number);
        defaults.push_back(std::move(value));
      }
    }
    if (!defaults.empty()) {
      defaults_plan_ = plan_row_function(defaults, context);
      defaults_ = &RowEvaluator::start(*defaults_plan_, context, arena_);
    }
    if (filter_plan_ != nullptr) filter_ = &RowEvaluator::start(*filter_plan_, context, arena_);
  }

  /// `values` is the reader's arena.
  std::uint64_t load(CopyRowReader& reader, Arena& values) {
    std::uint64_t stored = 0;
    writer_.begin();
    try {
      for (; reader.next(row_); values.reset()) stored += store() ? 1 : 0;
    } catch (SqlError& error) {
      reader.locate(error);
      throw;
    }
    writer_.end();
    return stored;
  }

 private:
  bool store() {
    check_interrupts();
    for (const int number : generated_) row_[number - 1] = Datum::null();
    if (defaults_ != nullptr) {
      const Datum* value = defaults_->evaluate(row_).data();
      for (const int number : defaulted_) row_[number - 1] = *value++;
    }
    if (filter_ != nullptr && !filter_->evaluate(row_)[0].is_true()) return false;
    if (!has_triggers_) return static_cast<bool>(writer_.insert(row_));
    // The triggers change a copy, since the columns that are not read must stay NULL for the next row.
    changed_ = row_;
    // As in PostgreSQL, a view's row counts whatever its triggers return.
    return writer_.insert(changed_) || is_view_;
  }

  std::shared_ptr<const RowFunction> filter_plan_;
  std::shared_ptr<const RowFunction> defaults_plan_;
  std::shared_ptr<const RelationWritePlan> write_plan_;
  std::vector<int> defaulted_;
  std::vector<int> generated_;
  std::vector<Datum> row_;
  std::vector<Datum> changed_;
  Arena arena_;
  RelationWriter writer_;
  const bool has_triggers_;
  const bool is_view_;
  RowEvaluator* filter_ = nullptr;
  RowEvaluator* defaults_ = nullptr;
};

}  // namespace

std::uint64_t copy_from_client(const syntax::CopyStatement& statement, StatementContext& context) {
  const Relation& table = open_copied_table(statement, context);
  std::shared_ptr<const RowFunction> filter = plan_filter(statement.where, table, context);
  const std::vector<int> columns = copied_columns(table, statement.columns);
  require_insert_privilege(table, columns, context);
  if (rewrite::policies_apply(table, context.current_user(), context)) {
    throw SqlError(SqlState::feature_not_supported, "COPY FROM not supported with row-level security")
        .hint("Use INSERT statements instead.");
  }
  if (!table.is_temporary()) context.require_writable("COPY FROM");
  const CopyOptions options(statement, context);
  const OwnSnapshot snapshot(context);
  Arena values;
  const auto reader = options.is_binary() ? CopyRowReader::for_binary(table, columns, context, values)
                                          : CopyRowReader::for_text(table, columns, options, context, values);

  // As in PostgreSQL, a wrong target is refused only after this, so psql skips a script's data rather than runs it.
  protocol::write_copy_in_response(context.client().output(), options.is_binary(), columns.size());
  context.client().flush();
  check_target(table, options, context);

  const TriggerState::Writing writing(context.after_queue().triggers(), table.oid);
  const AfterQueue::Mark start = context.after_queue().begin_statement();
  const std::uint64_t rows = Loader(table, columns, std::move(filter), context).load(*reader, values);
  if (const std::uint64_t skipped = reader->skipped_rows();
      skipped > 0 && options.verbosity != CopyOptions::Verbosity::silent) {
    context.notice({.severity = Severity::notice,
                    .state = SqlState::successful_completion,
                    .message = fmt::format("{} {} skipped due to data type incompatibility", skipped,
                                           skipped == 1 ? "row was" : "rows were")});
  }
  context.after_queue().finish_statement(start, context);
  return rows;
}

}  // namespace pgwisp
