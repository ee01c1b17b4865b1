#pragma once

#include <cstddef>
#include <string>

namespace pgwisp::server {

/// The machine's memory in bytes, or the lowest limit of the process's control groups (v1 or v2) if that is less.
/// Tests give a `root` under which to find `/proc` and `/sys`.
std::size_t available_memory(const std::string& root = "");

}  // namespace pgwisp::server
