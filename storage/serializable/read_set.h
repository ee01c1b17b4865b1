#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "storage/btree/key_order.h"
#include "storage/rows/stored_row.h"

namespace pgwisp::storage {

class OrderedIndex;

/// What a SERIALIZABLE transaction has read: whole tables, rows, and ranges of index keys. Past a limit, the rows
/// and ranges of a table are replaced by the table itself.
class ReadSet {
 public:
  void add_table(StoreId table);
  void add_rows(StoreId table, std::span<const RowId> rows);
  void add_range(const OrderedIndex& index, const Probe& low, const Probe& high);

  template <class Visit>
  void each_table(const Visit& visit) const {
    for (const auto& [table, reads] : tables_) visit(table);
  }
  bool touches(StoreId table) const { return tables_.contains(table); }
  /// With `no_row`, whether the whole table was read.
  bool has_row(StoreId table, RowId row) const;
  bool has_key(const OrderedIndex& index, const Probe& key) const;

 private:
  struct Bound {
    explicit Bound(const Probe& borrowed);
    StoredValues key;
    Probe probe;
  };
  struct Range {
    StoreId index;
    Bound low;
    Bound high;
  };
  struct TableReads {
    bool whole = false;
    std::unordered_set<RowId> rows;
    std::vector<Range> ranges;
  };

  std::unordered_map<StoreId, TableReads> tables_;
};

}  // namespace pgwisp::storage
