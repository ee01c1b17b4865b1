#pragma once

#include <string_view>
#include <vector>

#include "types/datum.h"
#include "types/oid.h"

namespace pgwisp {

class StatementContext;
class SystemRows;

/// Asks for the rows in which a column, counted from 1, equals a value. With column 0, for all rows.
struct SystemKey {
  int column = 0;
  /// An integer for a column of OIDs or of kinds ("char"), and bytes for one of names. NULL matches nothing.
  Datum value = Datum::null();
};

/// A relation of pg_catalog or information_schema. It stores nothing: each scan computes its rows from the
/// transaction's catalog and the registry. Instances are constants.
struct SystemTable {
  /// Null if the relation is no system table.
  static const SystemTable* find(Oid relation);

  /// Whether a scan takes this column as its key, and is then about as cheap as an index look-up.
  bool is_key(int column) const;
  /// Appends the matching rows, each with one Datum for every column. They lie wholly in the arena.
  /// The tables that hold passwords raise 42501 unless the current user owns them.
  void scan(StatementContext& context, Arena& arena, std::vector<const Datum*>& rows, SystemKey key = {}) const;
  /// A row's `xmin`: the last change of the objects that its leading OIDs name.
  std::uint32_t changed_in(StatementContext& context, const Datum* row) const;

  Oid oid;
  std::string_view name;
  Oid row_type;
  Oid array_type;
  /// Each as "name type", separated by commas. In a table, `?` after the type allows NULL; in a view, all do.
  /// A `*` before the name marks a key, whose values should each match few rows.
  std::string_view columns;
  /// Null if it is always empty.
  void (*produce)(SystemRows& rows) = nullptr;
  /// For ordering joins: about how many rows it has in a database of a few dozen tables.
  std::size_t estimated_rows = 1;
};

}  // namespace pgwisp
