#pragma once

#include <atomic>
#include <chrono>
#include <string_view>

namespace pgwisp {

class RunContext;
struct CompiledStatement;

/// Work on a statement that ended without an error.
struct StatementWork {
  /// A run that stops at a limit of rows goes on in a `continuation`.
  enum Stage : std::uint8_t { planning, run, continuation };

  const CompiledStatement& statement;
  std::string_view text;
  Stage stage = run;
  std::uint64_t rows = 0;
};

using StatementObserver = void (*)(const StatementWork& work, std::chrono::nanoseconds elapsed, RunContext& session);

/// Hears of the statements of all sessions, from the time that an extension sets it.
inline constinit std::atomic<StatementObserver> statement_observer = nullptr;

/// Times some work for the observer. While there is none, it reads no clock.
class WorkTimer {
 public:
  void report(const StatementWork& work, RunContext& session) const {
    if (observer_ != nullptr) [[unlikely]]
      observer_(work, Clock::now() - start_, session);
  }

 private:
  using Clock = std::chrono::steady_clock;

  StatementObserver observer_ = statement_observer.load(std::memory_order_relaxed);
  Clock::time_point start_ = observer_ != nullptr ? Clock::now() : Clock::time_point();
};

}  // namespace pgwisp
