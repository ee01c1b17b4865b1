#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <thread>

#include "base/sql_error.h"
#include "storage/database.h"
#include "storage/indexes/ordered_index.h"
#include "storage/indexes/range_scan.h"
#include "storage/locks/lock_manager.h"
#include "storage/table.h"
#include "storage/table_scan.h"
#include "storage/transaction.h"

namespace pgwisp::storage {

inline int compare_integers(Datum left, Datum right, const Collation*) {
  return static_cast<int>(left.integer() > right.integer()) - static_cast<int>(left.integer() < right.integer());
}
/// Integers as the real ones are, and integers whose prefix leaves ties for `compare` to settle.
inline constexpr TypeOps exact_ops{
    .compare = compare_integers,
    .order_prefix = [](Datum value, const Collation*) { return value.integer() ^ std::uint64_t{1} << 63; },
    .prefix_decides = true};
inline constexpr TypeOps coarse_ops{.compare = compare_integers, .order_prefix = [](Datum value, const Collation*) {
                                      return (value.integer() ^ std::uint64_t{1} << 63) / 16;
                                    }};

using Contents = std::map<std::int64_t, std::int64_t>;

/// A table of keys and values, with a unique index on the key and a computed one on the value.
struct Schema {
  StoreId table = no_store;
  StoreId by_key = no_store;
  StoreId by_value = no_store;
};

/// A session that does to such a table what statements would.
class Client {
 public:
  Client(LockManager& locks, Database& database, Schema schema, std::int32_t process_id = 1)
      : transaction(locks, database, process_id), database_(database), schema_(schema) {}

  static Schema create_schema(LockManager& locks, Database& database) {
    Transaction transaction(locks, database, 0);
    transaction.begin();
    Schema schema{transaction.create_table()};
    schema.by_key = transaction.create_index(schema.table, {{{.ops = &exact_ops, .position = 0}}});
    schema.by_value = transaction.create_index(schema.table, {{{.ops = &coarse_ops}}});
    transaction.commit();
    return schema;
  }

  void begin(Isolation isolation = Isolation::read_committed) {
    transaction.begin();
    transaction.set_isolation(isolation);
  }
  void commit() {
    transaction.prepare_commit();
    transaction.commit();
  }
  Table& table() const { return database_.table(schema_.table); }

  Row find(const Snapshot& snapshot, std::int64_t key) const {
    const Datum value = Datum::of_integer(key);
    RangeScan scan(database_.index(schema_.by_key).ordered(), snapshot);
    scan.seek({&value, 1});
    RowBuffer<2> found;
    return scan.next(found.batch()) > 0 ? found[0] : Row{};
  }

  std::int64_t get(std::int64_t key) {
    const Snapshot snapshot(transaction);
    return find(snapshot, key).values[1].integer();
  }

  /// False, with nothing done, if the key is taken.
  bool insert(std::int64_t key, std::int64_t value) {
    const Snapshot snapshot(transaction);
    const Savepoint start = transaction.savepoint();
    const Datum values[] = {Datum::of_integer(key), Datum::of_integer(value)};
    const bool unique = enter(snapshot, table().insert(snapshot, values), UniqueCheck::immediate);
    if (!unique) transaction.rollback_to(start);
    return unique;
  }

  /// False if there is no such row.
  bool add(std::int64_t key, std::int64_t amount) {
    const Snapshot snapshot(transaction);
    for (Row row = find(snapshot, key); row;) {
      const Datum values[] = {row.values[0], Datum::of_integer(row.values[1].integer() + amount)};
      const WriteResult result = table().update(snapshot, row.id, values, false);
      if (result.outcome == Outcome::done) return enter(snapshot, result.row, UniqueCheck::none);
      row = result.row;
    }
    return false;
  }

  bool remove(std::int64_t key) {
    const Snapshot snapshot(transaction);
    const Row row = find(snapshot, key);
    return row && table().remove(snapshot, row.id).outcome == Outcome::done;
  }

  Outcome lock(std::int64_t key, RowLockMode mode, bool wait) {
    const Snapshot snapshot(transaction);
    return table().lock(snapshot, find(snapshot, key).id, mode, wait).outcome;
  }

  /// Expects the table and both indexes to agree.
  Contents read(const Snapshot& snapshot) const {
    TableScan scan(table(), snapshot);
    Contents contents = drain(scan);
    for (const auto& [index, direction] :
         {std::pair{schema_.by_key, Direction::forward}, std::pair{schema_.by_value, Direction::backward}}) {
      RangeScan ordered(database_.index(index).ordered(), snapshot);
      ordered.seek({}, {}, direction);
      EXPECT_EQ(drain(ordered), contents);
    }
    return contents;
  }
  Contents read() { return read(Snapshot(transaction)); }

  Transaction transaction;

 private:
  bool enter(const Snapshot& snapshot, Row row, UniqueCheck check) {
    database_.index(schema_.by_value).insert(snapshot, row.span().subspan(1), row.id);
    return database_.index(schema_.by_key).ordered().insert_checked(snapshot, row.span().first(1), row.id, check) ==
           no_row;
  }

  template <class Scan>
  static Contents drain(Scan& scan) {
    Contents contents;
    RowBuffer<37> found;
    while (const std::size_t count = scan.next(found.batch())) {
      for (const Datum* row : std::span(found.rows, count)) {
        EXPECT_TRUE(contents.emplace(row[0].integer(), row[1].integer()).second);
      }
    }
    return contents;
  }

  Database& database_;
  Schema schema_;
};

class StoreTest : public testing::Test {
 protected:
  Client client(std::int32_t process_id) { return {locks, database, schema, process_id}; }

  /// Commits the keys from 0 up to `count`, each with this value.
  void fill(std::int64_t count, std::int64_t value) {
    Client loader = client(0);
    loader.begin();
    for (std::int64_t key = 0; key < count; ++key) loader.insert(key, value);
    loader.commit();
  }

  void await_blocked(std::int32_t process_id) const {
    while (locks.blocking_processes(process_id).empty()) std::this_thread::yield();
  }

  LockManager locks;
  Database database{1};
  Schema schema = Client::create_schema(locks, database);
};

template <class Action>
SqlState state_of(const Action& action) {
  try {
    action();
  } catch (const SqlError& error) {
    return error.state();
  }
  return SqlState::successful_completion;
}

}  // namespace pgwisp::storage
