#pragma once

#include <string_view>

namespace pgwisp {

/// What CREATE EXTENSION can install. Its types and functions are in the registry, marked with its name.
struct AvailableExtension {
  std::string_view name;
  std::string_view version;
  std::string_view comment;
  /// If not, its members are in pg_catalog.
  bool is_relocatable = true;
};

inline constexpr AvailableExtension available_extensions[] = {
    {"citext", "1.6", "data type for case-insensitive character strings"},
    {"pgcrypto", "1.3", "cryptographic functions"},
    {"plpgsql", "1.0", "PL/pgSQL procedural language", false},
    {"uuid-ossp", "1.1", "generate universally unique identifiers (UUIDs)"},
};

}  // namespace pgwisp
