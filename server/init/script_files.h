#pragma once

#include <string>
#include <vector>

namespace pgwisp::server {

/// The path itself, or a folder's `.sql` files in the order of their names, where numbers count by value.
std::vector<std::string> list_scripts(const std::string& path);

/// A script's text. It throws, naming the cause and the fix, for a file that cannot be read or is not plain text.
std::string read_script(const std::string& path, std::size_t max_size = std::string::npos);

}  // namespace pgwisp::server
