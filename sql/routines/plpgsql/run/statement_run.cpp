#include "sql/routines/plpgsql/run/statement_run.h"

#include <algorithm>

#include "sql/exec/execution.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/routine_program.h"
#include "sql/statements/snapshot_scope.h"
#include "sql/statements/statement_observer.h"
#include "sql/statements/utility_runner.h"
#include "sql/syntax/ddl/syntax.h"

namespace pgwisp::plpgsql {
namespace {

struct CountingSink final : RowSink {
  explicit CountingSink(RowSink& target) : sink(target) {}
  void accept(std::span<const Datum* const> rows) override {
    count += rows.size();
    sink.accept(rows);
  }

  RowSink& sink;
  std::uint64_t count = 0;
};

/// The others must be able to come before a transaction's first snapshot, as SET TRANSACTION and LOCK do.
bool reads_rows(const CompiledStatement& statement) {
  return statement.syntax->as<syntax::UtilityStatement>() == nullptr ||
         utility_as<syntax::Explain>(statement) != nullptr;
}

/// DDL has its count only in a tag such as "SELECT 3".
std::uint64_t rows_of(const Completion& completion) {
  if (completion.rows) return *completion.rows;
  const std::size_t digits = completion.command.find_first_of("0123456789");
  return digits != std::string_view::npos ? std::stoull(std::string(completion.command.substr(digits))) : 0;
}

}  // namespace

StatementRun::StatementRun(Runnable runnable, const catalog::Routine& routine, Arena& arena, RoutineContext& session)
    : runnable_(std::move(runnable)), arena_(arena), session_(session) {
  const CompiledStatement& compiled = statement();
  if (!compiled.is_query || compiled.plan->writes) require_volatile(routine, command_of(compiled));
  if (compiled.changes_lasting_rows) session.require_writable(compiled.command);
  try {
    if (!compiled.is_query) {
      if (compiled.syntax->as<syntax::CopyStatement>() != nullptr)
        throw SqlError(SqlState::feature_not_supported, "cannot COPY to/from client in PL/pgSQL");
      if (utility_as<syntax::TransactionCommand>(compiled) != nullptr)
        throw SqlError(SqlState::feature_not_supported, "unsupported transaction command in PL/pgSQL");
      portal_ = arena.make<Portal>(session);
      std::ranges::copy(runnable_.parameters, portal_->open(runnable_.statement, compiled.syntax->text).begin());
      portal_->start();
      return;
    }
    lock_partitions(*compiled.plan, runnable_.parameters, session);
    // Only a volatile routine sees what has changed since its caller's statement began.
    snapshot_ = routine.volatility == Volatility::is_volatile ? &own_snapshot_.emplace(session.transaction())
                                                              : &session.snapshot();
    session.portals().nested_queries.push_back(&compiled);
    const SnapshotScope scope(session, *snapshot_);
    execution_ = &Execution::start(*compiled.plan, runnable_.parameters, session, arena);
  } catch (...) {
    close();
    throw;
  }
}

void StatementRun::close() noexcept {
  arena_.reset();
  execution_ = nullptr;
  portal_ = nullptr;
  own_snapshot_.reset();
  if (std::exchange(snapshot_, nullptr) == nullptr) return;
  std::vector<const CompiledStatement*>& running = session_.portals().nested_queries;
  if (const auto found = std::find(running.rbegin(), running.rend(), &statement()); found != running.rend())
    running.erase(std::prev(found.base()));
}

const ShapePtr& StatementRun::shape() {
  if (runnable_.shape == nullptr)
    runnable_.shape =
        std::make_shared<RowShape>(portal_ != nullptr ? portal_->columns() : std::span(statement().columns), session_);
  return runnable_.shape;
}

std::uint64_t StatementRun::run_portal(RowSink& sink, std::uint64_t limit) {
  std::optional<storage::Snapshot> snapshot;
  std::optional<SnapshotScope> scope;
  if (reads_rows(statement())) scope.emplace(session_, snapshot.emplace(session_.transaction()));
  CountingSink counter(sink);
  const std::optional<Completion> completion = portal_->run(counter, limit);
  session_.apply_settings();
  row_count_ += returns_rows() || !completion ? counter.count : rows_of(*completion);
  return counter.count;
}

std::uint64_t StatementRun::run(RowSink& sink, std::uint64_t limit) {
  if (held_) return held_->forward(sink, limit == 0 ? ResultRows::all : limit);
  if (portal_ != nullptr) return run_portal(sink, limit);
  const SnapshotScope scope(session_, *snapshot_);
  const WorkTimer timer;
  const std::uint64_t sent = execution_->run(sink, limit);
  const std::uint64_t before = std::exchange(row_count_, is_write() ? execution_->rows_written() : row_count_ + sent);
  const StatementWork::Stage stage = std::exchange(has_begun_, true) ? StatementWork::continuation : StatementWork::run;
  timer.report({statement(), runnable_.text, stage, row_count_ - before}, session_);
  return sent;
}

void StatementRun::hold() {
  if (held_) return;
  require_holdable(statement());
  {
    const SnapshotScope scope(session_, *snapshot_);
    execution_->run(held_.emplace(session_).collect(statement().columns.size()));
  }
  close();
}

std::string_view command_of(const CompiledStatement& statement) {
  if (statement.is_query) return statement.command;
  const auto* ddl = statement.syntax->as<syntax::DdlStatement>();
  return ddl != nullptr ? ddl->tag : "a utility statement";
}

void require_rows(const CompiledStatement& statement, bool returns_rows) {
  if (returns_rows) return;
  throw SqlError(SqlState::invalid_cursor_definition, "cannot open {} query as cursor", command_of(statement));
}

void require_holdable(const CompiledStatement& statement) {
  if (statement.is_query && statement.plan->command == bound::Command::select && !statement.has_writing_common_table)
    return;
  throw SqlError(SqlState::object_not_in_prerequisite_state,
                 "cannot perform transaction commands inside a cursor loop that is not read-only");
}

}  // namespace pgwisp::plpgsql
