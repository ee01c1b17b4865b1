#pragma once

#include "sql/exec/execution.h"
#include "sql/exec/operators/operator.h"
#include "sql/exec/rows/saved_rows.h"

namespace pgwisp {

struct PlanBody;

/// The one driver: it pulls rows from a plan's root and pushes them to a sink.
class PlanRun final : public Execution {
 public:
  PlanRun(const Plan& plan, std::span<const Datum> parameters, StatementContext& context, Arena& arena,
          exec::RowCounters* counters = nullptr);

  std::uint64_t run(RowSink& sink, std::uint64_t limit) override;
  std::uint64_t rows_written() const override { return rows_written_; }

 private:
  std::uint64_t pull(RowSink& sink, std::uint64_t limit);
  std::uint64_t write(RowSink& sink);
  std::uint64_t replay(RowSink& sink, std::uint64_t limit);

  const Plan& plan_;
  const PlanBody& body_;
  eval::Run run_;
  exec::Cursor* root_;
  bool is_started_ = false;
  bool is_finished_ = false;
  std::uint64_t rows_written_ = 0;
  /// Of a writing plan that has finished: the rows that are still to be sent.
  const exec::RowList::Link* unsent_ = nullptr;
};

}  // namespace pgwisp
