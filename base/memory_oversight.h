#pragma once

#include <cstddef>
#include <cstdint>

/// For the one who compares the ledger's count with what the process really takes.
namespace pgwisp::memory {

/// Called with the count each time that has moved by a step. It runs inside `new` and `delete` on any thread, so it
/// must not allocate.
using Observer = void (*)(std::int64_t in_use) noexcept;
void set_observer(Observer observer, std::int64_t step);

/// As it was set.
std::int64_t whole_budget() noexcept;
/// Takes so much out of the budget, in place of the last amount, for memory that is free but cannot be given back.
void withhold(std::int64_t bytes) noexcept;

}  // namespace pgwisp::memory
