#pragma once

#include <vector>

#include "types/index_method.h"
#include "types/type.h"

namespace pgwisp {
struct BoxSupport;
struct TokenSupport;
}  // namespace pgwisp

namespace pgwisp::storage {

/// What it points to must last as long as the server.
struct KeyColumn {
  static constexpr int computed = -1;

  const TypeOps* ops = nullptr;
  const Collation* collation = nullptr;
  bool descending = false;
  /// In the index's own order, whatever its direction.
  bool nulls_first = false;
  /// The position in the table's rows that the value is taken from, or `computed`.
  int position = computed;
  /// The value for rows too short to have that position.
  OwnedDatum missing;
  /// An index of boxes needs the second of these. An inverted one leaves out a column that lacks the first.
  const TokenSupport* tokens = nullptr;
  const BoxSupport* boxes = nullptr;
  /// See `KeyType`.
  const Collation* locale = nullptr;
  double option = 0;
};

struct IndexDefinition {
  static constexpr std::size_t max_columns = 32;

  std::vector<KeyColumn> columns;
  /// NULLS NOT DISTINCT: keys with NULLs can be duplicates.
  bool nulls_equal = false;
  IndexStructure structure = IndexStructure::ordered;
};

}  // namespace pgwisp::storage
