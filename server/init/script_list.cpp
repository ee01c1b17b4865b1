#include "server/init/script_list.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <set>

#include "base/ascii.h"
#include "server/init/flyway.h"
#include "server/init/script_files.h"

namespace pgwisp::server {
namespace {

namespace fs = std::filesystem;

/// What a folder holds that is not hidden, each in natural order.
struct Folder {
  explicit Folder(fs::path location) : path(std::move(location)) {
    std::vector<fs::path> entries(fs::directory_iterator(path), fs::directory_iterator{});
    std::ranges::sort(entries, {}, [](const fs::path& entry) { return natural_order(entry.filename()); });
    for (const fs::path& entry : entries) {
      if (entry.filename().string().starts_with('.')) continue;
      std::error_code unreadable;
      (fs::is_directory(entry, unreadable) ? subfolders
       : script_stem(entry).empty()        ? others
                                           : scripts)
          .push_back(entry);
    }
  }

  bool has(const fs::path& name) const {
    std::error_code unreadable;
    return fs::exists(path / name, unreadable);
  }

  fs::path path;
  std::vector<fs::path> scripts;
  std::vector<fs::path> subfolders;
  std::vector<fs::path> others;
};

/// Whether the file is `NAME.up.sql` or `up.sql`, or the same for another direction.
bool goes(const fs::path& file, std::string_view direction) {
  return ascii::to_lower("." + script_stem(file)).ends_with(fmt::format(".{}", direction));
}

/// Drizzle before 1.0 runs just the files that its journal names, in the journal's order.
void add_journal(const Folder& folder, const fs::path& journal, ScriptList& list) {
  std::set<fs::path> named;
  const std::string text = read_settings_file(journal);
  try {
    simdjson::dom::parser parser;
    const simdjson::dom::array entries = parser.parse(text)["entries"];
    for (const simdjson::dom::element entry : entries) {
      const fs::path file = folder.path / fmt::format("{}.sql", entry["tag"].get_string().value());
      list.files.push_back({*named.insert(file).first, Wrapping::where_possible});
    }
  } catch (const simdjson::simdjson_error& error) {
    throw std::runtime_error(fmt::format("{} is not a journal of Drizzle's: {}", journal.string(), error.what()));
  }
  for (const fs::path& script : folder.scripts) {
    if (!named.contains(script))
      list.warnings.push_back(fmt::format("{} was not run: {} does not name it", script.string(), journal.string()));
  }
}

/// Prisma, Drizzle from 1.0 and Diesel have a folder for each migration, and order those as plain text.
std::vector<ScriptFile> migrations_in_subfolders(const Folder& folder) {
  std::vector<std::pair<std::string, ScriptFile>> found;
  for (const fs::path& subfolder : folder.subfolders) {
    std::string name = subfolder.filename();
    if (folder.has(name + "/migration.sql")) {
      found.emplace_back(name, ScriptFile{subfolder / "migration.sql", Wrapping::where_possible});
    } else if (folder.has(name + "/up.sql")) {
      const bool is_wrapped = is_flag_on(subfolder / "metadata.toml", "run_in_transaction");
      std::string version = name.substr(0, name.find('_'));
      std::erase(version, '-');
      found.emplace_back(version, ScriptFile{subfolder / "up.sql", is_wrapped ? Wrapping::always : Wrapping::none});
    }
  }
  std::ranges::stable_sort(found, {}, &std::pair<std::string, ScriptFile>::first);
  std::vector<ScriptFile> files;
  files.reserve(found.size());
  for (auto& [key, file] : found) files.push_back(std::move(file));
  return files;
}

void add_subfolders(const Folder& folder, const std::vector<ScriptFile>& migrations, ScriptList& list) {
  list.files.insert(list.files.end(), migrations.begin(), migrations.end());
  for (const fs::path& script : folder.scripts)
    list.warnings.push_back(fmt::format("{} was not run: it is in no migration's folder", script.string()));
  for (const fs::path& subfolder : folder.subfolders) {
    if (!folder.has(subfolder.filename() / "migration.sql") && !folder.has(subfolder.filename() / "up.sql"))
      list.warnings.push_back(fmt::format("{} was not run: it has no migration.sql or up.sql", subfolder.string()));
  }
}

/// sqlx names a migration by the second at which it was made, unless it is told to count.
bool starts_with_timestamp(const std::string& name) {
  constexpr std::size_t digits = 14;
  return name.find_first_not_of("0123456789") == digits && name[digits] == '_';
}

/// Plain folders, and those of golang-migrate, sqlx, goose and dbmate.
void add_numbered(const Folder& folder, ScriptList& list) {
  const bool is_reversible = std::ranges::any_of(folder.scripts, [](const fs::path& file) { return goes(file, "up"); });
  for (const fs::path& script : folder.scripts) {
    if (is_reversible && goes(script, "down")) continue;
    const bool is_migration = goes(script, "up") || starts_with_timestamp(script.filename());
    list.files.push_back({script, is_migration ? Wrapping::where_possible : Wrapping::none});
  }
  for (const fs::path& other : folder.others) {
    if (other.extension() == ".go" && ascii::is_digit(other.filename().string().front()))
      list.warnings.push_back(fmt::format("{} was not run: only goose can run a migration in Go", other.string()));
  }
}

void add_folder(const Folder& folder, ScriptList& list) {
  const fs::path journal = "meta/_journal.json";
  if (folder.has(journal)) return add_journal(folder, folder.path / journal, list);
  const std::vector<ScriptFile> migrations = migrations_in_subfolders(folder);
  if (!migrations.empty()) {
    if (folder.scripts.empty() || folder.has("migration_lock.toml") || folder.has(".diesel_lock"))
      return add_subfolders(folder, migrations, list);
    list.warnings.push_back(fmt::format("the migrations in the subfolders of {} were not run: it has .sql files itself",
                                        folder.path.string()));
  }
  if (folder.scripts.empty() || std::ranges::any_of(folder.scripts, is_flyway_migration))
    return add_flyway_folder(folder.path, list);
  add_numbered(folder, list);
}

}  // namespace

ScriptList list_scripts(const std::vector<std::string>& paths) {
  ScriptList list;
  // A shell's pattern names both directions.
  const bool names_up = std::ranges::any_of(paths, [](const std::string& path) { return goes(path, "up"); });
  for (const std::string& path : paths) {
    const std::size_t before = list.files.size();
    if (path != "-" && fs::is_directory(path)) {
      add_folder(Folder(path), list);
      if (list.files.size() == before)
        list.warnings.push_back(fmt::format("no file ran from {}: it holds no .sql files and no migrations", path));
    } else if (names_up && goes(path, "down")) {
      list.warnings.push_back(fmt::format("{} was not run: it undoes a migration", path));
    } else {
      list.files.push_back({path, goes(path, "up") ? Wrapping::where_possible : Wrapping::none});
    }
  }
  return list;
}

std::string script_stem(const fs::path& file) {
  const bool is_packed = ascii::equal_ignoring_case(file.extension().string(), ".gz");
  const fs::path unpacked = is_packed ? file.parent_path() / file.stem() : file;
  if (file.filename().string().starts_with('.') || (is_packed && fs::exists(unpacked))) return "";
  return ascii::equal_ignoring_case(unpacked.extension().string(), ".sql") ? unpacked.stem().string() : "";
}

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

}  // namespace pgwisp::server
