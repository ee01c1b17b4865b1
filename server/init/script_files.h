#pragma once

#include <string>

namespace pgwisp::server {

/// A file's text, unpacked if gzip packed it. It throws, naming the cause and the fix, for a file that cannot be read
/// or is not text.
std::string read_script(const std::string& path, std::size_t max_size = std::string::npos);
/// The same for standard input. `name` is for messages.
std::string read_standard_input(const std::string& name);

/// The text of a tool's file of settings, with no byte order mark.
std::string read_settings_file(const std::string& path);
/// The value of a `name = true` or `name = false` line in such a file. With no such line or file, it is true.
bool is_flag_on(const std::string& path, const std::string& name);

}  // namespace pgwisp::server
