#pragma once

#include <optional>
#include <vector>

#include "sql/exec/vocabulary.h"

/// Where PostgreSQL's hash tables put rows, which decides the order in which it gives some results.
namespace pgwisp::exec {

/// Its hash of a row's keys; nothing if that of one of the types is not known.
std::optional<std::uint32_t> postgres_hash(std::span<const KeyOrder> orders, const Datum* keys);

/// Puts rows that begin with their keys, and stand in order of arrival, in that of a HashAggregate which expects so
/// many groups. It leaves alone a great number of rows, and those whose hashes are not known.
void put_in_bucket_order(std::vector<const Datum*>& rows, std::span<const KeyOrder> orders, double presumed_groups);

}  // namespace pgwisp::exec
