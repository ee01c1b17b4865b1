#pragma once

#include <cstddef>
#include <cstdint>

/// For those who keep the process within its budget.
namespace pgwisp::memory {

/// Called with the count each time that has moved by a step. It runs inside `new` and `delete` on any thread, so it
/// must not allocate.
using Observer = void (*)(std::int64_t in_use) noexcept;
void set_observer(Observer observer, std::int64_t step);

/// Called before anything is refused, to free what is only kept for speed. It runs on any thread, under any latch
/// that ranks above its own.
using Reclaimer = void (*)() noexcept;
void set_reclaimer(Reclaimer reclaimer);

/// As it was set.
std::int64_t whole_budget() noexcept;
/// Takes so much out of the budget, in place of the last amount, for memory that is free but cannot be given back.
void withhold(std::int64_t bytes) noexcept;

/// While it is held, a task that grows waits a little at its next check for interrupts, for its overseer to catch up.
void hold_growth(bool is_held) noexcept;
bool is_growth_held() noexcept;

}  // namespace pgwisp::memory
