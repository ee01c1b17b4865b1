#pragma once

#include <cstdint>
#include <string>

namespace pgwisp {

inline constexpr int oldest_version = 15;
inline constexpr int newest_version = 18;

namespace detail {
inline int chosen_version = oldest_version;
}

/// The major version of PostgreSQL that the process answers as.
inline int pg_version() { return detail::chosen_version; }
/// Comes before any thread starts, and before anything is looked up: tables are built once, for one version.
inline void choose_pg_version(int version) { detail::chosen_version = version; }

/// The major versions, both included, that have an entry of a table or behave in some way.
struct Versions {
  std::uint8_t since = oldest_version;
  std::uint8_t until = newest_version;

  constexpr bool include(int version) const { return since <= version && version <= until; }
  bool apply() const { return include(pg_version()); }
  /// For the error about something that the chosen version lacks. It names the flag.
  std::string hint() const;
};

constexpr Versions since(std::uint8_t version) { return {.since = version}; }
constexpr Versions until(std::uint8_t version) { return {.until = version}; }

}  // namespace pgwisp
