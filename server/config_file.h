#pragma once

#include <map>
#include <string>

namespace pgwisp::server {

struct FileSetting {
  /// In lower case.
  std::string name;
  std::string value;
  /// FILE:LINE, for messages.
  std::string place;
};
/// By name.
using FileSettings = std::map<std::string, FileSetting>;

/// The last assignment to each setting in a file with the syntax of `postgresql.conf`, and in those that it includes.
/// Throws a message that names the file, the line and the cause. It does not check names or values.
FileSettings read_config_file(const std::string& path);

}  // namespace pgwisp::server
