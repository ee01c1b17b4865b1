#pragma once

#include <span>

#include "base/sql_error.h"
#include "storage/row.h"

namespace pgwisp {

namespace catalog {
struct Trigger;
}

/// What the writer of one partition or child asks of whoever knows its bounds and its siblings. Rows have its columns.
class PartitionGuard {
 public:
  /// Raises 23514 if a row that is being inserted belongs elsewhere.
  virtual void require_fit(std::span<const Datum> row) = 0;
  /// Raises 0A000 if a BEFORE INSERT trigger that the parent gave it has made the row belong elsewhere.
  virtual void require_unmoved(std::span<const Datum> row, const catalog::Trigger& trigger) = 0;

  /// The error for a row, with the row shown in the columns of the table that the statement names.
  virtual SqlError as_named(SqlError error, std::span<const Datum> row) = 0;

  virtual bool admits(std::span<const Datum> row) = 0;
  /// Takes over an update whose new row it does not admit. The row that it gives is in another store.
  virtual storage::WriteResult move(const storage::Row& old, std::span<Datum> values) = 0;
  /// Whether the row that is being removed is on its way to another partition.
  virtual bool is_moving() const = 0;

 protected:
  ~PartitionGuard() = default;
};

}  // namespace pgwisp
