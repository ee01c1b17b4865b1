#pragma once

#include <atomic>
#include <memory>

#include "storage/row.h"

namespace pgwisp::storage {

/// The header before the values of a stored row or index key. Pages and nodes that clones have copied
/// share it by counting references.
class StoredRow {
 public:
  /// Copies the values, and returns them with one reference.
  static const Datum* make(std::span<const Datum> values);
  /// A copy in a new place, or null if the row is shared or so large that it keeps little else from being freed.
  static const Datum* relocate(const Datum* values);
  static StoredRow& of(const Datum* values) { return *(reinterpret_cast<StoredRow*>(const_cast<Datum*>(values)) - 1); }

  /// These two accept null.
  static void retain(const Datum* values) noexcept {
    if (values != nullptr) of(values).references_.fetch_add(1, std::memory_order_relaxed);
  }
  static void release(const Datum* values) noexcept;

 private:
  explicit StoredRow(std::size_t columns) : width(columns) {}

  std::atomic<std::uint32_t> references_{1};

 public:
  /// The transaction that wrote the row, as `xmin`.
  std::uint32_t creator = 0;
  /// The row's first version, under which all its versions are locked.
  RowId origin : 48 = no_row;
  RowId width : 16;
};

struct ReleaseStoredRow {
  void operator()(const Datum* values) const noexcept { StoredRow::release(values); }
};
/// One reference to stored values.
using StoredValues = std::unique_ptr<const Datum, ReleaseStoredRow>;

}  // namespace pgwisp::storage
