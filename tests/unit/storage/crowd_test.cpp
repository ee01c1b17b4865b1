// How the work of locking and of SERIALIZABLE grows with the number of sessions, counted in steps.

#include <deque>
#include <future>

#include "base/memory_ledger.h"
#include "storage/serializable/conflict_graph.h"
#include "test_store.h"

namespace pgwisp::storage {
namespace {

using namespace std::chrono_literals;

class CrowdTest : public StoreTest {
 protected:
  static constexpr int crowd = 300;

  CrowdTest() {
    for (int number = 0; number < crowd; ++number) clients.emplace_back(locks, database, schema, 100 + number);
  }

  /// Runs the action for each client on a thread, and returns once all are waiting.
  template <class Action>
  void block_all(std::chrono::milliseconds deadlock_timeout, Action action) {
    for (Client& each : clients) {
      each.transaction.locks().deadlock_timeout = deadlock_timeout;
      outcomes.push_back(std::async(std::launch::async, [&each, action] {
        each.begin();
        const SqlState state = state_of([&] { action(each); });
        each.commit();
        memory::settle();  // or later tests would find the count too low
        return state;
      }));
    }
    await_waiters(crowd);
  }

  void await_waiters(int count) const {
    while (std::ranges::count(locks.list(), false, &LockListing::granted) < count) std::this_thread::sleep_for(1ms);
  }

  void expect_all_to_succeed() {
    for (auto& outcome : outcomes) EXPECT_EQ(outcome.get(), SqlState::successful_completion);
  }

  const LockTag busy = LockTag::relation(1, 100);
  const LockTag other = LockTag::relation(1, 200);
  std::deque<Client> clients;
  std::vector<std::future<SqlState>> outcomes;
};

TEST_F(CrowdTest, WaitersForOneRowTakeAFewStepsEach) {
  fill(1, 0);
  Client holder = client(1);
  holder.begin();
  holder.add(0, 1);
  block_all(0ms, [](Client& waiter) { waiter.add(0, 1); });
  holder.commit();
  expect_all_to_succeed();
  EXPECT_LT(locks.steps(), 20 * crowd);
  holder.begin();
  EXPECT_EQ(holder.get(0), crowd + 1);
}

TEST_F(CrowdTest, WaitersForOneTableTakeAFewStepsEach) {
  LockOwner holder(locks, 1);
  holder.acquire(busy, LockMode::access_share);
  block_all(0ms, [this](Client& waiter) { waiter.transaction.locks().acquire(busy, LockMode::access_exclusive); });
  holder.release_to(0);
  expect_all_to_succeed();
  EXPECT_LT(locks.steps(), 20 * crowd);
}

TEST_F(CrowdTest, ACycleThroughALongQueueIsUndoneInLinearSteps) {
  LockOwner holder(locks, 1);
  LockOwner last(locks, 2);
  holder.deadlock_timeout = 1h;
  last.deadlock_timeout = 0ms;
  holder.acquire(busy, LockMode::access_share);
  last.acquire(other, LockMode::exclusive);
  block_all(1h, [this](Client& waiter) { waiter.transaction.locks().acquire(busy, LockMode::access_exclusive); });
  auto behind_last = std::async(std::launch::async, [&] { holder.acquire(other, LockMode::share); });
  await_waiters(crowd + 1);
  EXPECT_TRUE(last.acquire(busy, LockMode::access_share));
  last.release_to(0);
  behind_last.get();
  holder.release_to(0);
  expect_all_to_succeed();
  EXPECT_LT(locks.steps(), 30 * crowd);
}

TEST_F(CrowdTest, AFullSearchOfALongQueueIsLinear) {
  LockOwner holder(locks, 1);
  LockOwner upgrader(locks, 2);
  LockOwner last(locks, 3);
  upgrader.deadlock_timeout = 1h;
  last.deadlock_timeout = 0ms;
  last.lock_timeout = 50ms;
  holder.acquire(busy, LockMode::share);
  upgrader.acquire(busy, LockMode::share);
  // A holder in the queue looks like a cycle, until the whole queue has been searched.
  auto upgrade = std::async(std::launch::async, [&] { upgrader.acquire(busy, LockMode::exclusive); });
  await_waiters(1);
  block_all(1h, [this](Client& waiter) { waiter.transaction.locks().acquire(busy, LockMode::exclusive); });
  await_waiters(crowd + 1);
  EXPECT_EQ(state_of([&] { last.acquire(busy, LockMode::exclusive); }), SqlState::lock_not_available);
  holder.release_to(0);
  upgrade.get();
  upgrader.release_to(0);
  expect_all_to_succeed();
  EXPECT_LT(locks.steps(), 30 * crowd);
}

TEST_F(CrowdTest, OfSerializableReadersOfATableWhoAllWriteOneCommits) {
  fill(crowd, 0);
  for (Client& each : clients) {
    each.begin(Isolation::serializable);
    each.read();
  }
  for (int number = 0; number < crowd; ++number) clients[number].add(number, 1);
  clients.back().commit();
  clients.pop_back();
  for (Client& each : clients) {
    EXPECT_EQ(state_of([&] { each.commit(); }), SqlState::serialization_failure);
    each.transaction.rollback();
  }
  EXPECT_LT(database.conflicts().steps(), 30 * crowd);
}

}  // namespace
}  // namespace pgwisp::storage
