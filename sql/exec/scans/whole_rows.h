#pragma once

#include "catalog/objects/relation.h"
#include "catalog/store_set.h"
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

/// What a member's row has in a column of the set's relation, counted from 0.
inline Datum column_value(const catalog::StoreSet::Member& member, const storage::Row& row, int column) {
  const int place = member.places != nullptr ? member.places[column] : column;
  if (place < 0) return Datum::null();
  return place < row.width ? row.values[place] : member.relation->columns[place].missing_value.get();
}

/// A row of any store of the set, with the columns of the set's relation.
inline std::span<const Datum> whole_row(const catalog::StoreSet& stores, const storage::Row& row, Datum* room) {
  const catalog::StoreSet::Member& member = stores.member_of(row);
  if (member.places == nullptr) [[likely]]
    return whole_row(*member.relation, row, room);
  const int width = stores.relation().column_count();
  for (int column = 0; column < width; ++column) room[column] = column_value(member, row, column);
  return {room, static_cast<std::size_t>(width)};
}

/// Calls `visit(row, whole_row)` for each row that a scan gives, until it returns false.
template <class Scan, class Visit>
void for_each_row(const catalog::StoreSet& stores, Scan& scan, Datum* room, const Visit& visit) {
  storage::RowBuffer<64> found;
  while (const std::size_t count = scan.next(found.batch())) {
    for (std::size_t index = 0; index < count; ++index) {
      if (!visit(found[index], whole_row(stores, found[index], room))) return;
    }
  }
}

}  // namespace pgwisp
