#include "server/init/script_files.h"

#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>

#include "base/ascii.h"
#include "base/text_cursor.h"

namespace pgwisp::server {
namespace {

/// What is wrong with a file that is not a script, or null.
const char* diagnose(std::string_view bytes) {
  if (bytes.starts_with("PGDMP")) return "this is a pg_dump archive; turn it into SQL with pg_restore -f FILE.sql";
  const bool has_utf16_mark = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  if (has_utf16_mark || bytes.substr(0, 2).find('\0') != bytes.npos) return "this file is in UTF-16; save it as UTF-8";
  return nullptr;
}

/// Takes over `opened`, which is null if opening it has just failed. zlib passes on what is not packed as it is.
std::string read_to_end(gzFile opened, const std::string& name, std::size_t max_size) try {
  constexpr unsigned piece_size = 1 << 16;
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(opened, gzclose);
  std::string text;
  for (int size = 1; size != 0;) {
    int status = Z_ERRNO;
    const std::size_t used = text.size();
    if (file != nullptr) {
      text.resize(used + piece_size);
      size = gzread(file.get(), text.data() + used, piece_size);
      gzerror(file.get(), &status);
    }
    if (status != Z_OK) {
      const char* cause = status == Z_ERRNO ? std::strerror(errno) : "its compressed data is damaged or cut short";
      throw std::runtime_error(fmt::format("could not read {}: {}", name, cause));
    }
    text.resize(used + static_cast<std::size_t>(size));
    if (text.size() > max_size) throw std::runtime_error(fmt::format("{} is larger than {} bytes", name, max_size));
  }
  if (const char* problem = diagnose(text)) throw std::runtime_error(fmt::format("{}: {}", name, problem));
  return text;
} catch (const std::bad_alloc&) {
  throw std::runtime_error(fmt::format("could not read {}: it does not fit in --max-memory", name));
}

}  // namespace

std::string read_script(const std::string& path, std::size_t max_size) {
  return read_to_end(gzopen(path.c_str(), "rbe"), path, max_size);
}

std::string read_standard_input(const std::string& name) {
  return read_to_end(gzdopen(dup(STDIN_FILENO), "rb"), name, std::string::npos);
}

std::string read_settings_file(const std::string& path) {
  constexpr std::size_t max_size = 16 << 20;
  const std::string text = read_script(path, max_size);
  TextCursor cursor(text);
  cursor.take("\xEF\xBB\xBF");
  return std::string(cursor.rest());
}

bool is_flag_on(const std::string& path, const std::string& name) {
  if (!std::filesystem::exists(path)) return true;
  const std::string text = read_settings_file(path);
  for (TextCursor cursor(text); !cursor.at_end(); cursor.take_bytes(1)) {
    const std::string_view whole_line = cursor.take_while([](char c) { return c != '\n' && c != '\r'; });
    const std::string_view line = whole_line.substr(0, whole_line.find('#'));
    const std::size_t equals = line.find('=');
    if (equals == line.npos || ascii::trim(line.substr(0, equals)) != name) continue;
    const std::string value = ascii::to_lower(ascii::trim(line.substr(equals + 1)));
    if (value != "true" && value != "false")
      throw std::runtime_error(fmt::format("{}: pgwisp takes only true or false for {}", path, name));
    return value == "true";
  }
  return true;
}

}  // namespace pgwisp::server
