#include "server/extension_folder.h"

#include <algorithm>
#include <filesystem>

#include "base/sql_error.h"
#include "server/config_file.h"
#include "server/init/script_files.h"

namespace pgwisp::server {
namespace {

class ExtensionFolder final : public ExtensionFiles {
 public:
  explicit ExtensionFolder(const std::string& path) : folder_(std::filesystem::canonical(path)) {}

  std::vector<std::string> list(const std::string& directory) const override {
    std::vector<std::string> names;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(path_of(directory), error)) {
      if (std::error_code ignored; entry.is_regular_file(ignored)) names.push_back(entry.path().filename());
    }
    if (error) {
      throw SqlError(SqlState::undefined_file, "could not open directory \"{}\": {}", path_of(directory).string(),
                     error.message());
    }
    std::ranges::sort(names);
    return names;
  }

  std::map<std::string, std::string> read_control(const std::string& directory,
                                                  const std::string& file) const override {
    try {
      std::map<std::string, std::string> values;
      for (auto& [name, setting] : read_config_file(path_of(directory) / file)) values[name] = std::move(setting.value);
      return values;
    } catch (const std::exception& error) {
      throw SqlError(SqlState::syntax_error, "{}", error.what());
    }
  }

  std::string read_script(const std::string& directory, const std::string& file) const override {
    constexpr std::size_t max_script_size = 64 << 20;
    try {
      return server::read_script(path_of(directory) / file, max_script_size);
    } catch (const std::runtime_error& error) {
      throw SqlError(SqlState::io_error, "{}", error.what());
    }
  }

 private:
  /// As in PostgreSQL, a relative one starts beside the folder.
  std::filesystem::path path_of(const std::string& directory) const {
    return directory.empty() || directory == "extension" ? folder_ : folder_.parent_path() / directory;
  }

  std::filesystem::path folder_;
};

}  // namespace

std::shared_ptr<const ExtensionFiles> open_extension_folder(const std::string& path) {
  return std::make_shared<ExtensionFolder>(path);
}

}  // namespace pgwisp::server
