#pragma once

#include "sql/exec/compiler.h"
#include "storage/row.h"

namespace pgwisp::exec {

/// Puts a row of any of a relation's stores in those of its registers that are read.
class RowLoader {
 public:
  RowLoader() = default;
  /// Make it once every reader of the registers has been compiled.
  RowLoader(const TableRegisters& table, Compiler& compiler);

  void load(Run& run, const storage::Row& row) const {
    if (row.width < needed_width_ || has_extras_) [[unlikely]] {
      load_with_extras(run, row);
      return;
    }
    Datum* const registers = &run[table_.first];
    for (const int column : columns_) registers[column] = row.values[column];
  }

  /// Fetches the first and the last of the columns that are read into the cache. GCC drops a call that only does so.
  [[gnu::always_inline]] void prefetch(const Datum* values) const {
    if (needed_width_ == 0) return;
    __builtin_prefetch(values + columns_.front());
    __builtin_prefetch(values + needed_width_ - 1);
  }

  /// The row that was last loaded. Whoever calls it must have called `use_row` before the loader was made.
  static storage::Row row_in(const Run& run, const TableRegisters& table);
  static void use_row(const TableRegisters& table, Compiler& compiler);

 private:
  void load_with_extras(Run& run, const storage::Row& row) const;
  void load_system_columns(Run& run, const storage::Row& row) const;

  TableRegisters table_;
  /// Counted from 0.
  std::vector<int> columns_;
  int needed_width_ = 0;
  /// More than columns is read, or some store has its columns in other places.
  bool has_extras_ = false;
  bool has_system_columns_ = false;
};

}  // namespace pgwisp::exec
