#pragma once

#include "storage/btree/key_order.h"
#include "storage/rows/stored_row.h"

namespace pgwisp::storage {

class OrderedIndex;
class Snapshot;

/// One end of a range, in the index's own order: for a descending column, `low` has the greater value.
/// It gives the first columns of a key, or none for no limit. NULL is a value like any other here, placed as the
/// index places it; so `a > 5`, with NULLs last, runs from {5} to {NULL}, both exclusive.
struct KeyBound {
  std::span<const Datum> key;
  bool inclusive = true;
};

enum class Direction : std::uint8_t { forward, backward };

/// Reads the rows that a snapshot sees in a range of an ordered index; equal keys come in the order of writing.
class RangeScan {
 public:
  RangeScan(const OrderedIndex& index, const Snapshot& snapshot) : index_(&index), snapshot_(&snapshot) {}

  /// Starts on a range, at any time. The bounds' values are borrowed until the next `seek`.
  void seek(KeyBound low, KeyBound high, Direction direction = Direction::forward);
  /// Starts on the keys that begin with these values.
  void seek(std::span<const Datum> key) { seek({key}, {key}); }
  /// Fills the batch, perhaps partly, and returns the number of rows; 0 only at the end.
  std::size_t next(RowBatch batch);

 private:
  template <class Filter>
  std::size_t read(RowBatch batch, Filter&& filter);
  std::size_t read_tracked(RowBatch batch);

  const OrderedIndex* index_;
  const Snapshot* snapshot_;
  Probe from_;
  Probe to_;
  /// The key of the entry that the scan resumes at.
  StoredValues resume_key_;
  Direction direction_ = Direction::forward;
  bool finished_ = true;
};

}  // namespace pgwisp::storage
