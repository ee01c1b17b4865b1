#include "server/process/available_memory.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace pgwisp::server {
namespace {

class AvailableMemoryTest : public testing::Test {
 protected:
  ~AvailableMemoryTest() override { std::filesystem::remove_all(root); }

  void write(const std::string& name, std::string_view line) const {
    const std::filesystem::path path = root + name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << line << '\n';
  }

  std::string root = testing::TempDir() + "pgwisp-groups-" + std::to_string(getpid());
};

TEST_F(AvailableMemoryTest, WithNoLimitItIsTheMachines) {
  const std::size_t machine = available_memory(root);
  EXPECT_GT(machine, 64U << 20);
  write("/proc/self/cgroup", "4:memory:/\n0::/");
  write("/sys/fs/cgroup/memory.max", "max");
  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712");
  EXPECT_EQ(available_memory(root), machine);
}

TEST_F(AvailableMemoryTest, TheLowestAncestorCounts) {
  write("/proc/self/cgroup", "0::/a/b/c");
  write("/sys/fs/cgroup/a/b/c/memory.max", "max");
  write("/sys/fs/cgroup/a/b/memory.max", "3000000");
  write("/sys/fs/cgroup/a/memory.max", "2000000");
  EXPECT_EQ(available_memory(root), 2'000'000U);
}

TEST_F(AvailableMemoryTest, AContainerSeesItsGroupAtTheTop) {
  write("/proc/self/cgroup", "5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f");
  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000000");
  EXPECT_EQ(available_memory(root), 5'000'000U);
}

}  // namespace
}  // namespace pgwisp::server
