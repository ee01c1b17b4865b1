#include "sql/exec/rows/bucket_order.h"

#include <algorithm>
#include <bit>

#include "runtime/interrupts.h"
#include "types/hashing/stable_hash.h"
#include "types/text/collation.h"

namespace pgwisp::exec {
namespace {

constexpr std::size_t most_placed_rows = 4096;
constexpr double greatest_load = 0.9;

/// A container may hold values that have none.
bool has_known_hash(const KeyOrder& key) {
  constexpr Oid containers[] = {oid::anyarray, oid::record, oid::anyrange, oid::anymultirange};
  return has_stable_hash(*key.ops) && std::ranges::count(containers, key.ops->representation) == 0 &&
         is_deterministic(key.collation);
}

/// The last step of Austin Appleby's MurmurHash3.
std::uint32_t avalanche(std::uint32_t hash) {
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;
  return hash ^ hash >> 16;
}

std::size_t bucket_count(std::size_t rows, double presumed_groups) {
  const double wanted = std::clamp(presumed_groups / greatest_load, 2.0, 4.0 * most_placed_rows);
  std::size_t count = std::bit_ceil(static_cast<std::size_t>(wanted));
  while (static_cast<double>(rows) > static_cast<double>(count) * greatest_load) count *= 2;
  return count;
}

struct PlacedRow {
  const Datum* row = nullptr;
  std::size_t home = 0;
};

/// Robin Hood's linear probing: a row goes before those that are nearer their homes, which move up by one.
void place(PlacedRow placed, std::span<PlacedRow> buckets) {
  const std::size_t mask = buckets.size() - 1;
  std::size_t at = placed.home;
  while (buckets[at].row != nullptr && ((at - buckets[at].home) & mask) >= ((at - placed.home) & mask))
    at = (at + 1) & mask;
  for (; placed.row != nullptr; at = (at + 1) & mask) std::swap(placed, buckets[at]);
}

}  // namespace

std::optional<std::uint32_t> postgres_hash(std::span<const KeyOrder> orders, const Datum* keys) {
  std::uint32_t hash = 0;
  for (const KeyOrder& order : orders) {
    if (!has_known_hash(order)) return std::nullopt;
    const Datum key = *keys++;
    hash = std::rotl(hash, 1);
    if (!key.is_null()) hash ^= static_cast<std::uint32_t>(stable_hash(*order.ops, key, 0, order.collation));
  }
  return hash;
}

void put_in_bucket_order(std::vector<const Datum*>& rows, std::span<const KeyOrder> orders, double presumed_groups) {
  if (rows.size() < 2 || rows.size() > most_placed_rows) return;
  std::vector<PlacedRow> buckets(bucket_count(rows.size(), presumed_groups));
  const std::size_t mask = buckets.size() - 1;
  for (const Datum* row : rows) {
    check_interrupts();
    const std::optional<std::uint32_t> hash = postgres_hash(orders, row);
    if (!hash) return;
    place({row, avalanche(*hash) & mask}, buckets);
  }
  // The table is read downwards and round, from its first empty bucket.
  std::size_t at = std::ranges::find(buckets, nullptr, &PlacedRow::row) - buckets.begin();
  for (const Datum*& row : rows) {
    do at = (at - 1) & mask;
    while (buckets[at].row == nullptr);
    row = buckets[at].row;
  }
}

}  // namespace pgwisp::exec
