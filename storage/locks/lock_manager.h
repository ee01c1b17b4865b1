#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "storage/locks/lock_tag.h"
#include "storage/stamp.h"

namespace pgwisp::storage {

class LockTable;

/// A row of `pg_locks`.
struct LockListing {
  LockTag tag;
  LockMode mode = LockMode::access_share;
  /// 0 for a prepared transaction.
  std::int32_t process_id = 0;
  bool granted = true;
  bool fast_path = false;
};

/// The locks of one server, which sessions take through their `LockOwner`. Any thread may use it.
class LockManager {
 public:
  LockManager();
  ~LockManager();

  /// Every lock that is held or awaited. Each open transaction holds a weak one of kind `database_use`.
  std::vector<LockListing> list() const;
  /// The sessions that hold, or are queued ahead for, what this one awaits. Empty unless it waits.
  std::vector<std::int32_t> blocking_processes(std::int32_t process_id) const;
  /// Those that have taken an id.
  std::vector<ShortId> running_transactions() const;
  /// How many claims and sessions were looked at so far, to queue, wake and find deadlocks. For tests of growth.
  std::uint64_t steps() const;

 private:
  friend class LockOwner;
  std::unique_ptr<LockTable> table_;
};

}  // namespace pgwisp::storage
