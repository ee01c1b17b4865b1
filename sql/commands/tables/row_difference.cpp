#include "sql/commands/tables/row_difference.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include "sql/exec/scans/whole_rows.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/exec/write/relation_writer.h"
#include "storage/table_scan.h"
#include "types/hash.h"

namespace pgwisp::ddl {
namespace {

using Values = std::span<const Datum>;

struct HashImage {
  std::size_t operator()(Values row) const {
    std::uint64_t hash = 0;
    for (const Datum value : row) {
      if (!value.is_null()) hash = hash_combine(hash, value.borrows() ? hash_bytes(value.bytes()) : value.integer());
    }
    return hash;
  }
};

struct SameImage {
  bool operator()(Values left, Values right) const { return std::ranges::equal(left, right, &Datum::identical); }
};

bool has_null(Values row) { return std::ranges::any_of(row, &Datum::is_null); }

}  // namespace

void apply_row_difference(Command& command, const Relation& view, catalog::StoreId wanted) {
  const OwnSnapshot snapshot(command.context);
  const catalog::StoreSet stores(view);
  // A materialized view gains no columns, so its rows are never put together in the room.
  std::vector<Datum> room(view.columns.size());
  const auto visit_rows = [&](catalog::StoreId store, const auto& visit) {
    storage::TableScan scan(command.catalog.table_store(store), snapshot);
    for_each_row(stores, scan, room.data(), [&](storage::Row row, Values values) {
      visit(row, values);
      return true;
    });
  };

  // Rows with NULLs may repeat, and are simply all written again.
  boost::unordered_flat_set<Values, HashImage, SameImage> missing;
  visit_rows(wanted, [&](const storage::Row&, Values row) {
    if (has_null(row) || missing.insert(row).second) return;
    throw SqlError(SqlState::cardinality_violation,
                   "new data for materialized view \"{}\" contains duplicate rows without any null columns", view.name);
  });

  const auto plan = plan_relation_writes(
      stores, std::array{catalog::TriggerEvent::insert, catalog::TriggerEvent::delete_rows}, {}, command.context);
  Arena arena;
  RelationWriter writer(*plan, command.context, arena);
  visit_rows(view.store, [&](const storage::Row& stored, Values row) {
    if (missing.erase(row) == 0) writer.remove(stored);
  });
  visit_rows(wanted, [&](const storage::Row&, Values row) {
    if (!has_null(row) && !missing.contains(row)) return;
    std::ranges::copy(row, room.begin());
    writer.insert(room);
  });
}

}  // namespace pgwisp::ddl
