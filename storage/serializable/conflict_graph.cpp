#include "storage/serializable/conflict_graph.h"

#include <algorithm>

#include "base/sql_error.h"
#include "storage/rows/garbage_collector.h"
#include "storage/rows/unsettled.h"

namespace pgwisp::storage {
namespace {

SqlError dependency_failure() {
  return SqlError(SqlState::serialization_failure,
                  "could not serialize access due to read/write dependencies among transactions")
      .hint("The transaction might succeed if retried.");
}

}  // namespace

template <class Test>
bool ConflictGraph::any_since(Stamp time, const Test& test) const {
  const auto passes = [&](const Nodes::value_type& entry) { return test(entry.second); };
  return std::ranges::any_of(running_, passes) || std::any_of(committed_.upper_bound(time), committed_.end(), passes);
}

template <class Test>
bool ConflictGraph::any_among(const std::vector<SerialBlock>& serials, const Test& test) {
  return any_serial(serials, [&](std::uint64_t serial) {
    mutex_.assert_held();
    ++steps_;
    const auto found = by_serial_.find(serial);
    return found != by_serial_.end() && test(*found->second);
  });
}

std::shared_ptr<ConflictGraph::Node> ConflictGraph::join(Transaction& transaction, Reader& reader, bool read_only,
                                                         bool deferrable) {
  auto node = std::make_shared<Node>();
  node->id = read_only ? 0 : transaction.id() & short_id_mask;
  node->declared_read_only = read_only;
  Hold lock(mutex_);
  while (true) {
    database_.garbage().remove_reader(reader);
    database_.garbage().add_reader(reader);
    if (!read_only) break;
    if (!deferrable && any_since(reader.time, [](const auto& other) { return may_write(*other); })) break;
    std::vector<std::shared_ptr<Node>> overlapping;
    any_since(reader.time, [&](const std::shared_ptr<Node>& other) {
      if (may_write(*other)) overlapping.push_back(other);
      return false;
    });
    // The snapshot is safe unless one of them commits after missing a write that the snapshot includes.
    const bool unsafe = std::ranges::any_of(overlapping, [&](const std::shared_ptr<Node>& writer) {
      mutex_.assert_held();
      for (Settlement settlement; running_.contains(writer->serial);) {
        settlement.await(pending_stamp(writer->id, 0), transaction, lock);
      }
      return writer->commit_time != never && writer->has_written && writer->first_writer_prepared_at <= reader.time;
    });
    if (!unsafe) return nullptr;
  }
  node->snapshot_time = reader.time;
  enter(node);
  return node;
}

std::shared_ptr<ConflictGraph::Node> ConflictGraph::join_at(Transaction& transaction, Stamp snapshot_time,
                                                            bool read_only) {
  auto node = std::make_shared<Node>();
  node->id = read_only ? 0 : transaction.id() & short_id_mask;
  node->declared_read_only = read_only;
  node->snapshot_time = snapshot_time;
  const Hold lock(mutex_);
  enter(node);
  return node;
}

void ConflictGraph::enter(const std::shared_ptr<Node>& node) {
  node->serial = ++last_serial_;
  try {
    by_serial_.emplace(node->serial, node.get());
    if (node->id != 0) by_id_[node->id] = node.get();
    running_.emplace(node->serial, node);
  } catch (...) {
    forget(*node);
    throw;
  }
}

bool ConflictGraph::is_dangerous(const Node& reader, const Node& pivot, Stamp writer_prepared_at) {
  return writer_prepared_at != never && !reader.doomed && writer_prepared_at <= pivot.commit_time &&
         writer_prepared_at <= (reader.is_read_only() ? reader.snapshot_time : reader.commit_time);
}

bool ConflictGraph::has_dangerous_reader(const Node& pivot, Stamp writer_prepared_at) {
  return writer_prepared_at != never && any_among(pivot.readers.blocks(), [&](const Node& reader) {
           return is_dangerous(reader, pivot, writer_prepared_at);
         });
}

void ConflictGraph::add_edge(Node& reader, Node& writer, const Node& current) {
  if (&reader == &writer || reader.doomed || writer.doomed || writer.readers.contains(reader.serial)) return;
  if (is_dangerous(reader, writer, writer.first_writer_prepared_at) ||
      has_dangerous_reader(reader, writer.prepared_at)) {
    if (&writer == &current || writer.is_prepared()) throw dependency_failure();
    writer.doomed = true;
    return;
  }
  writer.readers.append(SerialBlock::of(reader.serial));
  reader.first_writer_prepared_at = std::min(reader.first_writer_prepared_at, writer.prepared_at);
}

void ConflictGraph::record_read(Node& reader, StoreId table, const std::function<void(ReadSet&)>& add) {
  const Hold lock(mutex_);
  add(reader.reads);
  TableReaders& readers = table_readers_[table];
  const bool is_whole = reader.reads.has_row(table, no_row);
  (is_whole ? readers.whole : readers.partial).insert(SerialBlock::of(reader.serial));
  if (is_whole) readers.partial.erase(SerialBlock::of(reader.serial));
}

void ConflictGraph::record_missed_writes(Node& reader, std::span<const Stamp> stamps) {
  const Hold lock(mutex_);
  if (reader.doomed) throw dependency_failure();
  steps_ += stamps.size();
  for (const Stamp stamp : stamps) {
    if (is_pending(stamp)) {
      const auto writer = by_id_.find(writer_of(stamp));
      if (writer == by_id_.end() || writer->second->commit_time <= reader.snapshot_time) continue;
      add_edge(reader, *writer->second, reader);
    } else if (const auto writer = committed_.find(stamp); writer != committed_.end()) {
      add_edge(reader, *writer->second, reader);
    }
  }
}

void ConflictGraph::record_write(Node& writer, StoreId table, const std::function<bool(const ReadSet&)>& affects) {
  const Hold lock(mutex_);
  if (writer.doomed) throw dependency_failure();
  writer.has_written = true;
  if (const auto readers = table_readers_.find(table); readers != table_readers_.end()) {
    add_running_readers(writer, readers->second, affects);
  }
  for (auto later = committed_.upper_bound(writer.snapshot_time); later != committed_.end(); ++later, ++steps_) {
    if (affects(later->second->reads)) add_edge(*later->second, writer, writer);
  }
}

void ConflictGraph::add_running_readers(Node& writer, const TableReaders& readers,
                                        const std::function<bool(const ReadSet&)>& affects) {
  const auto add_if_affected = [&](Node& reader) {
    mutex_.assert_held();
    if (&reader != &writer && affects(reader.reads)) add_edge(reader, writer, writer);
    return false;
  };
  if (writer.is_prepared() || writer.first_writer_prepared_at != never) {
    any_among(readers.whole.blocks(), add_if_affected);
  } else {
    // No edge to this writer can be dangerous yet, so the readers need no look.
    const SerialBlock own = SerialBlock::of(writer.serial);
    for (SerialBlock block : readers.whole.blocks()) {
      ++steps_;
      if (block.first == own.first) block.bits &= ~own.bits;
      writer.readers.append(block);
    }
  }
  any_among(readers.partial.blocks(), add_if_affected);
}

void ConflictGraph::prepare(Node& node) {
  const Hold lock(mutex_);
  if (node.doomed) throw dependency_failure();
  const Stamp time = database_.now() + 1;
  // The pivot fails rather than the first to commit, so that its retry cannot meet the same conflict.
  const bool cannot_fail_pivot = any_among(node.readers.blocks(), [&](Node& pivot) {
    mutex_.assert_held();
    if (pivot.doomed) return false;
    const bool is_mutual = pivot.readers.contains(node.serial) && is_dangerous(node, pivot, time);
    if (!is_mutual && !has_dangerous_reader(pivot, time)) return false;
    pivot.doomed = !pivot.is_prepared();
    return pivot.is_prepared();
  });
  if (cannot_fail_pivot) throw dependency_failure();
  node.prepared_at = time;
  any_among(node.readers.blocks(), [&](Node& reader) {
    reader.first_writer_prepared_at = std::min(reader.first_writer_prepared_at, time);
    return false;
  });
}

void ConflictGraph::commit(Node& node, Stamp time) noexcept {
  const Hold lock(mutex_);
  stop_reading(node);
  auto entry = running_.extract(node.serial);
  entry.key() = node.commit_time = time;
  committed_.insert(std::move(entry));
}

void ConflictGraph::stop_reading(const Node& node) noexcept {
  node.reads.each_table([&](StoreId table) {
    mutex_.assert_held();
    const auto readers = table_readers_.find(table);
    if (readers == table_readers_.end()) return;
    auto& [whole, partial] = readers->second;
    whole.erase(SerialBlock::of(node.serial));
    partial.erase(SerialBlock::of(node.serial));
    if (whole.blocks().empty() && partial.blocks().empty()) table_readers_.erase(readers);
  });
}

void ConflictGraph::forget(const Node& node) noexcept {
  by_serial_.erase(node.serial);
  if (const auto found = by_id_.find(node.id); found != by_id_.end() && found->second == &node) by_id_.erase(found);
}

void ConflictGraph::leave(Node& node) noexcept {
  const Hold lock(mutex_);
  if (node.commit_time == never) {
    stop_reading(node);
    forget(node);
    running_.erase(node.serial);
  }
  const Stamp earliest = running_.empty() ? database_.now() : running_.begin()->second->snapshot_time;
  while (!committed_.empty() && committed_.begin()->first <= earliest) {
    forget(*committed_.begin()->second);
    committed_.erase(committed_.begin());
  }
}

std::uint64_t ConflictGraph::steps() {
  const Hold lock(mutex_);
  return steps_;
}

}  // namespace pgwisp::storage
