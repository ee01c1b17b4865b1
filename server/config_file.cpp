#include "server/config_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <vector>

#include "base/ascii.h"
#include "base/text_cursor.h"
#include "conversion/utf8.h"
#include "server/init/script_files.h"

namespace pgwisp::server {
namespace {

namespace fs = std::filesystem;

constexpr int max_include_depth = 10;
constexpr int max_config_files = 1000;
constexpr std::size_t max_config_size = 1 << 20;

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool starts_name(char c) { return ascii::is_letter(c) || c == '_' || (c & 0x80) != 0; }
bool continues_name(char c) { return starts_name(c) || ascii::is_digit(c) || c == '.'; }

/// A word, or a number with or without a unit: what needs no quotes.
bool is_bare_value(std::string_view text) {
  if (starts_name(text.front()))
    return std::ranges::all_of(text, [](char c) { return continues_name(c) || c == '-' || c == ':' || c == '/'; });
  TextCursor number(text);
  if (!number.take('-')) number.take('+');
  const bool has_digits = number.take("0x")
                              ? !number.take_while([](char c) { return ascii::hex_value(c) >= 0; }).empty()
                              : !number.take_while(ascii::is_digit).empty();
  if (!number.take('.')) return number.take_while(ascii::is_letter), has_digits && number.at_end();
  number.take_while(ascii::is_digit);
  if (number.take('e') || number.take('E')) {
    if (!number.take('-')) number.take('+');
    if (number.take_while(ascii::is_digit).empty()) return false;
  }
  return number.at_end();
}

/// What follows a backslash.
char take_escape(TextCursor& line) {
  constexpr std::string_view letters = "bfnrt";
  const auto is_octal = [&] { return line.peek() >= '0' && line.peek() <= '7'; };
  if (!is_octal()) {
    const char letter = line.take_bytes(1).front();
    const std::size_t index = letters.find(letter);
    return index != std::string_view::npos ? "\b\f\n\r\t"[index] : letter;
  }
  int code = 0;
  for (int count = 0; count < 3 && is_octal(); ++count) code = code * 8 + line.take_bytes(1).front() - '0';
  return static_cast<char>(code);
}

std::string take_value(TextCursor& line) {
  if (!line.take('\'')) {
    const std::string_view bare = line.take_while([](char c) { return !is_blank(c) && c != '#'; });
    if (bare.empty()) throw std::invalid_argument("the value is missing");
    if (!is_bare_value(bare)) throw std::invalid_argument(fmt::format("write the value {} in single quotes", bare));
    return std::string(bare);
  }
  for (std::string value; !line.at_end();) {
    const char next = line.take_bytes(1).front();
    if (next == '\'' && !line.take('\'')) return value.substr(0, value.find('\0'));
    value += next == '\\' && !line.at_end() ? take_escape(line) : next;
  }
  throw std::invalid_argument("the value has no closing quote");
}

bool is_at_line_end(TextCursor& line) {
  line.take_while(is_blank);
  return line.at_end() || line.peek() == '#';
}

/// Nothing for a blank line or a comment.
std::optional<FileSetting> read_assignment(std::string_view text) {
  TextCursor line(text);
  if (is_at_line_end(line)) return std::nullopt;
  if (text.substr(0, text.find_first_of("'#")).find("\u00A0") != std::string_view::npos)
    throw std::invalid_argument("this line has a no-break space; replace it with a plain one");
  if (!starts_name(line.peek())) throw std::invalid_argument("expected NAME = VALUE");
  FileSetting setting{.name = ascii::to_lower(line.take_while(continues_name))};
  line.take_while(is_blank);
  line.take('=');
  line.take_while(is_blank);
  setting.value = take_value(line);
  if (!is_at_line_end(line))
    throw std::invalid_argument("more text follows the value; write all of it in single quotes");
  if (!utf8::is_valid(setting.name) || !utf8::is_valid(setting.value))
    throw std::invalid_argument("this line is not in UTF-8; save the file as UTF-8");
  return setting;
}

/// A fault of one line is thrown as `std::invalid_argument`, and then given its place.
class ConfigReader {
 public:
  void read(const fs::path& file, int depth) {
    const std::string text = contents(file, depth);
    TextCursor cursor(text);
    cursor.take("\xEF\xBB\xBF");
    for (int number = 1; !cursor.at_end(); ++number) {
      const std::string_view line = cursor.take_while([](char c) { return c != '\n' && c != '\r'; });
      cursor.take('\r');
      cursor.take('\n');
      const std::string place = fmt::format("{}:{}", file.string(), number);
      try {
        std::optional<FileSetting> setting = read_assignment(line);
        if (!setting) continue;
        setting->place = place;
        obey(std::move(*setting), file.parent_path(), depth);
      } catch (const std::invalid_argument& error) {
        throw std::runtime_error(fmt::format("{}: {}", place, error.what()));
      }
    }
  }

  FileSettings settings;

 private:
  std::string contents(const fs::path& file, int depth) {
    if (depth > max_include_depth || ++files_ > max_config_files)
      throw std::invalid_argument("too many included files; does one include itself?");
    try {
      return read_script(file, max_config_size);
    } catch (const std::runtime_error& error) {
      throw std::invalid_argument(error.what());
    }
  }

  void obey(FileSetting setting, const fs::path& folder, int depth) {
    const fs::path path = folder / setting.value;
    if (setting.name == "include" || setting.name == "include_if_exists") {
      if (std::error_code ignored; setting.name == "include" || fs::exists(path, ignored)) read(path, depth + 1);
    } else if (setting.name == "include_dir") {
      if (ascii::trim(setting.value).empty()) throw std::invalid_argument("the folder's name is empty");
      read_folder(path, depth + 1);
    } else {
      const std::string name = setting.name;
      settings[name] = std::move(setting);
    }
  }

  void read_folder(const fs::path& folder, int depth) {
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      const std::string name = entry.path().filename();
      if (name.ends_with(".conf") && !name.starts_with('.') && !entry.is_directory()) files.push_back(entry.path());
    }
    if (error) throw std::invalid_argument(fmt::format("could not read {}: {}", folder.string(), error.message()));
    std::ranges::sort(files);
    for (const fs::path& file : files) read(file, depth);
  }

  int files_ = 0;
};

}  // namespace

FileSettings read_config_file(const std::string& path) {
  ConfigReader reader;
  reader.read(path, 0);
  return std::move(reader.settings);
}

}  // namespace pgwisp::server
