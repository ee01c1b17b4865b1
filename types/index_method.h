#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "types/oid.h"

namespace pgwisp {

/// How storage keeps the entries of an index.
enum class IndexStructure : std::uint8_t {
  /// It keeps none: the index is only recorded.
  none,
  /// One key for each row, in the order of the keys' types.
  ordered,
  /// Any number of tokens for each row: see `TokenSupport`.
  inverted,
  /// A box for each row: see `BoxSupport`.
  boxes,
};

/// One of PostgreSQL's index methods. The flags say what it can do there, which decides what is accepted and what the
/// catalogs show. What an index can do for a query here follows from its structure.
struct IndexMethod {
  Oid oid;
  std::string_view name;
  IndexStructure structure;

  /// Its keys take ASC, DESC and NULLS, and CLUSTER sorts by them.
  bool can_order = false;
  bool can_be_unique = false;
  bool can_exclude = false;
  bool can_cluster = false;
  bool takes_several_keys = false;
  bool takes_included_columns = false;
  /// It gives rows one at a time, rather than only as a set.
  bool scans_rows = false;
  bool scans_backward = false;
  bool returns_keys = false;
  bool searches_arrays = false;
  bool searches_nulls = false;
  /// An entry may take no more than a third of a page.
  bool limits_entry_size = false;
  /// The extension without which a database does not have it.
  std::string_view extension = {};
};

inline constexpr Oid bloom_method = 6999;

std::span<const IndexMethod> index_methods();
/// Raises 42704 if there is none.
const IndexMethod& index_method(std::string_view name);

inline constexpr Oid heap_access_method = 2;
/// The access methods are those, and the one for tables. These give none or nothing for any other.
Oid access_method_named(std::string_view name);
std::string_view access_method_name(Oid method);

}  // namespace pgwisp
