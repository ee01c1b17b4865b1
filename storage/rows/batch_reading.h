#pragma once

#include "storage/rows/version_heap.h"

/// What the scans of a table and of an ordered index share.
namespace pgwisp::storage {

/// The most versions that a scan looks at before it unlocks the latch, whether or not it has found any rows.
inline constexpr int versions_per_latch = 2048;

/// A snapshot's test of a version, copied so that it stays in registers while a batch is written.
struct PlainFilter {
  Visibility visibility;
  bool sees(const Version& version) const { return visibility.sees(version.created, version.deleted); }
};

/// The scan sets the store, once for the batch.
inline void emit(const RowBatch& batch, std::size_t index, const Version& version, RowId id) {
  batch.rows[index] = version.values;
  batch.ids[index] = id;
  batch.widths[index] = version.width;
}

}  // namespace pgwisp::storage
