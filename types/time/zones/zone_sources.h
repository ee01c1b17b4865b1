#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pgwisp {

/// Where the TZif bytes of a zone are: in a file of this system's, or else in the program.
struct ZoneSource {
  std::string name;
  std::filesystem::path file;
  std::string_view built_in;

  std::string bytes() const;
};

/// Those of $TZDIR or of the system's tzdata; if that has none, those of the machine that built the program.
std::vector<ZoneSource> zone_sources();

}  // namespace pgwisp
