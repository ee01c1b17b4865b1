#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/pg_version.h"
#include "types/datum.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::catalog {

class Transaction;

/// The rows of a relation that stores none, such as `pg_class`. A higher layer computes them, and the layers between
/// reach it through `Relation::virtual_table`. It lasts as long as the process, and any thread may use it.
/// Columns are counted from 1.
class VirtualTable {
 public:
  /// Asks for the rows in which a column equals a value. With column 0, for all rows.
  struct Key {
    int column = 0;
    /// An integer for a column of OIDs or of kinds ("char"), and bytes for one of names. NULL matches nothing.
    Datum value = Datum::null();
  };

  /// Appends the matching rows, each with one Datum for every column. They lie wholly in the arena.
  virtual void scan(StatementContext& context, Arena& arena, std::vector<const Datum*>& rows, Key key) const = 0;
  /// Whether a scan with this column as its key is about as cheap as an index look-up.
  virtual bool is_key(int column) const = 0;
  /// Null unless only other versions have a column of this name.
  virtual std::optional<Versions> versions_of_absent_column(std::string_view name) const = 0;
  /// For ordering joins.
  virtual std::size_t estimated_rows() const = 0;
  /// A row's `xmin`.
  virtual std::uint32_t changed_in(const Transaction& catalog, const Datum* row) const = 0;

  /// The columns that UPDATE may set.
  virtual std::span<const int> updatable_columns() const = 0;
  /// Takes a row with new values in those columns. Its first column is an OID, which tells which row it is.
  virtual void update(StatementContext& context, std::span<const Datum> row) const = 0;
  /// No table takes any other write.
  virtual bool takes_deletes() const = 0;
  virtual void remove(StatementContext& context, std::span<const Datum> row) const = 0;

 protected:
  ~VirtualTable() = default;
};

}  // namespace pgwisp::catalog
