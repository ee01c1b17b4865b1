#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pgwisp {

/// The names and values that the start-up parameter `options` assigns, in order. It holds switches of the
/// `postgres` program, such as `-c name=value`, `--name=value` and `-e`. Raises 42601 for anything else.
std::vector<std::pair<std::string, std::string>> settings_of_switches(std::string_view options);

}  // namespace pgwisp
