#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace pgwisp {
class ExtensionFiles;
class StatementContext;
struct ExtensionDescriptor;
}  // namespace pgwisp

namespace pgwisp::ddl {

/// What a control file says.
struct ExtensionControl {
  std::string default_version;
  std::string comment;
  std::string directory;
  std::string encoding;
  std::string module_pathname;
  /// Empty unless it must be installed there.
  std::string schema;
  std::vector<std::string> required;
  bool relocatable = false;
  bool superuser = true;
  bool trusted = false;
};

/// An extension that can be installed: a built-in one, or the files of one in the server's folder.
class ExtensionPackage {
 public:
  /// A built-in one hides files of its name.
  static std::optional<ExtensionPackage> find(StatementContext& context, std::string_view name);
  /// Raises 0A000 if there is none, and 22023 for a name that no file could have.
  static ExtensionPackage named(StatementContext& context, std::string_view name);
  static std::vector<ExtensionPackage> all(StatementContext& context);

  const std::string& name() const { return name_; }
  /// Null for one that comes from files.
  const ExtensionDescriptor* built_in() const { return built_in_; }
  const ExtensionControl& control() const { return control_; }
  /// With what the version's own control file changes.
  ExtensionControl control_of(const std::string& version) const;

  /// All that some script names.
  const std::set<std::string>& versions() const { return versions_; }
  /// The shortest way from one version to another, with both; empty if there is none.
  std::vector<std::string> update_path(const std::string& from, const std::string& to) const;
  /// The same from a version that has a script to install it.
  std::vector<std::string> installation_path(const std::string& to) const;
  /// In UTF-8, with line feeds for its line ends. `from` is empty for the script that installs.
  std::string script(const std::string& from, const std::string& to) const;

 private:
  explicit ExtensionPackage(const ExtensionDescriptor& descriptor);
  ExtensionPackage(const ExtensionFiles& files, std::string_view name);

  std::string name_;
  const ExtensionDescriptor* built_in_ = nullptr;
  const ExtensionFiles* files_ = nullptr;
  ExtensionControl control_;
  std::set<std::string> versions_;
  std::set<std::string> installable_;
  std::set<std::string> versions_with_control_;
  /// From each version to those that one script reaches.
  std::multimap<std::string, std::string> updates_;
};

/// Raises 22023 unless it could be part of a script's name. `what` is "extension" or "extension version".
void require_valid_file_part(std::string_view what, std::string_view name);

}  // namespace pgwisp::ddl
