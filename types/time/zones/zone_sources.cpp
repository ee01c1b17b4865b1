#include "types/time/zones/zone_sources.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "base/ascii.h"

/// For each zone its name, a NUL, its size in four bytes and its file; and then a NUL.
extern "C" const char pgwisp_built_in_zones[];

namespace pgwisp {
namespace {

// Whatever starts in lower case is a table, a link to the system's own zone, or a second copy of the tree.
void list_zone_files(const std::filesystem::path& folder, const std::string& prefix, std::vector<ZoneSource>& sources) {
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string leaf = file.path().filename();
    if (!ascii::is_upper(leaf.front())) continue;
    if (file.is_directory(ignored)) {
      list_zone_files(file.path(), prefix + leaf + '/', sources);
    } else {
      sources.push_back({.name = prefix + leaf, .file = file.path()});
    }
  }
}

std::vector<ZoneSource> built_in_zones() {
  std::vector<ZoneSource> sources;
  for (const char* record = pgwisp_built_in_zones; *record != '\0';) {
    ZoneSource& source = sources.emplace_back(ZoneSource{.name = record});
    record += source.name.size() + 1;
    std::uint32_t size = 0;
    std::memcpy(&size, record, sizeof size);
    source.built_in = {record + sizeof size, size};
    record += sizeof size + size;
  }
  return sources;
}

}  // namespace

std::string ZoneSource::bytes() const {
  if (file.empty()) return std::string(built_in);
  std::ostringstream read;
  read << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(read).str();
}

std::vector<ZoneSource> zone_sources() {
  const char* chosen = std::getenv("TZDIR");
  std::vector<ZoneSource> sources;
  list_zone_files(chosen != nullptr && *chosen == '/' ? chosen : "/usr/share/zoneinfo", "", sources);
  return sources.empty() ? built_in_zones() : sources;
}

}  // namespace pgwisp
