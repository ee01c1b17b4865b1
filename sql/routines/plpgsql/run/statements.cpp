// SQL statements and INTO, with CALL, DO, COMMIT and ROLLBACK.
#include "sql/routines/plpgsql/options.h"
#include "sql/routines/plpgsql/run/interpreter.h"
#include "types/text/quoting.h"

namespace pgwisp::plpgsql {
namespace {

SqlError nothing_for_into() { return {SqlState::syntax_error, "INTO used with a command that cannot return data"}; }

}  // namespace

SqlError Interpreter::with_parameters(SqlError error, const RunSql& statement, const Runnable& runnable) {
  if (!body_.prints_strict_parameters) return error;
  std::string listed;
  const std::vector<Oid>& types = runnable.statement->parameter_types;
  for (std::size_t index = 0; index < types.size(); ++index) {
    std::string name = fmt::format("${}", index + 1);
    if (!statement.command.is_dynamic) {
      const Target& source = statement.command.sql->prepared->inputs.list.at(index).source;
      name = source.field.empty() ? body_.variables[source.variable].name : source.field;
    }
    const Datum value = runnable.parameters[index];
    listed += fmt::format("{}{} = {}", index > 0 ? ", " : "", name,
                          value.is_null() ? "NULL" : quote_literal(text_of({value, {types[index]}})));
  }
  if (!listed.empty()) error.detail("parameters: {}", listed);
  return error;
}

void Interpreter::run_into(const RunSql& statement, const Runnable& runnable) {
  const bool is_dynamic = statement.command.is_dynamic;
  const bool checks_count = !is_dynamic && is_checked("too_many_rows", session_);
  bool must_be_one = statement.is_strict;
  ShapePtr shape;
  const Datum* row = nullptr;
  {
    StatementRun query(runnable, program_.routine(), frame_.query_arena, session_);
    shape = query.shape();
    must_be_one = must_be_one || (!is_dynamic && query.is_write());
    FirstRow first(shape->fields.size(), frame_.scratch);
    const std::uint64_t enough = must_be_one || checks_count ? 2 : 1;
    query.run(first, is_dynamic || query.is_write() || !query.statement().is_query ? 0 : enough);
    activity_ = {};
    row = first.row;
    row_count_ = query.row_count();
    if (!query.returns_rows()) throw nothing_for_into();
  }
  if (!is_dynamic) set_found(row != nullptr);
  if (row == nullptr && statement.is_strict)
    throw with_parameters({SqlState::no_data_found, "query returned no rows"}, statement, runnable);
  if (row_count_ > 1 && (must_be_one || checks_count)) {
    SqlError error =
        with_parameters({SqlState::too_many_rows, "query returned more than one row"}, statement, runnable);
    if (!is_dynamic) error.hint("Make sure the query returns a single row, or use LIMIT 1.");
    if (must_be_one) throw SqlError(error);
    report_check("too_many_rows", error, session_);
  }
  frame_.assign(*statement.into, shape, row);
}

Interpreter::Flow Interpreter::run(const RunSql& statement) {
  bool is_empty = true;
  const auto run_one = [&](Runnable runnable) {
    is_empty = false;
    if (statement.into && runnable.is_last) return run_into(statement, runnable);
    StatementRun query(std::move(runnable), program_.routine(), frame_.query_arena, session_);
    query.run(discarding_sink(), 0);
    activity_ = {};
    row_count_ = query.row_count();
    if (query.returns_rows() && !statement.discards_rows) {
      SqlError error(SqlState::syntax_error, "query has no destination for result data");
      throw query.is_write() ? error
                             : error.hint("If you want to discard the results of a SELECT, use PERFORM instead.");
    }
    if (!statement.command.is_dynamic && query.statement().is_query) set_found(row_count_ > 0);
  };
  for_each_statement(statement.command, false, std::cref(run_one));
  if (is_empty && statement.into) throw nothing_for_into();
  if (is_empty) row_count_ = 0;
  return Flow::next;
}

Interpreter::Flow Interpreter::run(const CallRoutine& statement) {
  const Sql& sql = *statement.sql;
  activity_ = Activity::of(sql);
  const auto* block = syntax_of(sql).as<syntax::UtilityStatement>()->as<syntax::DoBlock>();
  require_volatile(program_.routine(), block != nullptr ? "DO" : "CALL");
  const Atomicity atomicity = subtransactions_ > 0 ? Atomicity::atomic : atomicity_;
  if (block != nullptr) {
    run_block(*block, atomicity, session_);
    activity_ = {};
    return Flow::next;
  }
  PreparedSql& prepared = prepare(sql);
  activity_ = Activity::of(sql);
  const std::span<const Datum> arguments = outputs_of(prepared);
  const std::span<const Datum> outputs =
      prepared.call->run({copy_row(arguments, frame_.scratch), arguments.size()}, atomicity, frame_.scratch, session_);
  activity_ = {};
  for (std::size_t index = 0; index < outputs.size(); ++index)
    frame_.assign(prepared.call_targets[index], {outputs[index], prepared.call->types.record_columns[index].second});
  return Flow::next;
}

Interpreter::Flow Interpreter::run(const EndTransaction& statement) {
  if (atomicity_ == Atomicity::atomic)
    throw SqlError(SqlState::invalid_transaction_termination, "invalid transaction termination");
  if (subtransactions_ > 0) {
    throw SqlError(SqlState::invalid_transaction_termination, "cannot {} while a subtransaction is active",
                   statement.commits ? "commit" : "roll back");
  }
  for (const Interpreter* call = this; call != nullptr; call = call->caller_) {
    for (const OpenLoop* loop = call->open_loop_; loop != nullptr; loop = loop->outer) {
      if (loop->query != nullptr) {
        loop->query->hold();
      } else {
        require_holdable(cursor_named(loop->cursor).statement());
        cursor_named(loop->cursor).hold();
      }
    }
  }
  session_.control().restart(statement.commits, statement.chains);
  return Flow::next;
}

}  // namespace pgwisp::plpgsql
