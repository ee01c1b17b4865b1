#pragma once

#include <algorithm>

#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/eval/kept_values.h"
#include "sql/exec/operators/operator.h"
#include "sql/exec/partitions/partition_filter.h"
#include "sql/exec/row_sink.h"
#include "sql/exec/scans/row_loader.h"
#include "storage/table.h"

/// What table scans and index scans share.
namespace pgwisp::exec {

struct StoredScan : Operator {
  StoredScan(const TableRegisters& table, bound::ExprList conjuncts) : table(table), conjuncts(std::move(conjuncts)) {}

  void prepare(Compiler& compiler) override {
    if (!conjuncts.empty()) {
      scratch = compiler.new_scratch();
      const eval::Keeping keeping{[&](Slot slot) { return !table.holds(slot); }, kept};
      condition = compiler.compile_condition(conjuncts, scratch, {&keeping, 1});
    }
    if (table.pruning != nullptr) {
      partitions = std::make_shared<const PartitionFilter>(table, prunes(), compiler);
      compiler.partition_filters.push_back(partitions);
    }
    loader = RowLoader(table, compiler);
  }

  /// Whether its cursor reads just the `chosen_partitions`.
  virtual bool prunes() const { return false; }

  TableRegisters table;
  /// Null unless the table is partitioned.
  std::shared_ptr<const PartitionFilter> partitions;
  bound::ExprList conjuncts;
  Scratch scratch = 0;
  Program condition;
  /// What the condition computes from outer registers alone.
  eval::KeptValues kept;
  RowLoader loader;
  /// A column, counted from 0, whose bytes the condition reads much of; or -1.
  int long_column = -1;
};

/// Takes rows from storage a batch at a time.
template <std::size_t BatchSize>
class StoredScanCursor : public Cursor {
 public:
  bool next() final {
    while (position_ < size_ || refill()) {
      check_interrupts();
      if (position_ + prefetched_rows < size_) plan_.loader.prefetch(buffer_.rows[position_ + prefetched_rows]);
      if (plan_.long_column >= 0 && position_ + rows_before_bytes < size_)
        prefetch_bytes(position_ + rows_before_bytes);
      plan_.loader.load(run_, buffer_[position_++]);
      if (plan_.conjuncts.empty()) return true;
      run_.scratch(plan_.scratch).reset();
      if (run_.execute(plan_.condition)) return true;
      ++rejected_;
    }
    return false;
  }

  std::uint64_t count_rest() final {
    std::uint64_t count = 0;
    if (plan_.conjuncts.empty()) {
      for (; position_ < size_ || refill(); position_ = size_) count += size_ - position_;
    }
    while (!plan_.conjuncts.empty() && next()) ++count;
    return count;
  }

  std::uint64_t rejected_rows() const final { return rejected_; }

  std::uint64_t drain(Run& run, Slot first, std::size_t count, RowSink& sink) final {
    const bool wants_stored_rows =
        first == plan_.table.first && std::cmp_less_equal(count, plan_.table.column_count) && plan_.conjuncts.empty();
    if (!wants_stored_rows || !all_rows_begin_with(count)) return Cursor::drain(run, first, count, sink);
    std::uint64_t sent = 0;
    for (; position_ < size_ || refill(); position_ = size_) {
      sink.accept({buffer_.rows + position_, size_ - position_});
      sent += size_ - position_;
    }
    return sent;
  }

 protected:
  StoredScanCursor(const StoredScan& plan, Run& run) : run_(run), plan_(plan) {}
  ~StoredScanCursor() = default;

  /// Fills the batch, and returns the number of rows; 0 only at the end.
  virtual std::size_t read(storage::RowBatch batch) = 0;

  void forget_batch() {
    position_ = size_ = 0;
    capacity_ = first_batch_size;
    plan_.kept.forget(run_);
  }

  /// Of a partitioned table's stores, or of those of one of its indexes: the ones to read from this start on.
  std::span<const catalog::StoreSet::Member> chosen_partitions(const catalog::StoreSet& stores) {
    if (partitions_ == nullptr) partitions_ = run_.arena().make<PartitionFilter::State>();
    return partitions_->choose(*plan_.partitions, stores, run_);
  }

  Run& run_;

 private:
  /// Small at first, since a LIMIT or a semi-join may want few rows.
  static constexpr std::size_t first_batch_size = 16;
  static constexpr std::size_t prefetched_rows = 12;
  static constexpr std::size_t rows_before_bytes = 3;

  [[gnu::always_inline]] void prefetch_bytes(std::size_t row) const {
    constexpr std::size_t cache_line = 64;
    if (plan_.long_column >= buffer_.widths[row]) return;
    const Datum value = buffer_.rows[row][plan_.long_column];
    for (std::size_t offset = 0; offset < std::min(value.borrowed_size(), 10 * cache_line); offset += cache_line)
      __builtin_prefetch(value.bytes().data() + offset);
  }

  /// Whether every stored row begins with this many of the relation's columns.
  bool all_rows_begin_with(std::size_t count) const {
    return plan_.partitions == nullptr &&
           std::ranges::all_of(plan_.table.stores.members(), [&](const catalog::StoreSet::Member& member) {
             return member.places == nullptr &&
                    count <= run_.context().catalog().table_store(member.relation->store).narrowest_row();
           });
  }

  bool refill() {
    storage::RowBatch batch = buffer_.batch();
    batch.capacity = std::exchange(capacity_, BatchSize);
    size_ = read(batch);
    run_.work.rows_read += static_cast<std::int64_t>(size_);
    position_ = 0;
    for (std::size_t row = 0; row < std::min(size_, prefetched_rows); ++row) plan_.loader.prefetch(buffer_.rows[row]);
    return size_ > 0;
  }

  const StoredScan& plan_;
  PartitionFilter::State* partitions_ = nullptr;
  std::size_t position_ = 0;
  std::size_t size_ = 0;
  std::uint64_t rejected_ = 0;
  std::size_t capacity_ = first_batch_size;
  storage::RowBuffer<BatchSize> buffer_;
};

}  // namespace pgwisp::exec
