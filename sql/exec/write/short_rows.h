#pragma once

#include "catalog/objects/relation.h"
#include "storage/row.h"

namespace pgwisp {

/// A stored row with all the table's columns: the row itself, unless columns were added after it was written.
/// Then it is put together in `room`, which has space for them all, and borrows from the row and the catalog.
inline std::span<const Datum> whole_row(const catalog::Relation& table, storage::Row row, Datum* room) {
  const std::size_t width = table.columns.size();
  if (row.width >= width) [[likely]]
    return {row.values, width};
  for (std::size_t column = 0; column < width; ++column) {
    room[column] = column < row.width ? row.values[column] : table.columns[column].missing_value.get();
  }
  return {room, width};
}

/// Calls `visit(row, whole_row)` for each row that a scan gives, until it returns false.
template <class Scan, class Visit>
void for_each_row(const catalog::Relation& table, Scan& scan, Datum* room, const Visit& visit) {
  storage::RowBuffer<64> found;
  while (const std::size_t count = scan.next(found.batch())) {
    for (std::size_t index = 0; index < count; ++index) {
      if (!visit(found[index], whole_row(table, found[index], room))) return;
    }
  }
}

}  // namespace pgwisp
