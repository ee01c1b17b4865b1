#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "base/latch.h"
#include "storage/serializable/read_set.h"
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
  /// The earliest `prepared_at` of `writers`, which is remembered after they have left the graph.
  Stamp first_writer_prepared_at = never;
  bool declared_read_only = false;
  bool has_written = false;
  /// It must fail at its next read, write or commit.
  bool doomed = false;
  /// Concurrent transactions that did not see what this one wrote, and those whose writes it did not see.
  std::vector<SerializableTransaction*> readers;
  std::vector<SerializableTransaction*> writers;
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
  void prepare(Node& node);
  void commit(Node& node, Stamp time) noexcept;
  void leave(Node& node) noexcept;

  void record_read(Node& reader, const std::function<void(ReadSet&)>& add);
  /// The reader has met these stamps, which its snapshot does not include.
  void record_missed_writes(Node& reader, std::span<const Stamp> stamps);
  void record_write(Node& writer, const std::function<bool(const ReadSet&)>& affects);

 private:
  using Nodes = std::map<std::uint64_t, std::shared_ptr<Node>>;

  /// Calls `visit` with each transaction whose commit, if any, is after `time`.
  template <class Visit>
  void each_since(Stamp time, const Visit& visit) const;
  std::vector<std::shared_ptr<Node>> writers_since(Stamp time) const;
  static bool is_dangerous(const Node& reader, const Node& pivot, Stamp writer_prepared_at);
  static void add_edge(Node& reader, Node& writer, const Node& current);
  static void unlink(Node& node) noexcept;

  Database& database_;
  Latch<LatchRank::conflicts> mutex_;
  std::uint64_t last_serial_ = 0;
  /// By serial number.
  Nodes running_;
  /// By commit time, for as long as a running transaction overlaps them.
  Nodes committed_;
};

}  // namespace pgwisp::storage
