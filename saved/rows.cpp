#include <algorithm>
#include <atomic>
#include <list>
#include <thread>

#include "base/arena.h"
#include "catalog/large_objects.h"
#include "runtime/available_resources.h"
#include "runtime/task_memory.h"
#include "saved/contents.h"
#include "storage/database.h"
#include "storage/indexes/index_builder.h"
#include "storage/store_directory.h"
#include "storage/transaction.h"

namespace pgwisp::saved {
namespace {

using catalog::Relation;
using catalog::RelationKind;

constexpr std::uint64_t rows_for_each_thread = 20'000;
constexpr std::size_t most_threads = 8;

using Rows = std::vector<storage::StoredValues>;

/// Something that takes the blocks of one table in their order.
struct Turns {
  void await(std::size_t block) const {
    for (std::size_t now = next; now != block; now = next) next.wait(now);
  }
  void pass() {
    ++next;
    next.notify_all();
  }

  std::atomic<std::size_t> next{0};
};

/// Takes the keys of rows while they are still in the cache.
class IndexFeed : public Turns {
 public:
  IndexFeed(const PlainIndex& index, storage::Transaction& transaction) : index_(index), transaction_(transaction) {}

  void add(const Rows& rows, std::uint64_t total) {
    if (!builder_) {
      // At the start, other threads have work to do meanwhile.
      order_ = read_order(*index_.order);
      builder_.emplace(transaction_, *index_.store).expect_count(total);
    }
    const std::vector<storage::KeyColumn>& columns = index_.store->definition().columns;
    std::vector<Datum> key(columns.size());
    for (const storage::StoredValues& row : rows) {
      for (std::size_t part = 0; part < key.size(); ++part) key[part] = row.get()[columns[part].position];
      builder_->add(key, ++last_row_);
    }
    if (last_row_ < total) return;
    builder_->expect_order(order_);
    builder_->finish(false);
    builder_.reset();
    order_ = std::vector<std::uint32_t>();
  }

 private:
  const PlainIndex& index_;
  storage::Transaction& transaction_;
  std::optional<storage::IndexBuilder> builder_;
  std::vector<std::uint32_t> order_;
  storage::RowId last_row_ = storage::no_row;
};

struct Destination : Turns {
  storage::Table* store = nullptr;
  /// One for each column; null if that is dropped.
  std::vector<const ValueForm*> forms;
  std::uint64_t rows = 0;
  std::list<IndexFeed> indexes;
};

struct RowBlock {
  Destination* table;
  /// Within its table.
  std::size_t number;
  Frames::Frame frame;
  std::uint64_t rows;
};

void decode_rows(const RowBlock& block, Rows& rows) {
  const std::vector<const ValueForm*>& forms = block.table->forms;
  Input in(block.frame.checked());
  // A row with no values takes a byte all the same.
  if (std::ranges::count(forms, nullptr) == std::ssize(forms)) in.take(block.rows);
  std::vector<Datum> values(forms.size(), Datum::null());
  Arena arena;
  for (std::uint64_t row = 0; row < block.rows; ++row) {
    for (std::size_t column = 0; column < forms.size(); ++column) {
      if (forms[column] != nullptr) values[column] = forms[column]->read(in, arena);
    }
    rows.emplace_back(storage::StoredRow::make(values));
    arena.reset();
  }
  in.expect_end();
}

/// Any number of threads decode blocks at once, and take turns to add them to each index and to the table.
class BlockQueue {
 public:
  BlockQueue(std::span<const RowBlock> blocks, std::uint32_t creator) : blocks_(blocks), creator_(creator) {}

  void work() noexcept {
    Rows rows;
    for (std::size_t own = taken_++; own < blocks_.size(); own = taken_++) {
      const RowBlock& block = blocks_[own];
      Destination& table = *block.table;
      const auto in_turn = [&](Turns& turns, const auto& step) {
        turns.await(block.number);
        attempt(step);
        turns.pass();
      };
      attempt([&] { decode_rows(block, rows); });
      for (IndexFeed& index : table.indexes) in_turn(index, [&] { index.add(rows, table.rows); });
      in_turn(table, [&] { table.store->load(rows, creator_); });
      rows.clear();
    }
  }

  /// Once the threads have ended.
  void raise_error() const {
    if (error_ != nullptr) std::rethrow_exception(error_);
  }

