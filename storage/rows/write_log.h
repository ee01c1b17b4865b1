#pragma once

#include <list>
#include <vector>

#include "storage/row.h"
#include "storage/stamp.h"

namespace pgwisp::storage {

/// One step of a transaction, over a run of consecutive rows or a whole store.
struct Write {
  /// An update is logged as `deleted` alone, since the old version leads to the new one.
  enum class Kind : std::uint8_t { inserted, deleted, locked, created_store, dropped_store };

  RowId first = no_row;
  StoreId store = no_store;
  std::uint16_t count = 0;
  Kind kind = Kind::inserted;
};

/// A transaction's undo log, which after its commit is the list of versions to free.
struct WriteLog {
  std::vector<Write> writes;
  Stamp commit_time = 0;
};

/// Logs move between lists by splicing, so that a commit allocates nothing.
using WriteLogs = std::list<WriteLog>;

}  // namespace pgwisp::storage
