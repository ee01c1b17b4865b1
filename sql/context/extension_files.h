#pragma once

#include <map>
#include <string>
#include <vector>

namespace pgwisp {

/// The folder of control and script files that the server was given. Any thread may read it. A `directory` is the
/// value of that name in a control file, and empty for the folder itself. Faults are raised as `SqlError`.
class ExtensionFiles {
 public:
  virtual ~ExtensionFiles() = default;

  /// The names of the plain files, sorted.
  virtual std::vector<std::string> list(const std::string& directory) const = 0;
  virtual std::map<std::string, std::string> read_control(const std::string& directory,
                                                          const std::string& file) const = 0;
  virtual std::string read_script(const std::string& directory, const std::string& file) const = 0;
};

}  // namespace pgwisp
