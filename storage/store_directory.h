#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <functional>
#include <memory>

#include "runtime/latch.h"
#include "storage/indexes/index.h"
#include "storage/sequence.h"
#include "storage/table.h"

namespace pgwisp::storage {

/// Owns a database's stores, by id. Any thread may use it.
class StoreDirectory {
 public:
  /// Copies lack a provisional store until it is confirmed.
  enum class Standing : bool { confirmed, provisional };

  StoreId add_table(Standing standing = Standing::confirmed);
  StoreId add_index(StoreId table, IndexDefinition definition, Standing standing = Standing::confirmed);
  StoreId add_sequence(SequenceState state, Standing standing = Standing::confirmed);
  void confirm(StoreId id) noexcept;
  /// Does nothing if the store is gone already.
  void erase(StoreId id) noexcept;
  /// Fills an empty directory with copies of the stores of one in which nothing commits meanwhile. It does so only if
  /// `may_copy`, which it asks while no store can come or go. Call `keep_committed_rows` next.
  bool copy_from(const StoreDirectory& source, const std::function<bool()>& may_copy) PGWISP_UNCHECKED_LATCHING;
  /// Hold no latch.
  void keep_committed_rows() PGWISP_UNCHECKED_LATCHING;
  /// Swaps its stores, which no transaction is using, with those of a new copy.
  void swap_with(StoreDirectory& copy) noexcept PGWISP_UNCHECKED_LATCHING;
  /// Whether its sequences stand where those of a copy do, which nobody changes.
  bool has_counters_of(const StoreDirectory& copy) const PGWISP_UNCHECKED_LATCHING;

  /// These raise an internal error if there is no such store.
  Table& table(StoreId id) const {
    const SharedHold lock(mutex_);
    return get(tables_, id);
  }
  Index& index(StoreId id) const {
    const SharedHold lock(mutex_);
    return get(indexes_, id);
  }
  Sequence& sequence(StoreId id) const {
    const SharedHold lock(mutex_);
    return get(sequences_, id);
  }

  std::optional<SequenceState> sequence_state(StoreId id) const;
  /// While this stays the same, every store that was found is still there.
  std::uint64_t erasures() const { return erasures_.load(std::memory_order_acquire); }

  /// Calls `use` with the table if it still exists, and keeps it from being dropped meanwhile.
  template <class Use>
  void with_table(StoreId id, const Use& use) const {
    const SharedHold lock(mutex_);
    if (const auto found = tables_.find(id); found != tables_.end()) use(*found->second);
  }

  template <class Use>
  void with_index(StoreId id, const Use& use) const {
    const SharedHold lock(mutex_);
    if (const auto found = indexes_.find(id); found != indexes_.end()) use(*found->second);
  }

 private:
  template <class Store>
  using Stores = boost::unordered_flat_map<StoreId, std::unique_ptr<Store>>;

  template <class Store>
  static Store& get(const Stores<Store>& stores, StoreId id) {
    const auto found = stores.find(id);
    if (found == stores.end()) raise_missing(id);
    return *found->second;
  }
  [[noreturn]] static void raise_missing(StoreId id);
  /// Nobody else can reach the table any more.
  void erase_indexes_of(const Table& table) noexcept PGWISP_UNCHECKED_LATCHING;
  StoreId next_id(Standing standing) PGWISP_REQUIRES(mutex_);

  mutable SharedLatch<LatchRank::stores> mutex_;
  std::atomic<std::uint64_t> erasures_{0};
  Stores<Table> tables_ PGWISP_GUARDED_BY(mutex_);
  Stores<Index> indexes_ PGWISP_GUARDED_BY(mutex_);
  Stores<Sequence> sequences_ PGWISP_GUARDED_BY(mutex_);
  boost::unordered_flat_set<StoreId> provisional_ PGWISP_GUARDED_BY(mutex_);
  StoreId last_id_ PGWISP_GUARDED_BY(mutex_) = no_store;
};

}  // namespace pgwisp::storage
