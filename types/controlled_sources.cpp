#include "types/controlled_sources.h"

#include <algorithm>

#include "base/byte_order.h"
#include "runtime/random.h"
#include "runtime/task.h"
#include "types/time/timestamp.h"

namespace pgwisp {

ControlledSources& ControlledSources::current() {
  static constinit ControlledSources uncontrolled;
  void* const attached = current_task().sources_hook;
  return attached != nullptr ? *static_cast<ControlledSources*>(attached) : uncontrolled;
}

void ControlledSources::attach(ControlledSources* sources) { current_task().sources_hook = sources; }

ControlledSources::State ControlledSources::state() const {
  return {frozen_time(), is_seeded() ? std::optional(seed_word()) : std::nullopt, draws_, serial_, free_tick_};
}

void ControlledSources::go_on_from(const State& state) {
  frozen_time_ = state.frozen_time;
  seed_word_ = state.seed_word.value_or(0);
  draws_ = state.draws;
  serial_ = state.serial;
  free_tick_ = state.free_tick;
  ++seedings_;
  is_seeded_ = state.seed_word.has_value();
}

void ControlledSources::freeze(std::int64_t time) {
  frozen_time_ = time;
  free_tick_ = 0;
}

bool ControlledSources::move_clock(std::int64_t expected, std::int64_t time) {
  if (!frozen_time_.compare_exchange_strong(expected, time)) return false;
  if (time < expected) free_tick_ = 0;
  return true;
}

std::int64_t ControlledSources::next_tick(std::int64_t least) {
  std::int64_t unused = free_tick_;
  while (!free_tick_.compare_exchange_weak(unused, std::max(least, unused) + 1)) {
  }
  return std::max(least, unused);
}

void ControlledSources::set_seed(std::optional<std::int64_t> seed) {
  seed_word_ = seed ? stream_word(static_cast<std::uint64_t>(*seed), 0) : 0;
  if (seed) {
    draws_ = 0;
    serial_ = 0;
    free_tick_ = 0;
  }
  ++seedings_;
  is_seeded_ = seed.has_value();
}

std::uint64_t ControlledSources::draw() {
  return stream_word(seed_word(), draws_.fetch_add(1, std::memory_order_relaxed));
}

std::int64_t controlled_time() { return ControlledSources::current().time_for(current_timestamp()); }

std::string controlled_bytes(std::size_t size) {
  ControlledSources& sources = ControlledSources::current();
  if (!sources.is_seeded()) return unpredictable_bytes(size);
  constexpr std::size_t word_size = sizeof(std::uint64_t);
  std::string bytes(size + word_size, '\0');
  for (std::size_t filled = 0; filled < size; filled += word_size) store_big_endian(&bytes[filled], sources.draw());
  bytes.resize(size);
  return bytes;
}

std::uint64_t controlled_word() {
  ControlledSources& sources = ControlledSources::current();
  return sources.is_seeded() ? sources.draw() : unpredictable_word();
}

}  // namespace pgwisp
