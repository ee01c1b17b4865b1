#pragma once

#include <memory>
#include <span>

#include "base/arena.h"
#include "base/sql_error.h"
#include "sql/commands/copy/options.h"
#include "types/datum.h"

namespace pgwisp {

/// Turns the client's COPY data into rows of a table.
class CopyRowReader {
 public:
  /// `columns` are the numbers of those that the data has. Values go in `arena`. All must outlive the reader.
  static std::unique_ptr<CopyRowReader> for_text(const catalog::Relation& table, std::span<const int> columns,
                                                 const CopyOptions& options, StatementContext& context, Arena& arena);
  static std::unique_ptr<CopyRowReader> for_binary(const catalog::Relation& table, std::span<const int> columns,
                                                   StatementContext& context, Arena& arena);

  virtual ~CopyRowReader() = default;

  /// Sets those columns of a whole row, until the next call. False at the end, once CopyDone has been read.
  virtual bool next(std::span<Datum> row) = 0;
  /// How many rows ON_ERROR has had it skip.
  virtual std::uint64_t skipped_rows() const { return 0; }
  /// Says where in the data an error arose, in `next` or in storing the row that it gave.
  virtual void locate(SqlError& error) const = 0;
};

}  // namespace pgwisp
