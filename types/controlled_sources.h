#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

/// Time and chance as SQL sees them, which a test may fix for one database. The server's own records, timeouts and
/// secrets take `current_timestamp` and `unpredictable_bytes` instead.
namespace pgwisp {

/// One database's clock and seed. Any thread may use it.
class ControlledSources {
 public:
  /// In place of a frozen time.
  static constexpr std::int64_t running = std::numeric_limits<std::int64_t>::min();

  /// Those of the running task's database. A task without a session has some that nothing controls.
  static ControlledSources& current();
  /// Makes these the running task's, until another call. They must last as long.
  static void attach(ControlledSources* sources);

  /// The clock and the seed, and where the draws have got to.
  struct State {
    std::int64_t frozen_time = running;
    std::optional<std::uint64_t> seed_word;
    std::uint64_t draws = 0;
    std::int64_t serial = 0;
    std::int64_t free_tick = 0;
  };
  State state() const;
  void go_on_from(const State& state);
  void copy_from(const ControlledSources& other) { go_on_from(other.state()); }

  /// A `TimestampTz`'s number, or `running`.
  std::int64_t frozen_time() const { return frozen_time_.load(std::memory_order_relaxed); }
  /// What to give for a reading of the wall clock.
  std::int64_t time_for(std::int64_t real_time) const {
    const std::int64_t frozen = frozen_time();
    return frozen == running ? real_time : frozen;
  }
  void freeze(std::int64_t time);
  /// Fails if another has changed the clock since it read `expected`.
  bool move_clock(std::int64_t expected, std::int64_t time);

  /// Starts the draws and the serial numbers again. With none, draws are unpredictable.
  void set_seed(std::optional<std::int64_t> seed);
  bool is_seeded() const { return is_seeded_.load(std::memory_order_acquire); }
  /// Changes whenever the seed is set or copied.
  std::uint64_t seedings() const { return seedings_.load(std::memory_order_relaxed); }
  /// Depends on the seed alone, and is 0 without one.
  std::uint64_t seed_word() const { return seed_word_.load(std::memory_order_relaxed); }
  /// The next word of the seed's stream, which all connections share and in which none repeats.
  std::uint64_t draw();
  /// Counts up from 0, to keep apart the identifiers that are made of a frozen time.
  std::int64_t next_serial() { return serial_.fetch_add(1, std::memory_order_relaxed); }
  /// The same for those that must ascend: `least`, or more if that has been given since the clock was set or moved
  /// back, or the seed set.
  std::int64_t next_tick(std::int64_t least);

 private:
  std::atomic<std::int64_t> frozen_time_{running};
  std::atomic<bool> is_seeded_{false};
  std::atomic<std::uint64_t> seedings_{0};
  std::atomic<std::uint64_t> seed_word_{0};
  std::atomic<std::uint64_t> draws_{0};
  std::atomic<std::int64_t> serial_{0};
  std::atomic<std::int64_t> free_tick_{0};
};

/// These use the running task's sources. The time is a `TimestampTz`'s number.
std::int64_t controlled_time();
std::string controlled_bytes(std::size_t size);
std::uint64_t controlled_word();

/// SplitMix64's output at a position of the stream that begins at `start`. No two positions have the same.
constexpr std::uint64_t stream_word(std::uint64_t start, std::uint64_t position) {
  std::uint64_t word = start + (position + 1) * 0x9e37'79b9'7f4a'7c15;
  word = (word ^ word >> 30) * 0xbf58'476d'1ce4'e5b9;
  word = (word ^ word >> 27) * 0x94d0'49bb'1331'11eb;
  return word ^ word >> 31;
}

}  // namespace pgwisp