 private:
  /// After an error, the turns are only passed on.
  template <class Step>
  void attempt(const Step& step) noexcept {
    try {
      if (!has_failed_) step();
    } catch (...) {
      if (!has_failed_.exchange(true)) error_ = std::current_exception();
    }
  }

  std::span<const RowBlock> blocks_;
  std::uint32_t creator_;
  std::atomic<std::size_t> taken_{0};
  std::atomic<bool> has_failed_{false};
  std::exception_ptr error_;
};

}  // namespace

void add_stores(const DatabaseImage& image, const Drafts& drafts, storage::Database& stores) {
  for (const TableImage& table : image.tables) {
    Relation& relation = drafts.relation(table.relation);
    expect(!relation.is_index() && relation.kind != RelationKind::sequence && relation.store == storage::no_store,
           "rows belong to no table");
    relation.store = stores.stores().add_table();
  }
  for (const SequenceImage& sequence : image.sequences) {
    Relation& relation = drafts.relation(sequence.relation);
    expect(relation.kind == RelationKind::sequence, "a counter belongs to no sequence");
    relation.store = stores.stores().add_sequence({sequence.last_value, sequence.is_called});
  }
  for (const catalog::ObjectPtr& object : drafts.all()) {
    const auto* relation = object->as<Relation>();
    if (relation != nullptr && (relation->kind == RelationKind::table || relation->kind == RelationKind::sequence))
      expect(relation->store != storage::no_store, "a relation has no contents");
  }
}

void load_rows(std::span<const TableImage> tables, const PlainIndexes& indexes, const Drafts& drafts, Frames& frames,
               ValueForms& values, storage::Transaction& transaction) {
  std::list<Destination> destinations;
  std::vector<RowBlock> blocks;
  std::uint64_t rows = 0;
  for (const TableImage& table : tables) {
    if (table.blocks.empty()) continue;
    const Relation& relation = drafts.relation(table.relation);
    Destination& destination = destinations.emplace_back();
    destination.store = &transaction.table(relation.store);
    for (const catalog::Column& column : relation.columns) {
      expect(column.dropped == (column.type.oid == oid::none), "a column has no type");
      destination.forms.push_back(column.dropped ? nullptr : &values.of(column.type.oid));
    }
    if (const auto own = indexes.find(table.relation); own != indexes.end()) {
      for (const PlainIndex& index : own->second) destination.indexes.emplace_back(index, transaction);
    }
    for (std::size_t number = 0; const TableImage::Block& block : table.blocks) {
      blocks.push_back({&destination, number++, frames.take(block.frame), block.rows});
      expect(block.rows > 0 && block.rows <= blocks.back().frame.size(), "a block lacks rows");
      destination.rows += block.rows;
    }
    rows += destination.rows;
  }
  if (blocks.empty()) return;
  BlockQueue queue(blocks, static_cast<std::uint32_t>(transaction.id()));
  {
    const std::size_t wanted = std::min<std::uint64_t>(rows / rows_for_each_thread, most_threads);
    std::vector<std::jthread> helpers(wanted > 1 ? std::min(wanted, available_cores()) - 1 : 0);
    const auto help = [&queue] {
      host_memory_on_this_thread();
      queue.work();
    };
    for (std::jthread& helper : helpers) helper = std::jthread(help);
    queue.work();
  }
  queue.raise_error();
}

void load_large_objects(std::span<const LargeObjectImage> images, storage::Transaction& transaction) {
  using catalog::LargeObjects;
  // A command does not see its own writes.
  const auto in_new_command = [&](const auto& change) {
    const storage::Snapshot snapshot(transaction, storage::Snapshot::Kind::latest);
    change(LargeObjects(snapshot));
  };
  for (const LargeObjectImage& image : images) {
    catalog::LargeObject object;
    object.oid = static_cast<Oid>(image.number);
    object.owner = image.owner;
    object.acl = image.acl;
    object.comment = image.comment;
    in_new_command([&](LargeObjects objects) { objects.put(object); });
    for (const LargeObjectImage::Piece& piece : image.pieces) {
      const std::string& bytes = piece.content.bytes;
      expect(piece.offset >= 0 && piece.offset <= LargeObjects::max_size - std::ssize(bytes),
             "a large object is too large");
      in_new_command([&](LargeObjects objects) {
        return bytes.empty() ? objects.resize(object.oid, piece.offset)
                             : objects.write(object.oid, piece.offset, bytes);
      });
    }
  }
}

}  // namespace pgwisp::saved
