#include "base/arena.h"

#include <gtest/gtest.h>
#include <sanitizer/asan_interface.h>

#include <limits>
#include <vector>

#include "base/memory_budget.h"
#include "base/sql_error.h"

namespace pgwisp {
namespace {

struct Recorder {
  Recorder(std::vector<int>& log, int id) : log(log), id(id) {}
  ~Recorder() { log.push_back(id); }
  std::vector<int>& log;
  int id;
};

TEST(Arena, ResetDestroysNewestFirst) {
  std::vector<int> log;
  log.reserve(3);
  Arena arena;
  for (int id = 1; id <= 3; ++id) arena.make<Recorder>(log, id);
  arena.reset();
  EXPECT_EQ(log, (std::vector<int>{3, 2, 1}));
}

#ifdef __SANITIZE_ADDRESS__
TEST(Arena, PoisonsWhatItHasNotGivenOrHasTakenBack) {
  Arena arena;
  const char* first = arena.allocate(100);
  EXPECT_FALSE(__asan_address_is_poisoned(first + 99));
  EXPECT_TRUE(__asan_address_is_poisoned(first + 200));
  arena.reset();
  EXPECT_TRUE(__asan_address_is_poisoned(first));
}
#else
TEST(Arena, ResetReusesItsBlock) {
  Arena arena;
  const char* first = arena.allocate(100);
  arena.reset();
  EXPECT_EQ(arena.allocate(100), first);
}
#endif

TEST(Arena, GivesAllItsMemoryBack) {
  const std::size_t before = charged_memory();
  {
    Arena arena;
    for (std::size_t size = 1; size < (4 << 20); size *= 3) arena.allocate(size);
    EXPECT_GT(charged_memory(), before + (1 << 20));
  }
  EXPECT_EQ(charged_memory(), before);
}

TEST(Arena, RaisesOutOfMemoryPastTheBudget) {
  Arena arena;
  set_memory_limit(charged_memory() + (1 << 20));
  SqlState state = SqlState::successful_completion;
  try {
    arena.allocate(2 << 20);
  } catch (const SqlError& error) {
    state = error.state();
  }
  set_memory_limit(std::numeric_limits<std::int64_t>::max());
  EXPECT_EQ(sql_state_code(state), "53200");
}

}  // namespace
}  // namespace pgwisp
