#include "catalog/activity/relation_counts.h"

#include <algorithm>

#include "catalog/catalog.h"

namespace pgwisp::catalog {
namespace {

/// Pruning waits until a map has doubled, so that it costs little for each entry.
std::size_t size_to_prune_at(std::size_t size) {
  constexpr std::size_t least = 256;
  return std::max(least, 2 * size);
}

}  // namespace

void RelationCounts::add(const RelationCounts& other, int sign) {
  for (std::size_t kind = 0; kind < totals.size(); ++kind) totals[kind] += sign * other.totals[kind];
  last_scan = std::max(last_scan, other.last_scan);
}

RelationCounts Tally::read() const {
  RelationCounts counts{.last_scan = last_scan_.load(std::memory_order_relaxed)};
  for (std::size_t kind = 0; kind < kind_count; ++kind)
    counts.totals[kind] = totals_[kind].load(std::memory_order_relaxed);
  return counts;
}

RelationCounts DatabaseCounts::sum(Oid relation) const {
  const auto settled = settled_.find(relation);
  RelationCounts counts = settled != settled_.end() ? settled->second : RelationCounts();
  for (const SessionCounts* session : sessions_) {
    const auto found = session->tallies_.find(relation);
    if (found != session->tallies_.end()) counts.add(found->second.read());
  }
  if (counts[RelationCounts::scans] == 0) counts.last_scan = 0;
  return counts;
}

RelationCounts DatabaseCounts::of(Oid relation) const {
  const Hold hold(latch_);
  return sum(relation);
}

void DatabaseCounts::note_vacuum(Oid table, std::int64_t time) {
  const Hold hold(latch_);
  RelationCounts& settled = settled_[table];
  ++settled.totals[RelationCounts::vacuums];
  settled.last_vacuum = time;
  settled.inserted_before_vacuum = sum(table)[RelationCounts::inserted];
}

void DatabaseCounts::note_analysis(Oid table, std::int64_t time) {
  const Hold hold(latch_);
  RelationCounts& settled = settled_[table];
  ++settled.totals[RelationCounts::analyses];
  settled.last_analysis = time;
  settled.writes_before_analysis = sum(table).writes();
}

void DatabaseCounts::reset(Oid relation) {
  const Hold hold(latch_);
  settled_.erase(relation);
  const RelationCounts live = sum(relation);
  settled_[relation].add(live, -1);
}

void DatabaseCounts::reset_all() {
  const Hold hold(latch_);
  settled_.clear();
  for (const SessionCounts* session : sessions_) {
    for (const auto& [relation, tally] : session->tallies_) settled_[relation].add(tally.read(), -1);
  }
}

SessionCounts::SessionCounts(DatabaseCounts& database) : database_(database) {
  const Hold hold(database_.latch_);
  database_.sessions_.insert(this);
}

SessionCounts::~SessionCounts() {
  const Hold hold(database_.latch_);
  database_.sessions_.erase(this);
  for (const auto& [relation, tally] : tallies_) database_.settled_[relation].add(tally.read());
}

Tally& SessionCounts::take(Oid relation) {
  Recent& recent = recent_[relation % recent_.size()];
  if (recent.relation != relation) {
    auto found = tallies_.find(relation);
    if (found == tallies_.end()) {
      const Hold hold(database_.latch_);
      found = tallies_.try_emplace(relation).first;
    }
    recent = {relation, &found->second};
  }
  Tally& tally = *recent.tally;
  if (tally.transaction_ == transaction_) return tally;
  tally.transaction_ = transaction_;
  for (std::size_t kind = 0; kind < Tally::kind_count; ++kind)
    tally.before_[kind] = tally.totals_[kind].load(std::memory_order_relaxed);
  return tally;
}

RelationCounts SessionCounts::in_transaction(Oid relation) const {
  const auto found = tallies_.find(relation);
  if (found == tallies_.end() || found->second.transaction_ != transaction_) return {};
  RelationCounts counts = found->second.read();
  for (std::size_t kind = 0; kind < Tally::kind_count; ++kind) counts.totals[kind] -= found->second.before_[kind];
  return counts;
}

void SessionCounts::prune(const Catalog& objects) {
  const auto is_gone = [&](const auto& entry) { return objects.find(entry.first) == nullptr; };
  const Hold hold(database_.latch_);
  std::erase_if(tallies_, is_gone);
  recent_ = {};
  next_pruning_ = size_to_prune_at(tallies_.size());
  if (database_.settled_.size() < size_to_prune_at(database_.settled_after_pruning_)) return;
  std::erase_if(database_.settled_, is_gone);
  database_.settled_after_pruning_ = database_.settled_.size();
}

}  // namespace pgwisp::catalog
