#include "types/index_method.h"

#include <algorithm>

#include "base/sql_error.h"
#include "types/distance_support.h"

namespace pgwisp {
namespace {

constexpr IndexMethod known_methods[] = {
    {.oid = oid::btree_method,
     .name = "btree",
     .structure = IndexStructure::ordered,
     .can_order = true,
     .can_be_unique = true,
     .can_exclude = true,
     .can_cluster = true,
     .takes_several_keys = true,
     .takes_included_columns = true,
     .scans_rows = true,
     .scans_backward = true,
     .returns_keys = true,
     .searches_arrays = true,
     .searches_nulls = true,
     .limits_entry_size = true},
    {.oid = oid::hash_method,
     .name = "hash",
     .structure = IndexStructure::ordered,
     .can_exclude = true,
     .scans_rows = true,
     .scans_backward = true},
    {.oid = oid::gist_method,
     .name = "gist",
     .structure = IndexStructure::boxes,
     .can_exclude = true,
     .can_cluster = true,
     .takes_several_keys = true,
     .takes_included_columns = true,
     .scans_rows = true,
     .returns_keys = true,
     .searches_nulls = true},
    {.oid = oid::gin_method, .name = "gin", .structure = IndexStructure::inverted, .takes_several_keys = true},
    {.oid = oid::spgist_method,
     .name = "spgist",
     .structure = IndexStructure::boxes,
     .can_exclude = true,
     .takes_included_columns = true,
     .scans_rows = true,
     .returns_keys = true,
     .searches_nulls = true},
    {.oid = oid::brin_method,
     .name = "brin",
     .structure = IndexStructure::none,
     .takes_several_keys = true,
     .searches_nulls = true},
    {.oid = bloom_method,
     .name = "bloom",
     .structure = IndexStructure::inverted,
     .takes_several_keys = true,
     .extension = "bloom"},
    {.oid = ivfflat_method,
     .name = "ivfflat",
     .structure = IndexStructure::inverted,
     .can_exclude = true,
     .scans_rows = true,
     .extension = "vector"},
    {.oid = hnsw_method,
     .name = "hnsw",
     .structure = IndexStructure::inverted,
     .can_exclude = true,
     .scans_rows = true,
     .extension = "vector"},
};

}  // namespace

std::span<const IndexMethod> index_methods() { return known_methods; }

const IndexMethod& index_method(std::string_view name) {
  const auto* found = std::ranges::find(known_methods, name, &IndexMethod::name);
  if (found == std::end(known_methods))
    throw SqlError(SqlState::undefined_object, "access method \"{}\" does not exist", name);
  return *found;
}

Oid access_method_named(std::string_view name) {
  for (const IndexMethod& method : index_methods()) {
    if (method.name == name) return method.oid;
  }
  return name == "heap" ? heap_access_method : oid::none;
}

std::string_view access_method_name(Oid method) {
  for (const IndexMethod& known : index_methods()) {
    if (known.oid == method) return known.name;
  }
  return method == heap_access_method ? "heap" : "";
}

}  // namespace pgwisp
