#pragma once

#include <cstddef>
#include <string>

/// What the machine and the process's control groups (v1 or v2) allow. Tests give a `root` under which to find `/proc`
/// and `/sys`.
namespace pgwisp {

/// The machine's memory in bytes, or the groups' lowest limit if that is less.
std::size_t available_memory(const std::string& root = "");
/// The cores that the process may run on, or the groups' lowest quota of processor time, rounded up, if that is less.
std::size_t available_cores(const std::string& root = "");

}  // namespace pgwisp
