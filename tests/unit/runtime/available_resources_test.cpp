#include "runtime/available_resources.h"

#include <gtest/gtest.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

namespace pgwisp {
namespace {

class AvailableResourcesTest : public testing::Test {
 protected:
  ~AvailableResourcesTest() override { std::filesystem::remove_all(root); }

  void write(const std::string& name, std::string_view line) const {
    const std::filesystem::path path = root + name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << line << '\n';
  }

  std::string root = testing::TempDir() + "pgwisp-groups-" + std::to_string(getpid());
};

TEST_F(AvailableResourcesTest, WithNoLimitItIsTheMachines) {
  const std::size_t machine = available_memory(root);
  EXPECT_GT(machine, 64U << 20);
  write("/proc/self/cgroup", "4:memory:/\n0::/");
  write("/sys/fs/cgroup/memory.max", "max");
  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712");
  EXPECT_EQ(available_memory(root), machine);
}

TEST_F(AvailableResourcesTest, TheLowestAncestorCounts) {
  write("/proc/self/cgroup", "0::/a/b/c");
  write("/sys/fs/cgroup/a/b/c/memory.max", "max");
  write("/sys/fs/cgroup/a/b/memory.max", "3000000");
  write("/sys/fs/cgroup/a/memory.max", "2000000");
  EXPECT_EQ(available_memory(root), 2'000'000U);
}

TEST_F(AvailableResourcesTest, AContainerSeesItsGroupAtTheTop) {
  write("/proc/self/cgroup", "5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f");
  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000000");
  EXPECT_EQ(available_memory(root), 5'000'000U);
}

TEST_F(AvailableResourcesTest, AQuotaOfVersion2IsRoundedUpToCores) {
  const std::size_t machine = available_cores(root);
  write("/proc/self/cgroup", "0::/a/b");
  write("/sys/fs/cgroup/a/b/cpu.max", "max 100000");
  EXPECT_EQ(available_cores(root), machine);
  write("/sys/fs/cgroup/a/b/cpu.max", "100000000 1000");
  EXPECT_EQ(available_cores(root), machine);
  write("/sys/fs/cgroup/a/b/cpu.max", "150000 100000");
  EXPECT_EQ(available_cores(root), std::min<std::size_t>(machine, 2));
  write("/sys/fs/cgroup/a/cpu.max", "20000 100000");
  EXPECT_EQ(available_cores(root), 1U);
}

TEST_F(AvailableResourcesTest, AQuotaOfVersion1Counts) {
  const std::size_t machine = available_cores(root);
  write("/proc/self/cgroup", "6:cpuset:/other\n5:cpu,cpuacct:/docker/1f");
  write("/sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "100000");
  write("/sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000");
  write("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1");
  write("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
  EXPECT_EQ(available_cores(root), machine);
  write("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000");
  EXPECT_EQ(available_cores(root), 1U);
}

TEST_F(AvailableResourcesTest, AffinityCounts) {
  std::thread([this] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(available_cores(root), 1U);
  }).join();
}

}  // namespace
}  // namespace pgwisp
