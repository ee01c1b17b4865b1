#include "base/memory_ledger.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <limits>
#include <utility>

#include "base/memory_host.h"
#include "base/memory_oversight.h"
#include "base/sql_error.h"

namespace pgwisp::memory {
namespace {

constexpr std::int64_t no_budget = std::numeric_limits<std::int64_t>::max();

std::atomic<std::int64_t> settled_bytes{0};
std::atomic<std::int64_t> whole_budget_bytes{no_budget};
/// The same, less what is withheld.
std::atomic<std::int64_t> usable_bytes{no_budget};
/// What statements may use: as much, but withholding never takes the room to delete what is there already.
std::atomic<std::int64_t> budget_bytes{no_budget};
std::atomic<Observer> current_observer{nullptr};
std::atomic<Reclaimer> current_reclaimer{nullptr};
std::atomic<std::int64_t> observer_step{0};
std::atomic<std::int64_t> observed_bytes{0};
std::atomic<bool> growth_is_held{false};

std::int64_t budget() { return budget_bytes.load(std::memory_order_relaxed); }
std::int64_t in_use_with(std::size_t bytes) { return in_use() + static_cast<std::int64_t>(bytes); }

bool fits_once_reclaimed(std::size_t bytes, std::int64_t limit) noexcept {
  if (const Reclaimer reclaimer = current_reclaimer) reclaimer();
  return in_use_with(bytes) <= limit;
}

bool fits(std::size_t bytes, std::int64_t limit) noexcept {
  return in_use_with(bytes) <= limit || fits_once_reclaimed(bytes, limit);
}

SqlError out_of_memory() {
  SqlError error(SqlState::out_of_memory, "out of memory");
  const std::int64_t withheld = whole_budget() - usable_bytes;
  if (withheld == 0) return error.hint("Delete data, or raise the server's --max-memory.");
  return error.hint("Fragmentation takes {} kB of --max-memory. Drop or truncate tables, or raise it.", withheld >> 10);
}

}  // namespace

thread_local constinit std::int64_t unsettled_bytes = 0;
thread_local constinit std::int64_t task_bytes = 0;
thread_local constinit Host* host = nullptr;

std::int64_t settle() noexcept {
  const std::int64_t bytes = std::exchange(unsettled_bytes, 0);
  const std::int64_t total = settled_bytes.fetch_add(bytes, std::memory_order_relaxed) + bytes;
  if (const Observer observer = current_observer;
      observer != nullptr && std::abs(total - observed_bytes) >= observer_step) {
    observed_bytes = total;
    observer(total);
  }
  return total;
}

void settle_growth() noexcept {
  if ((settle() > budget() || is_growth_held()) && host != nullptr) host->note_overdraft();
}

void set_budget(std::size_t bytes) {
  whole_budget_bytes = static_cast<std::int64_t>(std::min<std::size_t>(bytes, no_budget));
  budget_bytes = usable_bytes = whole_budget();
}

void set_observer(Observer observer, std::int64_t step) {
  observer_step = step;
  current_observer = observer;
}

void set_reclaimer(Reclaimer reclaimer) { current_reclaimer = reclaimer; }

std::int64_t whole_budget() noexcept { return whole_budget_bytes; }

void withhold(std::int64_t bytes) noexcept {
  usable_bytes = whole_budget() - bytes;
  budget_bytes = std::max(usable_bytes.load(), std::min(budget(), in_use() + whole_budget() / 16));
}

void hold_growth(bool is_held) noexcept { growth_is_held = is_held; }

bool is_growth_held() noexcept { return growth_is_held.load(std::memory_order_relaxed); }

std::int64_t in_use() noexcept { return settled_bytes.load(std::memory_order_relaxed) + unsettled_bytes; }

void require_room(std::size_t bytes) {
  if (fits(bytes, budget())) return;
  throw out_of_memory().detail("Another {} kB do not fit in the budget of {} kB.", bytes >> 10, budget() >> 10);
}

void require_room_to_keep(std::size_t bytes) {
  const std::int64_t usable = usable_bytes.load(std::memory_order_relaxed);
  if (fits(bytes, usable - usable / 8)) [[likely]]
    return;
  throw out_of_memory().detail("The last eighth of the budget of {} kB is for queries and deletions.", usable >> 10);
}

void require_within_budget() {
  if (!fits(0, budget())) throw out_of_memory().detail("The budget of {} kB is spent.", budget() >> 10);
}

bool is_scarce() noexcept { return in_use() > budget() / 4; }

bool is_ruinous(std::size_t bytes) noexcept {
  const std::int64_t whole = whole_budget();
  const auto share = static_cast<std::size_t>(whole / 8);
  return bytes > share && (bytes > static_cast<std::size_t>(whole) || !fits(bytes - share, whole));
}

}  // namespace pgwisp::memory
