#include "server/process/available_memory.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string_view>

namespace pgwisp::server {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// A group is bound by its ancestors too. In a container, the group itself may be mounted as the top one.
std::size_t lowest_limit(const std::string& mount, std::string_view group, std::string_view file) {
  std::size_t lowest = unlimited;
  for (;; group = group.substr(0, group.rfind('/'))) {
    std::size_t limit = 0;
    if (std::ifstream(fmt::format("{}{}/{}", mount, group, file)) >> limit) lowest = std::min(lowest, limit);
    if (!group.starts_with('/')) return lowest;
  }
}

/// Takes a line of the form `id:controllers:group`, in which version 2 names no controller.
std::size_t limit_of_membership(std::string_view line, const std::string& root) {
  line.remove_prefix(line.find(':') + 1);
  const std::string_view controllers = line.substr(0, line.find(':'));
  const std::string_view group = line.substr(line.find(':') + 1);
  if (controllers.empty()) return lowest_limit(root + "/sys/fs/cgroup", group, "memory.max");
  if (controllers.find("memory") == std::string_view::npos) return unlimited;
  return lowest_limit(root + "/sys/fs/cgroup/memory", group, "memory.limit_in_bytes");
}

}  // namespace

std::size_t available_memory(const std::string& root) {
  auto available = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::ifstream memberships(root + "/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);)
    available = std::min(available, limit_of_membership(line, root));
  return available;
}

}  // namespace pgwisp::server
