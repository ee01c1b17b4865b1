#include <future>

#include "test_store.h"

namespace pgwisp::storage {
namespace {

using namespace std::chrono_literals;

class LockTest : public StoreTest {
 protected:
  /// Runs the action on a thread of its own, and returns once the session is waiting.
  template <class Action>
  std::future<SqlState> blocked(std::int32_t process_id, Action action) {
    auto result = std::async(std::launch::async, [action] { return state_of(action); });
    await_blocked(process_id);
    return result;
  }

  static constexpr SqlState ok = SqlState::successful_completion;
  const LockTag first = LockTag::relation(1, 100);
  const LockTag second = LockTag::relation(1, 200);
  LockOwner one{locks, 1};
  LockOwner two{locks, 2};
  LockOwner three{locks, 3};
};

TEST_F(LockTest, TableModesConflictAsTheManualSays) {
  const std::string_view conflicts[] = {".......X", "......XX", "....XXXX", "...XXXXX",
                                        "..XX.XXX", "..XXXXXX", ".XXXXXXX", "XXXXXXXX"};
  for (int held = 0; held < 8; ++held) {
    for (int wanted = 0; wanted < 8; ++wanted) {
      one.acquire(first, static_cast<LockMode>(held + 1));
      EXPECT_EQ(two.try_acquire(first, static_cast<LockMode>(wanted + 1)), conflicts[held][wanted] == '.');
      two.release_to(0);
      one.release_to(0);
    }
  }
  EXPECT_TRUE(locks.list().empty());
}

TEST_F(LockTest, RowModesConflictAsTheManualSays) {
  fill(1, 0);
  const std::string_view conflicts[] = {"...X", "..XX", ".XXX", "XXXX"};
  Client holder = client(4);
  Client other = client(5);
  for (int held = 0; held < 4; ++held) {
    for (int wanted = 0; wanted < 4; ++wanted) {
      holder.begin(), other.begin();
      holder.lock(0, static_cast<RowLockMode>(held), true);
      EXPECT_EQ(other.lock(0, static_cast<RowLockMode>(wanted), false),
                conflicts[held][wanted] == '.' ? Outcome::done : Outcome::busy);
      holder.commit(), other.commit();
    }
  }
}

TEST_F(LockTest, AReaderQueuesBehindAWaitingWriterUnlessItHoldsTheLock) {
  one.acquire(first, LockMode::access_share);
  auto writer = blocked(2, [&] { two.acquire(first, LockMode::access_exclusive); });
  EXPECT_FALSE(three.try_acquire(first, LockMode::access_share));
  EXPECT_TRUE(one.acquire(first, LockMode::row_exclusive));
  EXPECT_EQ(locks.blocking_processes(2), std::vector<std::int32_t>{1});
  EXPECT_EQ(std::ranges::count(locks.list(), false, &LockListing::granted), 1);
  one.release_to(0);
  EXPECT_EQ(writer.get(), ok);
}

TEST_F(LockTest, AWaitEndsAtTheLockTimeout) {
  one.acquire(first, LockMode::exclusive);
  two.lock_timeout = 5ms;
  EXPECT_EQ(state_of([&] { two.acquire(first, LockMode::share); }), SqlState::lock_not_available);
  EXPECT_EQ(locks.list().size(), 1);
}

TEST_F(LockTest, ADeadlockBetweenARowAndATableFailsTheOneWhoChecks) {
  fill(1, 0);
  Client left = client(4);
  Client right = client(5);
  left.transaction.locks().deadlock_timeout = 1h;
  right.transaction.locks().deadlock_timeout = 1ms;
  left.begin(), right.begin();
  left.transaction.locks().acquire(first, LockMode::exclusive);
  right.add(0, 1);
  auto update = blocked(4, [&] { left.add(0, 10); });
  EXPECT_EQ(state_of([&] { right.transaction.locks().acquire(first, LockMode::share); }), SqlState::deadlock_detected);
  right.transaction.rollback();
  EXPECT_EQ(update.get(), ok);
  EXPECT_EQ(left.get(0), 10);
}

TEST_F(LockTest, ACycleThroughAQueueIsUndoneByJumpingIt) {
  one.deadlock_timeout = two.deadlock_timeout = 1h;
  three.deadlock_timeout = 1ms;
  one.acquire(first, LockMode::access_share);
  three.acquire(second, LockMode::exclusive);
  auto behind_one = blocked(2, [&] { two.acquire(first, LockMode::access_exclusive); });
  auto behind_three = blocked(1, [&] { one.acquire(second, LockMode::share); });
  EXPECT_TRUE(three.acquire(first, LockMode::access_share));
  three.release_to(0);
  EXPECT_EQ(behind_three.get(), ok);
  one.release_to(0);
  EXPECT_EQ(behind_one.get(), ok);
}

TEST_F(LockTest, RollingBackToASavepointFreesItsRowsAndKeys) {
  fill(1, 0);
  Client holder = client(4);
  Client updater = client(5);
  Client inserter = client(6);
  holder.begin(), updater.begin(), inserter.begin();
  const Savepoint savepoint = holder.transaction.savepoint();
  holder.add(0, 1);
  holder.insert(1, 1);
  auto update = blocked(5, [&] { EXPECT_TRUE(updater.add(0, 10)); });
  auto insert = blocked(6, [&] { EXPECT_TRUE(inserter.insert(1, 2)); });
  holder.transaction.rollback_to(savepoint);
  EXPECT_EQ(update.get(), ok);
  EXPECT_EQ(insert.get(), ok);
  EXPECT_EQ(updater.get(0), 10);
}

TEST_F(LockTest, AKeyShareLockOutlastsAnUpdateAndStopsADelete) {
  fill(1, 0);
  Client referrer = client(4);
  Client writer = client(5);
  referrer.begin(), writer.begin();
  writer.add(0, 1);
  EXPECT_EQ(referrer.lock(0, RowLockMode::key_share, false), Outcome::done);
  writer.commit();
  writer.begin();
  auto removal = blocked(5, [&] { writer.remove(0); });
  referrer.commit();
  EXPECT_EQ(removal.get(), ok);
}

TEST_F(LockTest, SessionLocksAreCounted) {
  const LockTag tag = LockTag::advisory(1, 42);
  one.acquire_for_session(tag, LockMode::exclusive);
  one.acquire_for_session(tag, LockMode::exclusive);
  one.release_to(0);
  EXPECT_TRUE(one.release_for_session(tag, LockMode::exclusive));
  EXPECT_FALSE(two.acquire_for_session(tag, LockMode::share, false));
  EXPECT_TRUE(one.release_for_session(tag, LockMode::exclusive));
  EXPECT_FALSE(one.release_for_session(tag, LockMode::exclusive));
  EXPECT_TRUE(two.acquire_for_session(tag, LockMode::share, false));
}

}  // namespace
}  // namespace pgwisp::storage
