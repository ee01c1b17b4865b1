#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/sql_state.h"
#include "runtime/latch.h"

namespace pgwisp {
class Task;
}

namespace pgwisp::catalog {

/// What is to happen to the next statements that match a pattern.
struct Trap {
  std::string pattern;
  /// A fault has one, and a pause none.
  std::optional<SqlState> error;
};
using TrapPtr = std::shared_ptr<const Trap>;

/// The faults and pauses that are set in one database, and the statements that are being held. Any thread may use it.
class Traps {
 public:
  bool are_set() const { return are_set_.load(std::memory_order_relaxed); }
  /// The oldest first.
  std::vector<TrapPtr> list() const;

  /// Raises 54000 if there are too many.
  void set(Trap trap, int times);
  void remove_faults(std::string_view pattern);
  /// Statements that are being held stay so.
  void remove_all();

  /// These two use a trap once, and return false if others have used it up.
  bool spring(const TrapPtr& fault);
  /// Returns after `resume`, and serves interrupts meanwhile.
  bool hold(const TrapPtr& pause);
  /// Also removes the pauses that have caught nothing. Returns how many statements it lets go.
  int resume();

  struct Pauses {
    std::size_t set = 0;
    std::size_t holding = 0;
  };
  Pauses pauses() const;

 private:
  struct Entry {
    TrapPtr trap;
    int remaining;
  };

  bool use(const TrapPtr& trap) PGWISP_REQUIRES(latch_);
  bool is_holding(const Task& task) const;

  std::atomic<bool> are_set_{false};
  mutable Latch<LatchRank::leaf> latch_;
  std::vector<Entry> entries_ PGWISP_GUARDED_BY(latch_);
  std::vector<Task*> held_ PGWISP_GUARDED_BY(latch_);
};

}  // namespace pgwisp::catalog
