#include <deque>
#include <random>

#include "base/memory_budget.h"
#include "base/memory_ledger.h"
#include "storage/indexes/index_builder.h"
#include "test_store.h"

namespace pgwisp::storage {
namespace {

using MvccTest = StoreTest;

void write_randomly(Client& writer, Contents& model, std::mt19937_64& random) {
  const auto key = static_cast<std::int64_t>(random() % 300);
  const auto value = static_cast<std::int64_t>(random() % 100);
  switch (random() % 4) {
    case 0: ASSERT_EQ(writer.remove(key), model.erase(key) == 1); break;
    case 1: ASSERT_EQ(writer.insert(key, value), model.emplace(key, value).second); break;
    default:
      ASSERT_EQ(writer.add(key, value), model.contains(key));
      if (model.contains(key)) model[key] += value;
  }
}

TEST_F(MvccTest, EverySnapshotKeepsSeeingItsOwnState) {
  struct Watcher {
    Watcher(LockManager& locks, Database& database, Schema schema) : client(locks, database, schema) {}
    Client client;
    Contents expected;
  };
  std::mt19937_64 random(1);
  std::deque<Watcher> watchers;
  Client writer = client(1);
  Contents committed;
  for (int round = 0; round < 200; ++round) {
    writer.begin();
    Contents own = committed;
    std::vector<std::pair<Savepoint, Contents>> savepoints;
    for (int step = 0; step < 40; ++step) {
      if (random() % 8 == 0) savepoints.emplace_back(writer.transaction.savepoint(), own);
      if (random() % 20 == 0 && !savepoints.empty()) {
        savepoints.resize(1 + random() % savepoints.size());
        writer.transaction.rollback_to(savepoints.back().first);
        own = savepoints.back().second;
      }
      write_randomly(writer, own, random);
    }
    ASSERT_EQ(writer.read(), own);
    if (random() % 3 == 0) {
      Watcher& watcher = watchers.emplace_back(locks, database, schema);
      watcher.client.begin(Isolation::repeatable_read);
      watcher.expected = watcher.client.read();
      ASSERT_EQ(watcher.expected, committed);
    }
    if (random() % 4 == 0) {
      writer.transaction.rollback();
    } else {
      writer.commit();
      committed = own;
    }
    for (; watchers.size() > random() % 6; watchers.pop_front()) {
      ASSERT_EQ(watchers.front().client.read(), watchers.front().expected);
    }
    ASSERT_EQ(writer.table().estimated_rows(), committed.size());
  }
}

TEST_F(MvccTest, ACommandSeesNeitherItsOwnWritesNorLaterOnes) {
  fill(2, 5);
  Client writer = client(1);
  writer.begin();
  const Snapshot first(writer.transaction);
  const RowId zero = writer.find(first, 0).id;
  const RowId one = writer.find(first, 1).id;
  EXPECT_EQ(writer.table().remove(first, zero).outcome, Outcome::done);
  writer.add(1, 1);
  EXPECT_EQ(writer.read(first), (Contents{{0, 5}, {1, 5}}));
  EXPECT_EQ(writer.read(), (Contents{{1, 6}}));
  EXPECT_EQ(writer.table().remove(first, zero).outcome, Outcome::changed_by_this_command);
  EXPECT_EQ(writer.table().remove(first, one).outcome, Outcome::changed_by_later_command);
}

TEST_F(MvccTest, MemoryStaysFlatUnderUpdates) {
  fill(1000, 0);
  std::mt19937_64 random(2);
  Client writer = client(1);
  const auto memory_after = [&](int updates) {
    for (int step = 0; step < updates; ++step) {
      writer.begin();
      writer.add(static_cast<std::int64_t>(random() % 1000), 1);
      writer.commit();
    }
    return charged_memory();
  };
  const std::size_t settled = memory_after(10'000);
  EXPECT_LT(memory_after(30'000), settled + settled / 8);
}

TEST_F(MvccTest, RowsThatOutliveTheirNeighboursMoveButNotUnderAReader) {
  constexpr std::int64_t rows = 400;
  constexpr std::int64_t survivor = 100;
  fill(rows, 7);
  Client writer = client(1);
  Client reader = client(2);
  Client laggard = client(3);
  laggard.begin(Isolation::repeatable_read);
  laggard.get(0);
  writer.begin();
  for (std::int64_t key = 0; key < rows; ++key) EXPECT_TRUE(key % 10 == 0 || writer.remove(key));
  writer.commit();

  reader.begin();
  std::int64_t with_old_copies = 0;
  {
    const Snapshot snapshot(reader.transaction);
    const Row before = reader.find(snapshot, survivor);
    const std::uint32_t creator = reader.table().history(before.id).xmin;
    laggard.commit();
    const Row after = reader.find(snapshot, survivor);
    EXPECT_EQ(after.id, before.id);
    EXPECT_NE(after.values, before.values);
    EXPECT_EQ(reader.table().history(after.id).xmin, creator);
    EXPECT_EQ(before.values[0].integer(), survivor);
    with_old_copies = memory::in_use();
  }
  reader.commit();
  EXPECT_LT(memory::in_use(), with_old_copies);
  reader.begin();
  EXPECT_EQ(reader.read().size(), rows / 10);
}

TEST_F(MvccTest, ANewIndexServesOlderSnapshotsAndIgnoresDeadDuplicates) {
  fill(3, 7);
  Client reader = client(1);
  reader.begin();
  const Snapshot old(reader.transaction);
  Client writer = client(2);
  const auto build = [&] {
    Index& index =
        database.index(writer.transaction.create_index(schema.table, {{{.ops = &exact_ops, .position = 1}}}));
    IndexBuilder builder(writer.transaction, index);
    RowBuffer<1> found;
    while (builder.next(found.batch()) > 0) builder.add(found[0].span().subspan(1), found[0].id);
    return builder.finish(true) ? nullptr : &index;
  };
  writer.begin();
  writer.add(1, 1);
  EXPECT_EQ(build(), nullptr);
  writer.transaction.rollback();
  writer.begin();
  writer.add(1, 1);
  writer.remove(2);
  writer.commit();
  writer.begin();
  Index* index = build();
  ASSERT_NE(index, nullptr);

  const Datum seven = Datum::of_integer(7);
  RangeScan scan(index->ordered(), old);
  scan.seek({&seven, 1});
  RowBuffer<8> found;
  EXPECT_EQ(scan.next(found.batch()), 3);
}

TEST_F(MvccTest, RunningOutOfMemoryLeavesTheTableAsItWas) {
  fill(100, 1);
  Client writer = client(1);
  writer.begin();
  const Contents before = writer.read();
  set_memory_limit(charged_memory() + (1 << 20));
  EXPECT_EQ(state_of([&] {
              for (std::int64_t key = 100;; ++key) writer.insert(key, key), writer.add(key % 100, 1);
            }),
            SqlState::out_of_memory);
  writer.transaction.rollback();
  set_memory_limit(INT64_MAX);
  writer.begin();
  EXPECT_EQ(writer.read(), before);
}

using CloneTest = StoreTest;

std::unique_ptr<Database> clone_of(LockManager& locks, Database& source, Oid oid) {
  Transaction by(locks, source, 99);
  by.begin();
  return source.clone(by, oid, std::chrono::steady_clock::now() + std::chrono::milliseconds(30));
}

TEST_F(CloneTest, NoChangeLeaksBetweenForksOfForks) {
  struct Fork {
    std::unique_ptr<Database> database;
    Contents model;
  };
  const std::size_t memory = charged_memory();
  std::mt19937_64 random(3);
  std::vector<Fork> forks;
  forks.push_back({clone_of(locks, database, 2), {}});
  for (Oid round = 0; round < 300; ++round) {
    Fork& fork = forks[random() % forks.size()];
    {
      Client writer(locks, *fork.database, schema);
      writer.begin();
      ASSERT_EQ(writer.read(), fork.model);
      Contents own = fork.model;
      for (auto steps = random() % 60; steps > 0; --steps) write_randomly(writer, own, random);
      if (random() % 5 != 0) writer.commit(), fork.model = own;
    }
    if (random() % 3 == 0) forks.push_back({clone_of(locks, *fork.database, 3 + round), fork.model});
    if (forks.size() > 6) forks.erase(forks.begin() + static_cast<std::ptrdiff_t>(random() % forks.size()));
  }
  forks.clear();
  EXPECT_EQ(charged_memory(), memory);
}

TEST_F(CloneTest, AWriteCopiesOnlyItsOwnPath) {
  fill(20'000, 1);
  const std::size_t memory = charged_memory();
  const auto fork = clone_of(locks, database, 2);
  EXPECT_EQ(charged_memory(), memory);
  Client writer(locks, *fork, schema);
  writer.begin();
  writer.add(10'000, 1);
  writer.commit();
  EXPECT_LT(charged_memory(), memory + (32 << 10));
}

TEST_F(CloneTest, AnOpenTransactionHoldsItUpButAnIdleSessionDoesNot) {
  Client other = client(1);
  other.begin();
  EXPECT_EQ(clone_of(locks, database, 2), nullptr);
  other.commit();
  EXPECT_NE(clone_of(locks, database, 2), nullptr);
}

}  // namespace
}  // namespace pgwisp::storage
