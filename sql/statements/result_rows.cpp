#include "sql/statements/result_rows.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "sql/exec/execution.h"
#include "sql/exec/plan.h"
#include "sql/statements/snapshot_scope.h"

namespace pgwisp {
namespace {

constexpr std::size_t batch_size = 256;

struct DiscardingSink final : RowSink {
  void accept(std::span<const Datum* const>) override {}
};

}  // namespace

RowSink& discarding_sink() {
  static DiscardingSink sink;
  return sink;
}

void ResultRows::open(const Plan& plan, std::span<const Datum> parameters) {
  lock_partitions(plan, parameters, context_);
  snapshot_.emplace(context_.transaction());
  plan_ = &plan;
  parameters_ = parameters;
  width_ = plan.columns.size();
  is_exhausted_ = false;
}

RowSink& ResultRows::collect(std::size_t width) {
  width_ = width;
  keeps_rows_ = true;
  return *this;
}

void ResultRows::close_plan() noexcept {
  run_arena_.reset();
  execution_ = nullptr;
  snapshot_.reset();
  plan_ = nullptr;
  is_exhausted_ = true;
}

void ResultRows::close() noexcept {
  close_plan();
  if (keeps_rows_) {
    stored_ = std::vector<const Datum*>();
    store_arena_.reset();
  }
  keeps_rows_ = is_past_end_ = false;
  rows_not_stored_ = rows_before_ = 0;
}

void ResultRows::accept(std::span<const Datum* const> rows) {
  for (const Datum* row : rows) stored_.push_back(copy_row({row, width_}, store_arena_));
}

std::uint64_t ResultRows::run(RowSink& sink, std::uint64_t count) {
  if (is_exhausted_) return 0;
  const SnapshotScope scope(context_, *snapshot_);
  if (execution_ == nullptr) execution_ = &Execution::start(*plan_, parameters_, context_, run_arena_);
  const std::uint64_t sent = execution_->run(sink, count >= all ? 0 : count);
  is_exhausted_ = sent < count;
  return sent;
}

std::uint64_t ResultRows::rows_written() const { return execution_->rows_written(); }

void ResultRows::store_until(std::uint64_t count) {
  const std::uint64_t known = rows_not_stored_ + stored_.size();
  if (count > known) run(*this, count >= all ? all : count - known);
}

void ResultRows::store_from_start() {
  if (keeps_rows_) return;
  keeps_rows_ = true;
  run_arena_.reset();
  execution_ = nullptr;
  is_exhausted_ = false;
  store_until(is_past_end_ ? all : rows_before_);
  // A volatile condition can let fewer rows through the second time.
  if (is_past_end_ || rows_before_ > stored_.size()) rows_before_ = stored_.size();
}

void ResultRows::detach(bool scrolls) {
  if (scrolls) {
    store_from_start();
  } else if (!keeps_rows_) {
    keeps_rows_ = true;
    rows_not_stored_ = rows_before_;
  }
  store_until(all);
  close_plan();
}

std::uint64_t ResultRows::forward(RowSink& sink, std::uint64_t count) {
  if (is_past_end_ || count == 0) return 0;
  std::uint64_t sent = 0;
  if (keeps_rows_) {
    store_until(rows_before_ + count);
    const auto ahead = std::span(stored_).subspan(rows_before_ - rows_not_stored_);
    sent = std::min<std::uint64_t>(count, ahead.size());
    for (std::size_t start = 0; start < sent; start += batch_size) {
      check_interrupts(batch_size);
      sink.accept(ahead.subspan(start, std::min<std::uint64_t>(batch_size, sent - start)));
    }
  } else {
    sent = run(sink, count);
  }
  rows_before_ += sent;
  is_past_end_ = sent < count;
  return sent;
}

std::uint64_t ResultRows::backward(RowSink& sink, std::uint64_t count) {
  if (position() == 0 || count == 0) return 0;
  store_from_start();
  const std::uint64_t behind = std::max<std::uint64_t>(position(), 1) - 1;
  const std::uint64_t sent = std::min(count, behind);
  for (std::uint64_t step = 1; step <= sent; ++step) {
    check_interrupts();
    sink.accept({&stored_[behind - step], 1});
  }
  rows_before_ = sent < count ? 0 : behind + 1 - sent;
  is_past_end_ = false;
  return sent;
}

}  // namespace pgwisp
