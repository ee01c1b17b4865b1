#pragma once

#include <vector>

#include "storage/indexes/index.h"

namespace pgwisp::storage {

/// Reads the rows that a snapshot sees among those that an index of any structure finds. It holds no latch between
/// calls, and serves interrupts. To SERIALIZABLE it is a read of the whole table.
class SearchScan {
 public:
  /// A row's true distance from the origin; infinity for NULL. It may run SQL.
  using Distance = std::function<double(Row)>;

  /// The rows come in no promised order. The operands are borrowed.
  SearchScan(const Index& index, const Snapshot& snapshot, std::span<const KeyCondition> conditions)
      : SearchScan(index, snapshot, conditions, {}, nullptr) {}
  /// The nearest rows come first, and equally near ones in the order of writing. Where the structure has distances,
  /// few more rows are looked at than are taken.
  SearchScan(const Index& index, const Snapshot& snapshot, std::span<const KeyCondition> conditions, KeyOrigin origin,
             Distance distance);

  /// Whether some of the rows may not satisfy the conditions, so that the caller must test each.
  bool needs_recheck() const { return candidates_ != nullptr && !candidates_->is_exact(); }
  /// Fills the batch, perhaps partly, and returns the number of rows; 0 only at the end.
  std::size_t next(RowBatch batch);

 private:
  struct Measured {
    double distance;
    Row row;
  };

  /// Takes the upcoming candidate, and gives its row if the snapshot sees it.
  Row take_candidate();
  /// The same for as many as the batch has room for.
  std::size_t take_candidates(RowBatch batch);
  Row next_nearest();

  const Table& table_;
  const Snapshot& snapshot_;
  Distance distance_;
  /// Null if nothing can be found.
  std::unique_ptr<Candidates> candidates_;
  Candidates::Candidate upcoming_;
  /// A heap of the rows that wait until no candidate can be nearer.
  std::vector<Measured> measured_;
};

}  // namespace pgwisp::storage
