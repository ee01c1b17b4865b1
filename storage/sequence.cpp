#include "storage/sequence.h"

namespace pgwisp::storage {

std::optional<std::int64_t> Sequence::next(std::int64_t increment, std::int64_t minimum, std::int64_t maximum,
                                           bool cycle) {
  const Hold lock(mutex_);
  std::int64_t value = state_.last_value;
  if (state_.is_called &&
      (__builtin_add_overflow(value, increment, &value) || (increment > 0 ? value > maximum : value < minimum))) {
    if (!cycle) return std::nullopt;
    value = increment > 0 ? minimum : maximum;
  }
  state_ = {value, true};
  return value;
}

SequenceState Sequence::state() const {
  const Hold lock(mutex_);
  return state_;
}

void Sequence::set(SequenceState state) {
  const Hold lock(mutex_);
  state_ = state;
}

}  // namespace pgwisp::storage
