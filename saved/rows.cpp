#include <algorithm>
#include <atomic>
#include <thread>

#include "base/arena.h"
#include "catalog/large_objects.h"
#include "runtime/available_resources.h"
#include "runtime/task_memory.h"
#include "saved/contents.h"
#include "storage/database.h"
#include "storage/store_directory.h"
#include "storage/transaction.h"

namespace pgwisp::saved {
namespace {

using catalog::Relation;
using catalog::RelationKind;

constexpr std::uint64_t rows_for_each_thread = 20'000;
constexpr std::size_t most_threads = 8;

struct Destination {
  storage::Table* store;
  /// One for each column; null if that is dropped.
  std::vector<const ValueForm*> forms;
};

struct RowBlock {
  const Destination* table;
  Frames::Frame frame;
  std::uint64_t rows;
};

void decode_rows(const RowBlock& block, std::vector<storage::StoredValues>& rows) {
  const std::vector<const ValueForm*>& forms = block.table->forms;
  Input in(block.frame.checked());
  expect(block.rows <= in.remaining(), "a block lacks rows");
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

/// Any number of threads decode blocks at once, and take turns to add them in their order.
class BlockQueue {
 public:
  BlockQueue(std::span<const RowBlock> blocks, std::uint32_t creator) : blocks_(blocks), creator_(creator) {}

  void work() noexcept {
    std::vector<storage::StoredValues> rows;
    for (std::size_t own = taken_++; own < blocks_.size(); own = taken_++) {
      std::exception_ptr error = attempt([&] { decode_rows(blocks_[own], rows); });
      for (std::size_t now = turn_; now != own; now = turn_) turn_.wait(now);
      if (error == nullptr) error = attempt([&] { blocks_[own].table->store->load(rows, creator_); });
      if (error != nullptr && error_ == nullptr) error_ = error;
      if (error != nullptr) taken_ = blocks_.size();
      ++turn_;
      turn_.notify_all();
      rows.clear();
    }
  }

  /// Once the threads have ended.
  void raise_error() const {
    if (error_ != nullptr) std::rethrow_exception(error_);
  }

 private:
  template <class Step>
  static std::exception_ptr attempt(const Step& step) noexcept {
    try {
      step();
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  }

  std::span<const RowBlock> blocks_;
  std::uint32_t creator_;
  std::atomic<std::size_t> taken_{0};
  std::atomic<std::size_t> turn_{0};
  /// It belongs to whoever has the turn.
  std::exception_ptr error_;
};

}  // namespace

void add_stores(const DatabaseImage& image, const Drafts& drafts, storage::Database& stores) {
  for (const TableImage& table : image.tables) {
    Relation& relation = drafts.relation(table.relation);
    expect(!relation.is_index() && relation.kind != RelationKind::sequence, "rows belong to no table");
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

void load_rows(std::span<const TableImage> tables, const Drafts& drafts, Frames& frames, ValueForms& values,
               storage::Transaction& transaction) {
  std::vector<Destination> destinations;
  destinations.reserve(tables.size());
  std::vector<RowBlock> blocks;
  std::uint64_t rows = 0;
  for (const TableImage& table : tables) {
    if (table.blocks.empty()) continue;
    const Relation& relation = drafts.relation(table.relation);
    Destination& destination = destinations.emplace_back(Destination{&transaction.table(relation.store)});
    for (const catalog::Column& column : relation.columns) {
      expect(column.dropped == (column.type.oid == oid::none), "a column has no type");
      destination.forms.push_back(column.dropped ? nullptr : &values.of(column.type.oid));
    }
    for (const TableImage::Block& block : table.blocks) {
      blocks.push_back({&destination, frames.take(block.frame), block.rows});
      rows += block.rows;
    }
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
