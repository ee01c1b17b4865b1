#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "runtime/latch.h"
#include "storage/serializable/read_set.h"
#include "storage/serializable/serial_set.h"
#include "storage/snapshot.h"

namespace pgwisp::storage {

class Database;

/// A node of the `ConflictGraph`, whose mutex guards it. A time is `never` until its event happens.
class SerializableTransaction {
 private:
  friend class ConflictGraph;

  bool is_prepared() const { return prepared_at != never; }
  bool is_read_only() const { return declared_read_only || (is_prepared() && !has_written); }

  std::uint64_t serial = 0;
  ShortId id = 0;
  Stamp snapshot_time = 0;
  /// No later than `commit_time`. From then on the transaction can no longer be made to fail.
  Stamp prepared_at = never;
  Stamp commit_time = never;
  /// The earliest `prepared_at` of the concurrent transactions whose writes it did not see.
  Stamp first_writer_prepared_at = never;
  bool declared_read_only = false;
  bool has_written = false;
  /// It must fail at its next read, write or commit.
  bool doomed = false;
  /// Concurrent transactions that did not see what this one wrote. Some may have left the graph.
  SerialList readers;
  ReadSet reads;
};

/// Serializable snapshot isolation for one database. Every cycle of dependencies among snapshots has a pivot: a
/// transaction with a reader that missed its writes, and a writer whose writes it missed, which commits first of
/// the three. The graph keeps those edges, and raises 40001 in one transaction of each such structure.
///
/// Readers record what they will read before they read it, and writers look for readers after they write, so at
/// least one of the two finds each edge. Any thread may use it, with no latch held.
class ConflictGraph {
 public:
  using Node = SerializableTransaction;

  explicit ConflictGraph(Database& database) : database_(database) {}

  /// Registers the transaction's snapshot in `reader`. Null for a read-only one whose snapshot can be part of no
  /// cycle; a deferrable one waits for such a snapshot.
  std::shared_ptr<Node> join(Transaction& transaction, Reader& reader, bool read_only, bool deferrable);
  /// With the snapshot of a transaction that is still in the graph.
  std::shared_ptr<Node> join_at(Transaction& transaction, Stamp snapshot_time, bool read_only);
  void prepare(Node& node);
  void commit(Node& node, Stamp time) noexcept;
  void leave(Node& node) noexcept;

  void record_read(Node& reader, StoreId table, const std::function<void(ReadSet&)>& add);
  /// The reader has met these stamps, which its snapshot does not include.
  void record_missed_writes(Node& reader, std::span<const Stamp> stamps);
  /// `affects` must hold for whoever has read the whole table, and not for whoever has read none of it.
  void record_write(Node& writer, StoreId table, const std::function<bool(const ReadSet&)>& affects);

  /// How many transactions, or blocks of 64, were looked at so far. For tests of growth.
  std::uint64_t steps();

 private:
  using Nodes = std::map<std::uint64_t, std::shared_ptr<Node>>;

  /// The running transactions that have read all of a table, and those that have read some of it.
  struct TableReaders {
    SerialSet whole;
    SerialSet partial;
  };

  /// Tests the transactions whose commit, if any, is after `time`, until one passes.
  template <class Test>
  bool any_since(Stamp time, const Test& test) const PGWISP_REQUIRES(mutex_);
  /// The same for those of the numbered ones that are still in the graph.
  template <class Test>
  bool any_among(const std::vector<SerialBlock>& serials, const Test& test) PGWISP_REQUIRES(mutex_);
  static bool may_write(const Node& node) { return !node.declared_read_only && !node.doomed; }
  static bool is_dangerous(const Node& reader, const Node& pivot, Stamp writer_prepared_at);
  bool has_dangerous_reader(const Node& pivot, Stamp writer_prepared_at) PGWISP_REQUIRES(mutex_);
  void add_edge(Node& reader, Node& writer, const Node& current) PGWISP_REQUIRES(mutex_);
  void add_running_readers(Node& writer, const TableReaders& readers,
                           const std::function<bool(const ReadSet&)>& affects) PGWISP_REQUIRES(mutex_);
  void enter(const std::shared_ptr<Node>& node) PGWISP_REQUIRES(mutex_);
  void stop_reading(const Node& node) noexcept PGWISP_REQUIRES(mutex_);
  void forget(const Node& node) noexcept PGWISP_REQUIRES(mutex_);

  Database& database_;
  Latch<LatchRank::conflicts> mutex_;
  std::uint64_t last_serial_ PGWISP_GUARDED_BY(mutex_) = 0;
  /// By serial number.
  Nodes running_ PGWISP_GUARDED_BY(mutex_);
  /// By commit time, for as long as a running transaction overlaps them.
  Nodes committed_ PGWISP_GUARDED_BY(mutex_);
  /// These two find the nodes of both.
  boost::unordered_flat_map<std::uint64_t, Node*> by_serial_ PGWISP_GUARDED_BY(mutex_);
  boost::unordered_flat_map<ShortId, Node*> by_id_ PGWISP_GUARDED_BY(mutex_);
  boost::unordered_flat_map<StoreId, TableReaders> table_readers_ PGWISP_GUARDED_BY(mutex_);
  std::uint64_t steps_ PGWISP_GUARDED_BY(mutex_) = 0;
};

}  // namespace pgwisp::storage
