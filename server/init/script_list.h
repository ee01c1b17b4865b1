#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace pgwisp::server {

/// Whether statements get a transaction around them all.
enum class Wrapping : std::uint8_t {
  none,
  /// Until one of them refuses to run in it. This is for tools that decide by themselves, or cannot be told apart.
  where_possible,
  always,
};

struct ScriptFile {
  std::string path;
  /// The file's own annotations override it.
  Wrapping wrapping = Wrapping::none;
};

/// The files to run, in order, and what the user should know of those that are left out.
struct ScriptList {
  std::vector<ScriptFile> files;
  std::vector<std::string> warnings;
};

/// A path itself, or the files of a folder as the migration tool that laid it out would run them. Throws a message if
/// a folder or the tool's own files cannot be read.
ScriptList list_scripts(const std::vector<std::string>& paths);

/// The file's name without `.sql` or `.sql.gz`. It is empty for any other file, for a hidden one, and for a packed one
/// that is there unpacked too.
std::string script_stem(const std::filesystem::path& file);
/// A key under which `2_b` comes before `10_a`.
std::string natural_order(const std::string& name);

}  // namespace pgwisp::server
