#pragma once

#include <map>

#include "sql/plan/joins/item_set.h"
#include "sql/plan/planner.h"

namespace pgwisp::plan::joins {

/// A table's columns up to the 63rd, each as the bit of its number.
using ColumnMask = std::uint64_t;

inline ColumnMask mask_of(int column) { return column > 0 && column < 64 ? ColumnMask{1} << column : 0; }

/// One thing to join, and what is known of it.
struct Item {
  const TableRegisters* table() const { return std::get_if<TableRegisters>(&source->source); }

  const JoinItem* source = nullptr;
  JoinType type = JoinType::inner;
  /// Of an outer, semi- or anti-join, until it is divided into `local` and links.
  ExprList condition;
  /// Tested while the item is read.
  ExprList local;
  /// The links that read it or that it owns, by their places.
  std::vector<int> links;
  /// The items that must be joined before it.
  ItemSet prerequisites;
  /// The items that some condition relates to it.
  ItemSet neighbours;
  /// Of a left join: the items without whose rows its condition cannot hold.
  ItemSet needed;
  /// It reads other items by itself, and so must be started again for each of their rows.
  bool is_lateral = false;
  /// Of a semi-join: it can instead be made distinct on its keys, and be joined as an inner item.
  bool can_be_distinct = false;
  /// Of a table: its unique keys, and the columns that `local` gives one value.
  std::vector<ColumnMask> unique_keys;
  ColumnMask fixed_columns = 0;
  /// By the further conjuncts that are tested while it is read.
  std::map<ExprList, Path> paths;
};

/// The group's items, each joined in the simplest way that gives the same rows. `conjuncts` are all that must hold, and
/// gain the conditions of the joins that turn out to be inner ones.
std::vector<Item> simplified_items(const JoinGroup& group, ExprList& conjuncts, Planner& planner);

}  // namespace pgwisp::plan::joins
