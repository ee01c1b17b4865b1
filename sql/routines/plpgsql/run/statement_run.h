#pragma once

#include "sql/routines/plpgsql/row_shape.h"
#include "sql/statements/portal.h"

namespace pgwisp {
class RoutineContext;
}

namespace pgwisp::catalog {
struct Routine;
}

namespace pgwisp::plpgsql {

/// A statement that is compiled and has its locks, with the values of its parameters.
struct Runnable {
  std::shared_ptr<const CompiledStatement> statement;
  std::span<const Datum> parameters;
  /// Of its rows; null if that has not been worked out.
  ShapePtr shape;
  /// No other statement follows it in the text of an EXECUTE.
  bool is_last = true;
  std::string_view text;
};

/// One run of a statement of a routine. Rows come as they are asked for.
class StatementRun {
 public:
  /// It uses `arena`, and resets it when it ends. The parameters must last until then.
  StatementRun(Runnable runnable, const catalog::Routine& routine, Arena& arena, RoutineContext& session);
  StatementRun(const StatementRun&) = delete;
  StatementRun& operator=(const StatementRun&) = delete;
  ~StatementRun() { close(); }

  bool returns_rows() const { return portal_ != nullptr ? portal_->returns_rows() : statement().returns_rows; }
  /// Whether it is an INSERT, UPDATE, DELETE or MERGE.
  bool is_write() const { return statement().is_query && statement().plan->command != bound::Command::select; }
  const CompiledStatement& statement() const { return *runnable_.statement; }
  const ShapePtr& shape();

  /// Sends up to `limit` more rows, or all if that is 0, and returns how many.
  std::uint64_t run(RowSink& sink, std::uint64_t limit);
  /// The rows that it has sent or written.
  std::uint64_t row_count() const { return row_count_; }
  /// Reads the rest of the rows now, so that the transaction can end.
  void hold();

 private:
  std::uint64_t run_portal(RowSink& sink, std::uint64_t limit);
  void close() noexcept;

  Runnable runnable_;
  Arena& arena_;
  RoutineContext& session_;
  std::optional<storage::Snapshot> own_snapshot_;
  const storage::Snapshot* snapshot_ = nullptr;
  /// One of these three has the rows.
  Execution* execution_ = nullptr;
  Portal* portal_ = nullptr;
  std::optional<ResultRows> held_;
  std::uint64_t row_count_ = 0;
  bool has_begun_ = false;
};

/// As messages call the statement.
std::string_view command_of(const CompiledStatement& statement);
/// Raises the error for a statement that cannot give its rows to a cursor or a loop.
void require_rows(const CompiledStatement& statement, bool returns_rows);
/// Raises the error for a loop's statement that a COMMIT inside the loop cannot read to its end.
void require_holdable(const CompiledStatement& statement);

}  // namespace pgwisp::plpgsql
