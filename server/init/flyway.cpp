#include "server/init/flyway.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/ascii.h"
#include "base/text_cursor.h"
#include "server/init/script_files.h"

namespace pgwisp::server {
namespace {

/// A script, whose name is `PREFIX[VERSION][__DESCRIPTION].sql` if it is one of Flyway's.
struct FlywayScript {
  enum Kind : std::uint8_t { other, versioned, baseline, undo, repeatable, callback };
  /// The length and the digits of each number, with no zeros at its start, and with no zero as the last number.
  using Version = std::vector<std::pair<std::size_t, std::string>>;

  explicit FlywayScript(const std::filesystem::path& file) : path(file) {
    const std::string stem = script_stem(file);
    const std::size_t separator = std::min(stem.find("__"), stem.size());
    prefix = stem.substr(0, separator);
    description = stem.substr(std::min(separator + 2, stem.size()));
    std::ranges::replace(description, '_', ' ');
    TextCursor cursor(prefix);
    if (cursor.take("before") || cursor.take("after")) {
      if (ascii::is_upper(cursor.peek())) kind = callback;
    } else if (prefix == "R" && separator < stem.size()) {
      kind = repeatable;
    } else if (const std::string_view letter = cursor.take_bytes(1); read_version(cursor)) {
      kind = letter == "V"              ? versioned
             : separator == stem.size() ? other
             : letter == "B"            ? baseline
             : letter == "U"            ? undo
                                        : other;
    }
  }

  bool is_migration() const { return kind == versioned || kind == baseline || kind == repeatable; }

  std::filesystem::path path;
  Kind kind = other;
  std::string prefix;
  Version version;
  std::string description;

 private:
  bool read_version(TextCursor& cursor) {
    do {
      if (!ascii::is_digit(cursor.peek())) return false;
      cursor.take_while([](char c) { return c == '0'; });
      const std::string_view digits = cursor.take_while(ascii::is_digit);
      version.emplace_back(digits.size(), digits);
    } while (cursor.take('.') || cursor.take('_'));
    while (!version.empty() && version.back().first == 0) version.pop_back();
    return cursor.at_end();
  }
};

class FlywayFolder {
 public:
  FlywayFolder(const std::filesystem::path& folder, ScriptList& list) : list_(list) {
    using Walk = std::filesystem::recursive_directory_iterator;
    for (Walk walk(folder, std::filesystem::directory_options::skip_permission_denied); walk != Walk(); ++walk) {
      if (walk->path().filename().string().starts_with('.')) walk.disable_recursion_pending();
      if (script_stem(walk->path()).empty() || walk->is_directory()) continue;
      FlywayScript script(walk->path());
      if (script.kind != FlywayScript::other || walk.depth() == 0) scripts_[script.kind].push_back(std::move(script));
    }
    for (auto& [kind, scripts] : scripts_) {
      std::ranges::sort(scripts, {}, [](const FlywayScript& script) {
        if (script.kind == FlywayScript::other)
          return std::tuple(FlywayScript::Version(), std::string(), natural_order(script.path));
        return std::tuple(script.version, script.description, script.path.string());
      });
    }
  }

  void add_all() {
    add_others(true);
    for (const char* event : {"afterConnect", "beforeValidate", "afterValidate", "beforeMigrate"}) add_callbacks(event);
    add_versioned();
    add_callbacks("afterVersioned");
    if (!scripts_[FlywayScript::repeatable].empty()) add_callbacks("beforeRepeatables");
    for (const FlywayScript& script : scripts_[FlywayScript::repeatable]) add_migration(script);
    for (const char* event : {"afterMigrateApplied", "afterMigrate"}) add_callbacks(event);
    add_others(false);
    for (const FlywayScript& script : scripts_[FlywayScript::callback]) {
      if (script.prefix.ends_with("MigrateStatement"))
        list_.warnings.push_back(fmt::format("{} was not run: only Flyway can run it", script.path.string()));
    }
  }

 private:
  void add(const FlywayScript& script) {
    const std::string settings = script.path.string() + ".conf";
    if (!is_flag_on(settings, "shouldExecute")) return;
    const bool is_wrapped = is_flag_on(settings, "executeInTransaction");
    list_.files.push_back({script.path, is_wrapped ? Wrapping::where_possible : Wrapping::none});
  }

  void add_callbacks(std::string_view event) {
    for (const FlywayScript& script : scripts_[FlywayScript::callback]) {
      if (script.prefix == event) add(script);
    }
  }

  void add_migration(const FlywayScript& script) {
    add_callbacks("beforeEachMigrate");
    add(script);
    if (read_script(script.path).find("${") != std::string::npos)
      list_.warnings.push_back(fmt::format("{} may have a placeholder, which is not replaced", script.path.string()));
    add_callbacks("afterEachMigrate");
  }

  /// The latest baseline stands for all versions up to its own.
  void add_versioned() {
    const std::vector<FlywayScript>& baselines = scripts_[FlywayScript::baseline];
    if (!baselines.empty()) add_migration(baselines.back());
    const FlywayScript* before = nullptr;
    for (const FlywayScript& script : scripts_[FlywayScript::versioned]) {
      // There may be a folder for each kind of database.
      if (before != nullptr && before->version == script.version &&
          before->path.parent_path() != script.path.parent_path()) {
        throw std::runtime_error(fmt::format("{} and {} have the same version; name just one of their folders",
                                             before->path.string(), script.path.string()));
      }
      before = &script;
      if (baselines.empty() || script.version > baselines.back().version) add_migration(script);
    }
  }

  void add_others(bool is_before) {
    for (const FlywayScript& script : scripts_[FlywayScript::other]) {
      if ((script.path.filename().string() < "V") == is_before) list_.files.push_back({script.path});
    }
  }

  ScriptList& list_;
  std::map<FlywayScript::Kind, std::vector<FlywayScript>> scripts_;
};

}  // namespace

bool is_flyway_migration(const std::filesystem::path& file) { return FlywayScript(file).is_migration(); }

void add_flyway_folder(const std::filesystem::path& folder, ScriptList& list) { FlywayFolder(folder, list).add_all(); }

}  // namespace pgwisp::server
