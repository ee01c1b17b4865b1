#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "storage/row.h"
#include "storage/stamp.h"

namespace pgwisp::storage {

/// Who has locked which of a table's rows, each known by its first version so that locks outlast updates. An update
/// or a delete needs no entry: its pending stamp is its lock. The table's latch guards it.
class RowLocks {
 public:
  /// Another transaction whose lock keeps `asker` from this mode, or 0.
  ShortId blocker(RowId origin, ShortId asker, RowLockMode mode) const;
  /// Whether the transaction has this mode or a stronger one.
  bool holds(RowId origin, ShortId holder, RowLockMode mode) const;

  void add(RowId origin, ShortId holder, RowLockMode mode);
  /// Removes the last lock that the holder added.
  void remove(RowId origin, ShortId holder) noexcept;

 private:
  struct Lock {
    ShortId holder;
    RowLockMode mode;
  };

  using Rows = boost::unordered_flat_map<RowId, std::vector<Lock>>;
  static constexpr std::size_t shard_count = 64;

  static std::size_t shard_of(RowId origin) { return origin / 4096 % shard_count; }
  std::span<const Lock> locks_on(RowId origin) const;

  /// Several maps that fill one after another, so that none takes long to grow.
  std::array<Rows, shard_count> shards_;
};

}  // namespace pgwisp::storage
