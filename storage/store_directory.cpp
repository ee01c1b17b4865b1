#include "storage/store_directory.h"

#include <algorithm>

#include "base/sql_error.h"

namespace pgwisp::storage {
namespace {

template <class Stores>
typename Stores::mapped_type take(Stores& stores, StoreId id) {
  const auto found = stores.find(id);
  if (found == stores.end()) return nullptr;
  auto store = std::move(found->second);
  stores.erase(found);
  return store;
}

}  // namespace

void StoreDirectory::raise_missing(StoreId id) {
  throw SqlError(SqlState::internal_error, "store {} does not exist", id);
}

StoreId StoreDirectory::next_id(Standing standing) {
  if (last_id_ == ~StoreId{0}) throw SqlError(SqlState::program_limit_exceeded, "too many relations have been created");
  if (standing == Standing::provisional) provisional_.insert(last_id_ + 1);
  return ++last_id_;
}

StoreId StoreDirectory::add_table(Standing standing) {
  const Hold lock(mutex_);
  const StoreId id = next_id(standing);
  tables_.emplace(id, std::make_unique<Table>(id));
  return id;
}

StoreId StoreDirectory::add_index(StoreId table_id, IndexDefinition definition, Standing standing) {
  Table& owner = table(table_id);
  const Hold lock(mutex_);
  const StoreId id = next_id(standing);
  const Hold latch(owner.latch_);
  owner.indexes_.reserve(owner.indexes_.size() + 1);
  const auto added = indexes_.emplace(id, Index::make(id, owner, std::move(definition))).first;
  owner.indexes_.push_back(added->second.get());
  return id;
}

StoreId StoreDirectory::add_sequence(SequenceState state, Standing standing) {
  const Hold lock(mutex_);
  const StoreId id = next_id(standing);
  sequences_.emplace(id, std::make_unique<Sequence>(state));
  return id;
}

void StoreDirectory::confirm(StoreId id) noexcept {
  const Hold lock(mutex_);
  provisional_.erase(id);
}

std::optional<SequenceState> StoreDirectory::sequence_state(StoreId id) const {
  const SharedHold lock(mutex_);
  const auto found = sequences_.find(id);
  return found != sequences_.end() ? std::optional(found->second->state()) : std::nullopt;
}

void StoreDirectory::erase(StoreId id) noexcept {
  // Stores can be large, so they are freed with the mutex unlocked.
  std::unique_ptr<Table> table;
  std::unique_ptr<Index> index;
  {
    const Hold lock(mutex_);
    erasures_.fetch_add(1, std::memory_order_release);
    provisional_.erase(id);
    sequences_.erase(id);
    table = take(tables_, id);
    index = take(indexes_, id);
    if (index != nullptr) {
      const Hold latch(index->table().latch_);
      std::erase(index->table().indexes_, index.get());
    }
  }
  if (table != nullptr) erase_indexes_of(*table);
}

void StoreDirectory::erase_indexes_of(const Table& table) noexcept {
  while (!table.indexes_.empty()) erase(table.indexes_.back()->id());
}

bool StoreDirectory::copy_from(const StoreDirectory& source, const std::function<bool()>& may_copy) {
  const SharedHold lock(source.mutex_);
  if (!may_copy()) return false;
  last_id_ = source.last_id_;
  tables_.reserve(source.tables_.size());
  indexes_.reserve(source.indexes_.size());
  sequences_.reserve(source.sequences_.size());
  for (const auto& [id, original] : source.tables_) {
    if (source.provisional_.contains(id)) continue;
    const Hold latch(original->latch_);
    Table& table = *tables_.emplace(id, std::make_unique<Table>(*original)).first->second;
    table.indexes_.reserve(original->indexes_.size());
    for (const Index* index : original->indexes_) {
      if (source.provisional_.contains(index->id())) continue;
      table.indexes_.push_back(indexes_.emplace(index->id(), index->share(table)).first->second.get());
    }
  }
  for (const auto& [id, original] : source.sequences_) {
    if (!source.provisional_.contains(id)) sequences_.emplace(id, std::make_unique<Sequence>(original->state()));
  }
  return true;
}

void StoreDirectory::keep_committed_rows() {
  for (const auto& [id, table] : tables_) {
    if (table->loose_ends_ != 0) table->keep_committed_rows();
  }
}

void StoreDirectory::swap_with(StoreDirectory& copy) noexcept {
  const Hold lock(mutex_);
  erasures_.fetch_add(1, std::memory_order_release);
  tables_.swap(copy.tables_);
  indexes_.swap(copy.indexes_);
  sequences_.swap(copy.sequences_);
}

bool StoreDirectory::has_counters_of(const StoreDirectory& copy) const {
  const SharedHold lock(mutex_);
  return std::ranges::all_of(copy.sequences_, [&](const auto& copied) PGWISP_UNCHECKED_LATCHING {
    const auto own = sequences_.find(copied.first);
    return own != sequences_.end() && own->second->state() == copied.second->state();
  });
}

}  // namespace pgwisp::storage
