#include "catalog/objects/partition.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include "catalog/bound/walk.h"
#include "types/hashing/stable_hash.h"

namespace pgwisp::catalog {
namespace {

using PartitionEntry = Partitioning::Entry;

/// The position of the value in a list's entries, or where it would go.
std::size_t position_in_list(const Partitioning& list, Datum value) {
  return list.entries.partition_point(
      [&](const PartitionEntry& entry) { return list.keys[0].compare(entry.value(), value) < 0; });
}

std::size_t position_in_hash(const Partitioning& hash, int modulus, int remainder) {
  return hash.entries.partition_point([&](const PartitionEntry& entry) {
    return std::pair(entry.bound->modulus, entry.bound->remainder) < std::pair(modulus, remainder);
  });
}

Oid find_in_list(const Partitioning& list, Datum value) {
  if (value.is_null()) return list.null_partition;
  const std::size_t position = position_in_list(list, value);
  const bool is_found =
      position < list.entries.size() && list.keys[0].compare(list.entries[position].value(), value) == 0;
  return is_found ? list.entries[position].partition : oid::none;
}

Oid find_in_range(const Partitioning& range, std::span<const Datum> key) {
  if (std::ranges::any_of(key, &Datum::is_null)) return oid::none;
  const std::size_t position = range.entries.partition_point(
      [&](const PartitionEntry& entry) { return range.compare(entry.bound->upper, {key}) <= 0; });
  if (position == range.entries.size()) return oid::none;
  const PartitionEntry& entry = range.entries[position];
  return range.compare(entry.bound->lower, {key}) <= 0 ? entry.partition : oid::none;
}

/// Each modulus divides the next, so there are few of them.
Oid find_in_hash(const Partitioning& hash, std::uint64_t value) {
  for (std::size_t first = 0; first < hash.entries.size();) {
    const int modulus = hash.entries[first].bound->modulus;
    const auto remainder = static_cast<int>(value % modulus);
    if (const std::size_t position = position_in_hash(hash, modulus, remainder); position < hash.entries.size()) {
      const PartitionEntry& entry = hash.entries[position];
      if (entry.bound->modulus == modulus && entry.bound->remainder == remainder) return entry.partition;
    }
    first = position_in_hash(hash, modulus, modulus);
  }
  return oid::none;
}

/// Of several, the one with the lowest remainder.
Oid overlapped_in_hash(const Partitioning& hash, const PartitionBound& bound) {
  if (const Oid found = find_in_hash(hash, bound.remainder); found != oid::none) return found;
  const PartitionEntry* lowest = nullptr;
  for (std::size_t next = position_in_hash(hash, bound.modulus, bound.modulus); next < hash.entries.size(); ++next) {
    const PartitionEntry& entry = hash.entries[next];
    if (entry.bound->remainder % bound.modulus != bound.remainder) continue;
    if (lowest == nullptr || entry.bound->remainder < lowest->bound->remainder) lowest = &entry;
  }
  return lowest != nullptr ? lowest->partition : oid::none;
}

/// The first of a range's entries that ends after the limits.
std::size_t position_in_range(const Partitioning& range, const RangeLimits& limits) {
  return range.entries.partition_point(
      [&](const PartitionEntry& entry) { return range.compare(entry.bound->upper, limits) <= 0; });
}

}  // namespace

Oid Partitioning::route(std::span<const Datum> key) const {
  const Oid found = strategy == PartitionStrategy::list    ? find_in_list(*this, key[0])
                    : strategy == PartitionStrategy::range ? find_in_range(*this, key)
                                                           : find_in_hash(*this, hash(key));
  return found != oid::none ? found : default_partition;
}

std::vector<Oid> Partitioning::in_order() const {
  std::vector<Oid> partitions;
  boost::unordered_flat_set<Oid> seen{oid::none};
  const auto add_once = [&](Oid partition) {
    if (seen.insert(partition).second) partitions.push_back(partition);
  };
  for (std::size_t position = 0; position < entries.size(); ++position) add_once(entries[position].partition);
  add_once(null_partition);
  add_once(default_partition);
  return partitions;
}

Oid Partitioning::overlapped_by(const PartitionBound& bound) const {
  if (strategy == PartitionStrategy::hash) return overlapped_in_hash(*this, bound);
  if (strategy == PartitionStrategy::range) {
    const std::size_t position = position_in_range(*this, bound.lower);
    const bool overlaps = position < entries.size() && compare(entries[position].bound->lower, bound.upper) < 0;
    return overlaps ? entries[position].partition : oid::none;
  }
  for (const OwnedDatum& value : bound.values) {
    if (const Oid found = find_in_list(*this, value.get()); found != oid::none) return found;
  }
  return oid::none;
}

bool Partitioning::reads(int column) const {
  const auto is_column = [&](const bound::Expr& node) {
    return node.is<bound::Column>() && node.as<bound::Column>()->number == column;
  };
  return std::ranges::any_of(keys, [&](const PartitionKey& key) { return bound::contains(*key.expr, is_column); });
}

std::uint64_t Partitioning::hash(std::span<const Datum> key) const {
  constexpr std::uint64_t seed = 0x7a5b22367996dcfd;
  constexpr std::uint64_t offset = 0x49a0f4dd15e5a8e3;
  std::uint64_t combined = 0;
  for (std::size_t part = 0; part < keys.size(); ++part) {
    if (key[part].is_null()) continue;
    const std::uint64_t own = keys[part].class_order
                                  ? keys[part].class_order.seeded_hash(key[part], seed)
                                  : stable_hash(*keys[part].ops, key[part], seed, keys[part].text_order);
    combined ^= own + offset + (combined << 54) + (combined >> 7);
  }
  return combined;
}

int Partitioning::compare(const RangeLimits& limits, KeyPoint point) const {
  const std::size_t given = point.values.size();
  for (std::size_t part = 0; part < given; ++part) {
    if (limits[part].kind != RangeLimit::finite) return limits[part].kind;
    if (const int order = keys[part].compare(limits[part].value.get(), point.values[part]); order != 0) return order;
  }
  const bool coincides = given < keys.size() && static_cast<int>(limits[given].kind) == static_cast<int>(point.side);
  return coincides ? 0 : -point.side;
}

int Partitioning::compare(const RangeLimits& limits, const RangeLimits& others) const {
  for (std::size_t part = 0; part < keys.size(); ++part) {
    if (limits[part].kind != RangeLimit::finite || others[part].kind != RangeLimit::finite)
      return limits[part].kind - others[part].kind;
    if (const int order = keys[part].compare(limits[part].value.get(), others[part].value.get()); order != 0)
      return order;
  }
  return 0;
}

void Partitioning::add(Oid partition, const std::shared_ptr<const PartitionBound>& bound) {
  if (bound->is_default) {
    default_partition = partition;
  } else if (strategy == PartitionStrategy::hash) {
    entries.insert(position_in_hash(*this, bound->modulus, bound->remainder), {bound, partition});
  } else if (strategy == PartitionStrategy::range) {
    entries.insert(position_in_range(*this, bound->lower), {bound, partition});
  }
  for (std::uint32_t number = 0; number < bound->values.size(); ++number) {
    const Datum value = bound->values[number].get();
    if (value.is_null()) {
      null_partition = partition;
    } else if (find_in_list(*this, value) == oid::none) {
      entries.insert(position_in_list(*this, value), {bound, partition, number});
    }
  }
}

void Partitioning::remove(Oid partition) {
  entries.erase_if([&](const Entry& entry) { return entry.partition == partition; });
  for (Oid* special : {&null_partition, &default_partition, &detaching}) {
    if (*special == partition) *special = oid::none;
  }
}

void forget_partition(Relation& parent, Oid partition) {
  if (parent.partitioning == nullptr) return;
  auto changed = std::make_shared<Partitioning>(*parent.partitioning);
  changed->remove(partition);
  parent.partitioning = std::move(changed);
}

}  // namespace pgwisp::catalog
