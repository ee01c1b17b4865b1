#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/sql_state.h"
#include "types/containers/packed_values.h"
#include "types/type.h"

/// XPath 1.0 over a value, which must be a document.
namespace pgwisp::xml {

struct Namespace {
  std::string prefix;
  std::string uri;
};

struct PathQuery {
  std::string_view document;
  std::string path;
  std::vector<Namespace> namespaces;
};

/// What the path finds, as an `xml[]`.
Datum find_all(CallContext& context, Arena& arena, const PathQuery& query);
bool finds_any(CallContext& context, const PathQuery& query);

/// A column of XMLTABLE.
struct ColumnPath {
  std::string path;
  const Type* type = nullptr;
};

/// The texts for the columns' input functions, row after row, with NULL where a path finds nothing.
struct Cells {
  std::size_t row_count = 0;
  PackedValues texts;
};

/// There is a row for each node that the query finds. The result is in the arena.
Cells find_cells(CallContext& context, Arena& arena, const PathQuery& rows, std::span<const ColumnPath> columns);

/// The SQLSTATE of a bad path, given what it was before all had the same.
SqlState bad_path_state(SqlState former);

}  // namespace pgwisp::xml
