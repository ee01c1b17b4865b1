#include <atomic>
#include <numeric>
#include <random>

#include "test_store.h"

namespace pgwisp::storage {
namespace {

std::int64_t total(const Contents& contents) {
  return std::accumulate(contents.begin(), contents.end(), std::int64_t{0},
                         [](std::int64_t sum, const auto& row) { return sum + row.second; });
}

class ConcurrencyTest : public StoreTest {
 protected:
  static constexpr int threads = 4;

  /// Commits `rounds` transactions on each thread, and retries those that lose to another.
  template <class Work>
  void run(Isolation isolation, int rounds, const Work& work) {
    std::vector<std::jthread> workers;
    workers.reserve(threads);
    for (int thread = 1; thread <= threads; ++thread) {
      workers.emplace_back([=, this] {
        std::mt19937_64 random(thread);
        Client session = client(thread);
        session.transaction.locks().deadlock_timeout = std::chrono::milliseconds(1);
        for (int committed = 0; committed < rounds; session.transaction.rollback()) {
          const SqlState state = state_of([&] {
            session.begin(isolation);
            work(session, random);
            session.commit();
            ++committed;
          });
          ASSERT_TRUE(state == SqlState::successful_completion || state == SqlState::deadlock_detected ||
                      (state == SqlState::serialization_failure && isolation != Isolation::read_committed));
        }
      });
    }
  }

  Contents committed_contents() {
    Client reader = client(0);
    reader.begin();
    return reader.read();
  }

  /// Each takes from its own key what the two keys hold together.
  SqlState skew_writes(Isolation isolation) {
    fill(2, 1);
    Client left = client(1);
    Client right = client(2);
    left.begin(isolation), right.begin(isolation);
    left.add(0, -left.get(0) - left.get(1));
    right.add(1, -right.get(0) - right.get(1));
    left.commit();
    return state_of([&] { right.commit(); });
  }
};

TEST_F(ConcurrencyTest, TransfersKeepTheTotalInEverySnapshotAndClone) {
  fill(10, 100);
  std::atomic<Oid> next_oid{2};
  for (const Isolation isolation : {Isolation::read_committed, Isolation::repeatable_read, Isolation::serializable}) {
    run(isolation, 300, [&](Client& session, std::mt19937_64& random) {
      if (random() % 50 == 0) {
        const auto fork = database.clone(session.transaction, next_oid++,
                                         std::chrono::steady_clock::now() + std::chrono::milliseconds(100));
        if (fork == nullptr) return;
        Client forked(locks, *fork, schema, 9);
        forked.begin();
        forked.add(0, 5);
        EXPECT_EQ(total(forked.read()), 1005);
        return;
      }
      session.add(static_cast<std::int64_t>(random() % 10), -7);
      session.add(static_cast<std::int64_t>(random() % 10), 7);
      if (random() % 4 == 0) {
        EXPECT_EQ(total(session.read()), 1000);
      }
    });
  }
  EXPECT_EQ(total(committed_contents()), 1000);
}

TEST_F(ConcurrencyTest, RacingUpsertsLoseNoIncrement) {
  std::atomic<std::int64_t> ticket{0};
  run(Isolation::read_committed, 500, [&](Client& session, std::mt19937_64&) {
    const std::int64_t key = ticket++ / 6;
    while (!session.add(key, 1) && !session.insert(key, 1)) {
    }
  });
  EXPECT_EQ(total(committed_contents()), threads * 500);
}

TEST_F(ConcurrencyTest, RepeatableReadAllowsWriteSkew) {
  EXPECT_EQ(skew_writes(Isolation::repeatable_read), SqlState::successful_completion);
}

TEST_F(ConcurrencyTest, SerializableRefusesWriteSkew) {
  EXPECT_EQ(skew_writes(Isolation::serializable), SqlState::serialization_failure);
}

TEST_F(ConcurrencyTest, SerializableTransactionsOnDifferentRowsBothCommit) {
  fill(2, 1);
  Client left = client(1);
  Client right = client(2);
  left.begin(Isolation::serializable), right.begin(Isolation::serializable);
  left.add(0, left.get(0));
  right.add(1, right.get(1));
  left.commit(), right.commit();
  EXPECT_EQ(committed_contents(), (Contents{{0, 2}, {1, 2}}));
}

TEST_F(ConcurrencyTest, SerializableKeepsARuleThatSpansRows) {
  fill(threads, 0);
  // A row may be 1 only while all the others are 0.
  run(Isolation::serializable, 100, [&](Client& session, std::mt19937_64& random) {
    std::int64_t raised = 0;
    for (std::int64_t key = 0; key < threads; ++key) raised += session.get(key);
    EXPECT_LE(raised, 1);
    std::this_thread::yield();
    const auto key = static_cast<std::int64_t>(random() % threads);
    session.add(key, raised == 0 ? 1 : -session.get(key));
  });
}

}  // namespace
}  // namespace pgwisp::storage
