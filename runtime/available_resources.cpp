#include "runtime/available_resources.h"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string_view>
#include <thread>
#include <vector>

namespace pgwisp {
namespace {

struct ControlGroup {
  std::string folder;
  bool is_version_2;
};

/// The process's groups for a controller, and their ancestors, which bind it too. In a container the group itself may
/// be mounted as the top one, so some of the folders may not exist.
std::vector<ControlGroup> control_groups(std::string_view controller, const std::string& root) {
  std::vector<ControlGroup> groups;
  std::ifstream memberships(root + "/proc/self/cgroup");
  // A line is `id:controllers:group`, in which version 2 names no controller.
  for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    const bool is_version_2 = controllers.empty();
    const bool is_named = fmt::format(",{},", controllers).find(fmt::format(",{},", controller)) != std::string::npos;
    if (!is_version_2 && !is_named) continue;
    const std::string mount = fmt::format("{}/sys/fs/cgroup/{}", root, is_version_2 ? "" : controller);
    for (std::string_view group = path;; group = group.substr(0, group.rfind('/'))) {
      groups.push_back({fmt::format("{}{}/", mount, group), is_version_2});
      if (!group.starts_with('/')) break;
    }
  }
  return groups;
}

std::size_t cores_in_affinity() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace

std::size_t available_memory(const std::string& root) {
  auto available = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const auto& [folder, is_version_2] : control_groups("memory", root)) {
    std::ifstream file(folder + (is_version_2 ? "memory.max" : "memory.limit_in_bytes"));
    if (std::size_t limit = 0; file >> limit) available = std::min(available, limit);
  }
  return available;
}

std::size_t available_cores(const std::string& root) {
  std::size_t available = cores_in_affinity();
  for (const auto& [folder, is_version_2] : control_groups("cpu", root)) {
    // No quota is written as `max` or -1.
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (is_version_2) {
      std::ifstream(folder + "cpu.max") >> quota >> period;
    } else {
      std::ifstream(folder + "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder + "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) available = std::min<std::size_t>(available, (quota + period - 1) / period);
  }
  return available;
}

}  // namespace pgwisp
