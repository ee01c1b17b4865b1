#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>

#include "types/datum.h"

namespace pgwisp::storage {

/// Names a table, an index or a sequence within its database and that database's clones. Never reused.
using StoreId = std::uint32_t;
inline constexpr StoreId no_store = 0;

/// Names one version of a row within its table. Ids rise in the order of writing, and are never reused.
using RowId = std::uint64_t;
inline constexpr RowId no_row = 0;

/// A row's `ctid`, with the block above the low 16 bits, and the reverse (`no_row` if no row can have it).
constexpr std::int64_t tid_of(RowId id) {
  return static_cast<std::int64_t>((id - 1) / 256 << 16 | ((id - 1) % 256 + 1));
}
constexpr RowId row_at_tid(std::int64_t tid) {
  const auto offset = static_cast<RowId>(tid & 0xffff);
  return offset == 0 || offset > 256 ? no_row : static_cast<RowId>(tid >> 16) * 256 + offset;
}

/// The identity of a version within its database.
struct RowAddress {
  StoreId store = no_store;
  RowId id = no_row;

  auto operator<=>(const RowAddress&) const = default;
};

/// A stored version of a row. Its values never change, and stay in place while the snapshot that found them lasts.
struct Row {
  RowId id = no_row;
  const Datum* values = nullptr;
  /// The number of columns that the table had when the row was written.
  std::uint16_t width = 0;
  /// `no_store` for values that only pass for a stored row.
  StoreId store = no_store;

  explicit operator bool() const { return id != no_row; }
  RowAddress address() const { return {store, id}; }
  std::span<const Datum> span() const { return {values, width}; }
};

/// The caller's three arrays of `capacity` elements, which a scan fills from the start with rows of one store.
struct RowBatch {
  const Datum** rows = nullptr;
  RowId* ids = nullptr;
  std::uint16_t* widths = nullptr;
  StoreId* store = nullptr;
  std::size_t capacity = 0;

  void set(std::size_t index, const Row& row) const {
    rows[index] = row.values;
    ids[index] = row.id;
    widths[index] = row.width;
    *store = row.store;
  }
};

/// Room for a batch.
template <std::size_t capacity>
struct RowBuffer {
  const Datum* rows[capacity];
  RowId ids[capacity];
  std::uint16_t widths[capacity];
  StoreId store;

  RowBatch batch() { return {rows, ids, widths, &store, capacity}; }
  Row operator[](std::size_t index) const { return {ids[index], rows[index], widths[index], store}; }
};

/// From the weakest to the strongest.
enum class RowLockMode : std::uint8_t { key_share, share, no_key_update, update };

/// What became of an attempt to update, delete or lock a row.
enum class Outcome : std::uint8_t {
  done,
  /// Another transaction updated the row and committed. Nothing was written, and the newest version is now
  /// locked: recheck it, and try again with its id. Above READ COMMITTED this and `deleted` raise 40001 instead.
  changed,
  deleted,
  /// This very command has already updated or deleted the row.
  changed_by_this_command,
  /// A command that this one set off, in a function or a trigger, has.
  changed_by_later_command,
  /// Another transaction holds the row, and the caller would not wait.
  busy,
};

struct WriteResult {
  Outcome outcome = Outcome::done;
  /// When `done`, the version that was written, deleted or locked; when `changed`, the newest one.
  Row row;
};

}  // namespace pgwisp::storage
