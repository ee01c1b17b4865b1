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

template <class Visit>
void ConflictGraph::each_since(Stamp time, const Visit& visit) const {
  for (const auto& [serial, node] : running_) visit(node);
  for (auto later = committed_.upper_bound(time); later != committed_.end(); ++later) visit(later->second);
}

std::vector<std::shared_ptr<ConflictGraph::Node>> ConflictGraph::writers_since(Stamp time) const {
  std::vector<std::shared_ptr<Node>> writers;
  each_since(time, [&](const std::shared_ptr<Node>& node) {
    if (!node->declared_read_only && !node->doomed) writers.push_back(node);
  });
  return writers;
}

std::shared_ptr<ConflictGraph::Node> ConflictGraph::join(Transaction& transaction, Reader& reader, bool read_only,
                                                         bool deferrable) {
  auto node = std::make_shared<Node>();
  node->id = read_only ? 0 : transaction.id() & short_id_mask;
  node->declared_read_only = read_only;
  std::unique_lock lock(mutex_);
  while (true) {
    database_.garbage().remove_reader(reader);
    database_.garbage().add_reader(reader);
    if (!read_only) break;
    const auto overlapping = writers_since(reader.time);
    if (!deferrable && !overlapping.empty()) break;
    // The snapshot is safe unless one of them commits after missing a write that the snapshot includes.
    const bool unsafe = std::ranges::any_of(overlapping, [&](const std::shared_ptr<Node>& writer) {
      for (Settlement settlement; running_.contains(writer->serial);) {
        settlement.await(pending_stamp(writer->id, 0), transaction, lock);
      }
      return writer->commit_time != never && writer->has_written && writer->first_writer_prepared_at <= reader.time;
    });
    if (!unsafe) return nullptr;
  }
  node->snapshot_time = reader.time;
  node->serial = ++last_serial_;
  running_.emplace(node->serial, node);
  return node;
}

bool ConflictGraph::is_dangerous(const Node& reader, const Node& pivot, Stamp writer_prepared_at) {
  return writer_prepared_at != never && !reader.doomed && writer_prepared_at <= pivot.commit_time &&
         writer_prepared_at <= (reader.is_read_only() ? reader.snapshot_time : reader.commit_time);
}

void ConflictGraph::add_edge(Node& reader, Node& writer, const Node& current) {
  if (&reader == &writer || reader.doomed || writer.doomed || std::ranges::count(reader.writers, &writer) > 0) return;
  const bool dangerous = is_dangerous(reader, writer, writer.first_writer_prepared_at) ||
                         std::ranges::any_of(reader.readers, [&](const Node* earlier) {
                           return is_dangerous(*earlier, reader, writer.prepared_at);
                         });
  if (dangerous) {
    if (&writer == &current || writer.is_prepared()) throw dependency_failure();
    writer.doomed = true;
    return;
  }
  writer.readers.push_back(&reader);
  try {
    reader.writers.push_back(&writer);
  } catch (...) {
    writer.readers.pop_back();
    throw;
  }
  reader.first_writer_prepared_at = std::min(reader.first_writer_prepared_at, writer.prepared_at);
}

void ConflictGraph::record_read(Node& reader, const std::function<void(ReadSet&)>& add) {
  const std::lock_guard lock(mutex_);
  add(reader.reads);
}

void ConflictGraph::record_missed_writes(Node& reader, std::span<const Stamp> stamps) {
  const std::lock_guard lock(mutex_);
  if (reader.doomed) throw dependency_failure();
  for (const Stamp stamp : stamps) {
    if (is_pending(stamp)) {
      each_since(reader.snapshot_time, [&](const std::shared_ptr<Node>& node) {
        if (node->id == writer_of(stamp)) add_edge(reader, *node, reader);
      });
    } else if (const auto writer = committed_.find(stamp); writer != committed_.end()) {
      add_edge(reader, *writer->second, reader);
    }
  }
}

void ConflictGraph::record_write(Node& writer, const std::function<bool(const ReadSet&)>& affects) {
  const std::lock_guard lock(mutex_);
  if (writer.doomed) throw dependency_failure();
  writer.has_written = true;
  each_since(writer.snapshot_time, [&](const std::shared_ptr<Node>& node) {
    if (node.get() != &writer && affects(node->reads)) add_edge(*node, writer, writer);
  });
}

void ConflictGraph::prepare(Node& node) {
  const std::lock_guard lock(mutex_);
  if (node.doomed) throw dependency_failure();
  const Stamp time = database_.now() + 1;
  // The pivot fails rather than the first to commit, so that its retry cannot meet the same conflict.
  for (Node* pivot : node.readers) {
    const auto completes = [&](const Node* reader) { return is_dangerous(*reader, *pivot, time); };
    if (pivot->doomed || std::ranges::none_of(pivot->readers, completes)) continue;
    if (pivot->is_prepared()) throw dependency_failure();
    pivot->doomed = true;
  }
  node.prepared_at = time;
  for (Node* reader : node.readers) reader->first_writer_prepared_at = std::min(reader->first_writer_prepared_at, time);
}

void ConflictGraph::commit(Node& node, Stamp time) noexcept {
  const std::lock_guard lock(mutex_);
  auto entry = running_.extract(node.serial);
  entry.key() = node.commit_time = time;
  committed_.insert(std::move(entry));
}

void ConflictGraph::unlink(Node& node) noexcept {
  for (Node* reader : node.readers) std::erase(reader->writers, &node);
  for (Node* writer : node.writers) std::erase(writer->readers, &node);
}

void ConflictGraph::leave(Node& node) noexcept {
  const std::lock_guard lock(mutex_);
  if (running_.erase(node.serial) > 0) unlink(node);
  const Stamp earliest = running_.empty() ? database_.now() : running_.begin()->second->snapshot_time;
  while (!committed_.empty() && committed_.begin()->first <= earliest) {
    unlink(*committed_.begin()->second);
    committed_.erase(committed_.begin());
  }
}

}  // namespace pgwisp::storage
