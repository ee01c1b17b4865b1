#include "runtime/latch.h"

#include <gtest/gtest.h>

#include "runtime/fiber_scheduler.h"
#include "runtime/task.h"
#include "runtime/time_slice.h"

namespace pgwisp {
namespace {

static_assert(sizeof(Latch<LatchRank::table>) == sizeof(std::mutex));

class LatchDeathTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!checks_invariants) GTEST_SKIP() << "a release has no assertions";
    GTEST_FLAG_SET(death_test_style, "threadsafe");
  }

  Latch<LatchRank::commit> earlier_;
  SharedLatch<LatchRank::table> later_;
};

constexpr const char* out_of_order = "latches are taken in the order of their ranks";
constexpr const char* suspends = "nothing suspends under a latch";

TEST_F(LatchDeathTest, TakingThemOutOfOrderIsFatal) {
  const SharedHold held(later_);
  EXPECT_DEATH(const Hold second(earlier_), out_of_order);
}

TEST_F(LatchDeathTest, TakingTwoOfOneRankIsFatal) {
  SharedLatch<LatchRank::table> sibling;
  const Hold held(later_);
  EXPECT_DEATH(const SharedHold second(sibling), out_of_order);
}

TEST_F(LatchDeathTest, TheyMayBeLeftInAnyOrder) {
  earlier_.lock();
  later_.lock();
  earlier_.unlock();
  EXPECT_DEATH(check_interrupts(), suspends);
  later_.unlock();
  check_interrupts();
}

TEST_F(LatchDeathTest, EveryWayToGiveUpTheThreadIsFatalEvenIfNoneIsDue) {
  const Hold held(earlier_);
  EXPECT_DEATH(check_interrupts(0), suspends);
  EXPECT_DEATH(share_thread(0), suspends);
  EXPECT_DEATH(run_off_thread([] {}), suspends);
  EXPECT_DEATH(sleep_until(Deadline()), suspends);
  EXPECT_DEATH(current_task().suspend_until(Deadline()), suspends);
}

TEST_F(LatchDeathTest, AFiberMayNeitherWaitNorYield) {
  const auto run_latched = [this](void (*step)(Fiber&)) {
    FiberScheduler scheduler;
    scheduler.spawn([&](Fiber& fiber) {
      const Hold held(earlier_);
      step(fiber);
    });
  };
  EXPECT_DEATH(run_latched([](Fiber& fiber) { fiber.suspend_until(Deadline()); }), suspends);
  EXPECT_DEATH(run_latched([](Fiber& fiber) { fiber.serve_interrupts(); }), suspends);
}

}  // namespace
}  // namespace pgwisp
