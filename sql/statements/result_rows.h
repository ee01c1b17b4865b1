#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "base/arena.h"
#include "sql/exec/row_sink.h"
#include "storage/snapshot.h"

namespace pgwisp {

class Execution;
class StatementContext;
struct Plan;

/// A portal's rows, and its position among them. Rows stream from the plan to the sink, and are stored only
/// where they must be read again or outlive their transaction.
class ResultRows final : private RowSink {
 public:
  static constexpr std::uint64_t all = std::numeric_limits<std::int64_t>::max();

  explicit ResultRows(StatementContext& context) : context_(context) {}
  ~ResultRows() { close(); }

  /// Takes the snapshot. The plan and the parameters must last until `close` or `detach`.
  void open(const Plan& plan, std::span<const Datum> parameters);
  /// Stores the rows that are put into the sink, in place of a plan's.
  RowSink& collect(std::size_t width);
  void close() noexcept;
  /// Whether rows can still come from a plan.
  bool is_reading() const { return plan_ != nullptr; }

  /// Stores each row that is read from now on, so that none is computed twice.
  void keep_rows() { keeps_rows_ = true; }
  /// Stores the rows that are left, or every row if it may scroll, and lets go of the plan and the snapshot.
  void detach(bool scrolls);

  /// These return how many rows they sent: fewer than `count` on running off an end.
  std::uint64_t forward(RowSink& sink, std::uint64_t count);
  std::uint64_t backward(RowSink& sink, std::uint64_t count);
  /// 0 before the first row, and one more than the number of rows after the last.
  std::uint64_t position() const { return rows_before_ + (is_past_end_ ? 1 : 0); }
  bool is_on_row() const { return rows_before_ > 0 && !is_past_end_; }
  std::uint64_t rows_written() const;

 private:
  void accept(std::span<const Datum* const> rows) override;
  std::uint64_t run(RowSink& sink, std::uint64_t count);
  void store_until(std::uint64_t count);
  void store_from_start();
  void close_plan() noexcept;

  StatementContext& context_;
  const Plan* plan_ = nullptr;
  std::span<const Datum> parameters_;
  std::optional<storage::Snapshot> snapshot_;
  Arena run_arena_;
  Execution* execution_ = nullptr;
  bool is_exhausted_ = true;

  bool keeps_rows_ = false;
  std::size_t width_ = 0;
  Arena store_arena_;
  std::vector<const Datum*> stored_;
  /// The rows that went by before the first stored one.
  std::uint64_t rows_not_stored_ = 0;

  /// Counts the current row too.
  std::uint64_t rows_before_ = 0;
  bool is_past_end_ = false;
};

/// Takes rows and does nothing with them.
RowSink& discarding_sink();

}  // namespace pgwisp
