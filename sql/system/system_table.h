#pragma once

#include <string_view>

#include "base/pg_version.h"
#include "types/oid.h"

namespace pgwisp {

class SystemRows;

/// A relation of pg_catalog or information_schema. It stores nothing: each scan computes its rows from the
/// transaction's catalog and the registry. Instances are constants.
struct SystemTable {
  Oid oid;
  std::string_view name;
  Oid row_type;
  Oid array_type;
  /// Each as "name type", separated by commas. In a table, `?` after the type allows NULL; in a view, all do.
  /// A `*` before the name marks a key, whose values should each match few rows. One that only some versions have
  /// ends in "since 16", "until 17" or both; it is there twice if its type or its place has changed.
  std::string_view columns;
  /// Null if it is always empty.
  void (*produce)(SystemRows& rows) = nullptr;
  /// For ordering joins: about how many rows it has in a database of a few dozen tables.
  std::size_t estimated_rows = 1;
  Versions versions = {};
};

}  // namespace pgwisp
