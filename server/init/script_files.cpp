#include "server/init/script_files.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "base/ascii.h"
#include "base/file_descriptor.h"

namespace pgwisp::server {
namespace {

/// A key under which `2_b` comes before `10_a`.
std::string natural_order(const std::string& name) {
  constexpr std::size_t width = 32;
  std::string key;
  for (auto at = name.begin(); at != name.end();) {
    const auto end = std::find_if_not(at, name.end(), ascii::is_digit);
    if (end != at) key.append(width - std::min<std::size_t>(end - at, width), '0');
    const auto next = end == at ? at + 1 : end;
    key.append(at, next);
    at = next;
  }
  return key + '\0' + name;
}

/// What is wrong with a file that is not a script, or null.
const char* diagnose(std::string_view bytes) {
  if (bytes.starts_with("PGDMP")) return "this is a pg_dump archive; turn it into SQL with pg_restore -f FILE.sql";
  if (bytes.starts_with("\x1f\x8b")) return "this file is compressed; unpack it with gunzip";
  const bool has_utf16_mark = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  if (has_utf16_mark || bytes.substr(0, 2).find('\0') != bytes.npos) return "this file is in UTF-16; save it as UTF-8";
  return nullptr;
}

}  // namespace

std::vector<std::string> list_scripts(const std::string& path) {
  if (!std::filesystem::is_directory(path)) return {path};
  std::vector<std::string> scripts;
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    const std::string name = ascii::to_lower(entry.path().filename().string());
    if (name.ends_with(".sql") && !name.starts_with('.') && !entry.is_directory()) scripts.push_back(entry.path());
  }
  std::ranges::sort(scripts, {}, natural_order);
  return scripts;
}

std::string read_script(const std::string& path, std::size_t max_size) {
  constexpr std::size_t piece_size = 1 << 16;
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  for (ssize_t size = 1; size != 0;) {
    const std::size_t used = text.size();
    text.resize(used + piece_size);
    size = file.is_open() ? read(file.get(), text.data() + used, piece_size) : -1;
    if (size < 0) throw std::runtime_error(fmt::format("could not read {}: {}", path, std::strerror(errno)));
    text.resize(used + static_cast<std::size_t>(size));
    if (text.size() > max_size) throw std::runtime_error(fmt::format("{} is larger than {} bytes", path, max_size));
  }
  if (const char* problem = diagnose(text)) throw std::runtime_error(fmt::format("{}: {}", path, problem));
  return text;
}

}  // namespace pgwisp::server
