#pragma once

#include <cstdint>
#include <optional>

#include "runtime/latch.h"

namespace pgwisp::storage {

struct SequenceState {
  std::int64_t last_value = 1;
  /// Whether `last_value` has been handed out.
  bool is_called = false;

  bool operator==(const SequenceState&) const = default;
};

/// A sequence's counter. It is outside transactions, and any thread may use it.
class Sequence {
 public:
  explicit Sequence(SequenceState state) : state_(state) {}

  /// The next value; none if it would pass a bound and the sequence does not cycle.
  std::optional<std::int64_t> next(std::int64_t increment, std::int64_t minimum, std::int64_t maximum, bool cycle);
  SequenceState state() const;
  void set(SequenceState state);

 private:
  mutable Latch<LatchRank::sequence> mutex_;
  SequenceState state_ PGWISP_GUARDED_BY(mutex_);
};

}  // namespace pgwisp::storage
