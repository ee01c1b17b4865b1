#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "sql/exec/scans/scan.h"
#include "sql/exec/scans/stored_scan.h"

namespace pgwisp::exec {
namespace {

struct IndexUnion final : StoredScan {
  IndexUnion(const TableRegisters& table, OperatorPtr searches, bound::ExprList conjuncts)
      : StoredScan(table, std::move(conjuncts)) {
    inputs.push_back(std::move(searches));
  }

  void prepare(Compiler& compiler) override {
    RowLoader::use_row(table, compiler);
    compiler.prepare(*inputs[0]);
    StoredScan::prepare(compiler);
  }
  /// Its searches do.
  bool prunes() const override { return true; }
  Cursor& make_cursor(Run& run) const override;
};

/// Gathers rows a chunk at a time, so that a small result has the table's order, and a LIMIT never waits for a large
/// one.
class IndexUnionCursor final : public StoredScanCursor<64> {
 public:
  IndexUnionCursor(const IndexUnion& plan, Run& run)
      : StoredScanCursor(plan, run), table_(plan.table), searches_(plan.inputs[0]->open(run)) {}

  void start() override {
    forget_batch();
    chunk_.clear();
    earlier_ = {};
    next_ = 0;
    has_more_ = true;
    searches_.start();
  }

  std::size_t read(storage::RowBatch batch) override {
    if (next_ == chunk_.size() && has_more_) gather();
    std::size_t count = 0;
    for (; count < batch.capacity && next_ < chunk_.size() && (count == 0 || chunk_[next_].store == *batch.store);
         ++count)
      batch.set(count, chunk_[next_++]);
    return count;
  }

 private:
  static constexpr std::size_t chunk_size = 1024;

  using WordPlace = std::pair<storage::StoreId, storage::RowId>;
  static WordPlace word_of(const storage::Row& row) { return {row.store, row.id / 64}; }
  static std::uint64_t bit_of(const storage::Row& row) { return std::uint64_t{1} << (row.id % 64); }

  void gather() {
    for (const storage::Row& row : chunk_) earlier_[word_of(row)] |= bit_of(row);
    chunk_.clear();
    next_ = 0;
    while (chunk_.size() < chunk_size && (has_more_ = searches_.next())) {
      const storage::Row row = RowLoader::row_in(run_, table_);
      const auto word = earlier_.find(word_of(row));
      if (word == earlier_.end() || (word->second & bit_of(row)) == 0) chunk_.push_back(row);
    }
    if (!std::ranges::is_sorted(chunk_, {}, &storage::Row::address))
      std::ranges::sort(chunk_, {}, &storage::Row::address);
    chunk_.erase(std::ranges::unique(chunk_, {}, &storage::Row::address).begin(), chunk_.end());
  }

  const TableRegisters& table_;
  Cursor& searches_;
  std::vector<storage::Row> chunk_;
  /// A sparse bitmap of the rows of earlier chunks.
  boost::unordered_flat_map<WordPlace, std::uint64_t> earlier_;
  std::size_t next_ = 0;
  bool has_more_ = false;
};

Cursor& IndexUnion::make_cursor(Run& run) const { return *run.arena().make<IndexUnionCursor>(*this, run); }

}  // namespace

OperatorPtr make_index_union(const TableRegisters& table, OperatorPtr searches, bound::ExprList conjuncts) {
  return std::make_shared<IndexUnion>(table, std::move(searches), std::move(conjuncts));
}

}  // namespace pgwisp::exec
