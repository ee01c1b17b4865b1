#include "extensions/pg_stat_statements/ledger.h"

#include <algorithm>
#include <cmath>

#include "types/time/timestamp.h"

namespace pgwisp::statement_statistics {

void Timings::add(double time) {
  ++count;
  least = least == 0 && most == 0 ? time : std::min(least, time);
  most = std::max(most, time);
  total += time;
  squares += time * time;
}

double Timings::deviation() const {
  return count > 1 ? std::sqrt(std::max(0.0, squares / static_cast<double>(count) - mean() * mean())) : 0;
}

Ledger::Ledger() : history_{.reset_time = current_timestamp()} {}

bool Ledger::count(const Key& key, const StatementWork& work, double milliseconds) {
  const Hold hold(latch_);
  const auto found = entries_.find(key);
  if (found == entries_.end()) return false;
  Entry& entry = found->second;
  entry.used_at = ++uses_;
  entry.rows += work.rows;
  if (work.stage == StatementWork::continuation) {
    entry.runs.total += milliseconds;
    entry.runs.most = std::max(entry.runs.most, entry.runs.mean());
  } else {
    (work.stage == StatementWork::planning ? entry.plans : entry.runs).add(milliseconds);
  }
  return true;
}

void Ledger::open(const Key& key, std::string text, std::size_t capacity) {
  auto shared_text = std::make_shared<const std::string>(std::move(text));
  const std::int64_t now = current_timestamp();
  const Hold hold(latch_);
  if (entries_.size() >= capacity) {
    std::vector<std::uint64_t> uses;
    uses.reserve(entries_.size());
    for (const auto& [each, entry] : entries_) uses.push_back(entry.used_at);
    const auto oldest_kept = uses.begin() + std::ssize(uses) / 20;
    std::ranges::nth_element(uses, oldest_kept);
    std::erase_if(entries_, [&](const auto& item) { return item.second.used_at < *oldest_kept; });
    ++history_.evictions;
  }
  entries_.try_emplace(
      key,
      Entry{.key = key, .text = std::move(shared_text), .used_at = ++uses_, .opened_at = now, .extremes_since = now});
}

std::int64_t Ledger::reset(Oid user, Oid database, std::int64_t query, bool only_extremes) {
  const auto matches = [&](const Key& key) {
    return (user == oid::none || user == key.user) && (database == oid::none || database == key.database) &&
           (query == 0 || query == key.query);
  };
  const std::int64_t now = current_timestamp();
  const Hold hold(latch_);
  if (!only_extremes) std::erase_if(entries_, [&](const auto& item) { return matches(item.first); });
  for (auto& [key, entry] : entries_) {
    if (!matches(key)) continue;
    entry.plans.least = entry.plans.most = entry.runs.least = entry.runs.most = 0;
    entry.extremes_since = now;
  }
  if (entries_.empty()) history_ = {.reset_time = now};
  return now;
}

std::vector<Entry> Ledger::entries() const {
  const Hold hold(latch_);
  std::vector<Entry> all;
  all.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) all.push_back(entry);
  return all;
}

Ledger::History Ledger::history() const {
  const Hold hold(latch_);
  return history_;
}

}  // namespace pgwisp::statement_statistics
