#pragma once

#include "base/chunked_list.h"
#include "catalog/class_functions.h"
#include "catalog/objects/relation.h"
#include "types/type.h"

namespace pgwisp::catalog {

/// As `pg_partitioned_table.partstrat`.
enum class PartitionStrategy : char { list = 'l', range = 'r', hash = 'h' };

struct PartitionKey : IndexKey {
  /// What compares its values.
  const TypeOps* ops = nullptr;
  const Collation* text_order = nullptr;
  /// In place of those, under a user's class that has an order or a hash of its own.
  ClassOrder class_order;

  int compare(Datum left, Datum right) const {
    return class_order ? class_order.compare(left, right) : ops->compare(left, right, text_order);
  }
};

/// One value of FROM or TO.
struct RangeLimit {
  enum Kind : std::int8_t { lowest = -1, finite = 0, highest = 1 };
  Kind kind = finite;
  OwnedDatum value;
};
using RangeLimits = std::vector<RangeLimit>;

/// Which rows a partition holds. The strategy of its parent says which members count.
struct PartitionBound {
  bool is_default = false;
  int modulus = 0;
  int remainder = 0;
  /// As they were written, less repeats. One may be NULL.
  std::vector<OwnedDatum> values;
  RangeLimits lower;
  RangeLimits upper;
};

/// A place among the keys of a range: at some leading values, or just before or after all keys that begin with them.
struct KeyPoint {
  enum Side : std::int8_t { before = -1, at = 0, after = 1 };
  std::span<const Datum> values;
  /// `at` needs a value for every key.
  Side side = at;
};

/// How a table shares its rows out among its partitions. A copy costs little, however many there are.
struct Partitioning {
  /// A partition of a range or a hash, or one value of a list other than NULL.
  struct Entry {
    std::shared_ptr<const PartitionBound> bound;
    Oid partition = oid::none;
    std::uint32_t value_number = 0;

    Datum value() const { return bound->values[value_number].get(); }
  };

  /// The partition for a row with this key, which may be the default one; or none.
  Oid route(std::span<const Datum> key) const;
  /// Each partition once, in the order of their bounds, with the default one last.
  std::vector<Oid> in_order() const;
  /// A partition that has some of the keys of a bound that is not the default; or none.
  Oid overlapped_by(const PartitionBound& bound) const;
  /// Whether a key is, or is computed from, the column.
  bool reads(int column) const;

  /// What decides between the partitions of a hash, by its remainder.
  std::uint64_t hash(std::span<const Datum> key) const;
  /// Negative if the limits come first.
  int compare(const RangeLimits& limits, KeyPoint point) const;
  int compare(const RangeLimits& limits, const RangeLimits& others) const;

  /// The bound must overlap no other.
  void add(Oid partition, const std::shared_ptr<const PartitionBound>& bound);
  void remove(Oid partition);

  PartitionStrategy strategy = PartitionStrategy::list;
  std::vector<PartitionKey> keys;
  /// By value, by lower limit, or by modulus and then remainder.
  ChunkedList<Entry> entries;
  Oid null_partition = oid::none;
  Oid default_partition = oid::none;
  /// The one with `Relation::detach_pending`. It keeps its keys, but statements on the parent pass it over.
  Oid detaching = oid::none;
};

/// Takes a partition's bound out of a copy of its parent's description. It does nothing if that has no bounds.
void forget_partition(Relation& parent, Oid partition);

}  // namespace pgwisp::catalog
