#include <gtest/gtest.h>

#include <array>

#include "base/sql_error.h"
#include "runtime/fiber_scheduler.h"

namespace pgwisp {
namespace {

using namespace std::chrono_literals;

void pause_for(std::chrono::milliseconds time) { sleep_until(std::chrono::steady_clock::now() + time); }

TEST(Fiber, SleepersWakeInTheOrderOfTheirDeadlines) {
  std::string order;
  FiberScheduler scheduler;
  std::atomic<Deadline> start = Deadline();
  for (const int rank : {3, 1, 2}) {
    scheduler.spawn([&, rank](Fiber&) {
      while (start.load() == Deadline()) check_interrupts();
      sleep_until(start.load() + rank * 50ms);
      order += std::to_string(rank);
    });
  }
  start = std::chrono::steady_clock::now() + 100ms;
  scheduler.join();
  EXPECT_EQ(order, "123");
}

TEST(Fiber, ABusyFiberLetsOthersRun) {
  bool was_relieved = false;
  FiberScheduler scheduler;
  scheduler.spawn([&](Fiber&) {
    while (!was_relieved) check_interrupts();
  });
  scheduler.spawn([&](Fiber& fiber) { was_relieved = &current_task() == &fiber; });
  scheduler.join();
  EXPECT_TRUE(was_relieved);
}

TEST(Fiber, NoWakeIsLostBetweenThreads) {
  constexpr int turns = 5000;
  std::atomic<int> turn = 0;
  std::array<std::atomic<Task*>, 2> players{};
  std::mutex table;
  std::array<FiberScheduler, 2> schedulers;
  for (const int side : {0, 1}) {
    schedulers[side].spawn([&, side](Fiber& fiber) {
      players[side] = &fiber;
      for (int mine = side; mine < turns; mine += 2) {
        while (turn != mine) fiber.suspend_until(Deadline::max());
        const std::lock_guard lock(table);
        ++turn;
        if (Task* other = players[1 - side]) other->wake();
      }
      const std::lock_guard lock(table);
      players[side] = nullptr;
    });
  }
  for (FiberScheduler& scheduler : schedulers) scheduler.join();
  EXPECT_EQ(turn, turns);
}

TEST(Fiber, EachRethrowsItsOwnException) {
  int matches = 0;
  FiberScheduler scheduler;
  for (const int own : {1, 2, 3}) {
    scheduler.spawn([&, own](Fiber&) {
      try {
        try {
          throw std::runtime_error(std::to_string(own));
        } catch (...) {
          pause_for(own * 10ms);
          throw;
        }
      } catch (const std::runtime_error& error) {
        matches += error.what() == std::to_string(own);
      }
    });
  }
  scheduler.join();
  EXPECT_EQ(matches, 3);
}

[[gnu::noinline]] int recurse(int depth) {
  check_stack_depth();
  volatile char frame[4096] = {};
  return depth < 0 ? 0 : recurse(depth + 1) + frame[depth % 4096];
}

TEST(Fiber, EndlessRecursionIsRefused) {
  SqlState state{};
  FiberScheduler scheduler;
  scheduler.spawn([&](Fiber&) {
    try {
      recurse(0);
    } catch (const SqlError& error) {
      state = error.state();
    }
  });
  scheduler.join();
  EXPECT_EQ(state, SqlState::statement_too_complex);
}

}  // namespace
}  // namespace pgwisp
