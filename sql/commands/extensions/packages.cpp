#include "sql/commands/extensions/packages.h"

#include <algorithm>

#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "sql/context/extension_files.h"
#include "sql/context/instance.h"
#include "sql/context/session_access.h"
#include "sql/context/settings/value.h"
#include "sql/context/statement_context.h"
#include "types/extension.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

constexpr std::string_view control_suffix = ".control";
constexpr std::string_view script_suffix = ".sql";

/// Only superusers may install the other built-in ones.
constexpr std::string_view trusted_extensions[] = {
    "btree_gin", "btree_gist", "citext",   "cube",    "fuzzystrmatch", "hstore",          "intarray", "isn",      "lo",
    "ltree",     "pg_trgm",    "pgcrypto", "plpgsql", "tablefunc",     "tsm_system_rows", "unaccent", "uuid-ossp"};

void apply_control_value(ExtensionControl& control, const std::string& name, const std::string& value,
                         const std::string& file) {
  const std::map<std::string_view, std::string*> texts{
      {"default_version", &control.default_version}, {"comment", &control.comment}, {"directory", &control.directory},
      {"module_pathname", &control.module_pathname}, {"schema", &control.schema},   {"encoding", &control.encoding}};
  const std::map<std::string_view, bool*> flags{
      {"relocatable", &control.relocatable}, {"superuser", &control.superuser}, {"trusted", &control.trusted}};
  if (const auto text = texts.find(name); text != texts.end()) {
    *text->second = value;
  } else if (const auto flag = flags.find(name); flag != flags.end()) {
    const std::optional<bool> truth = parse_boolean_word(value);
    if (!truth)
      throw SqlError(SqlState::invalid_parameter_value, R"(parameter "{}" in file "{}" requires a Boolean value)", name,
                     file);
    *flag->second = *truth;
  } else if (name == "requires") {
    const auto names = split_identifiers(value);
    if (!names)
      throw SqlError(SqlState::invalid_parameter_value,
                     R"(parameter "requires" in file "{}" must be a list of extension names)", file);
    control.required = *names;
  } else {
    throw SqlError(SqlState::syntax_error, R"(unrecognized parameter "{}" in file "{}")", name, file);
  }
}

void read_control(ExtensionControl& control, const ExtensionFiles& files, const std::string& file, bool is_primary) {
  for (const auto& [name, value] : files.read_control(is_primary ? "" : control.directory, file)) {
    if (!is_primary && (name == "directory" || name == "default_version"))
      throw SqlError(SqlState::syntax_error, "parameter \"{}\" cannot be set in a secondary extension control file",
                     name);
    apply_control_value(control, name, value, file);
  }
  if (!control.encoding.empty() && Encoding::find(control.encoding) == nullptr)
    throw SqlError(SqlState::undefined_object, "\"{}\" is not a valid encoding name", control.encoding);
  if (control.relocatable && !control.schema.empty())
    throw SqlError(SqlState::syntax_error, R"(parameter "schema" cannot be specified when "relocatable" is true)");
}

/// With no byte order mark, and a line feed for each kind of line end.
std::string plain_script_text(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) plain += text[at] == '\r' ? '\n' : text[at];
  }
  return plain;
}

/// The names of the extensions in the server's folder.
std::vector<std::string> names_in_folder(const ExtensionFiles* files) {
  std::vector<std::string> names;
  if (files == nullptr) return names;
  for (const std::string& file : files->list("")) {
    if (file.ends_with(control_suffix) && !file.starts_with('.') && file.find("--") == std::string::npos &&
        utf8::is_valid(file))
      names.push_back(file.substr(0, file.size() - control_suffix.size()));
  }
  return names;
}

const ExtensionDescriptor* built_in_extension(std::string_view name) {
  const auto found = std::ranges::find(registry::extensions(), name, &ExtensionDescriptor::name);
  return found != registry::extensions().end() ? *found : nullptr;
}

}  // namespace

void require_valid_file_part(std::string_view what, std::string_view name) {
  if (!name.empty() && name.find("--") == std::string_view::npos && !name.starts_with('-') && !name.ends_with('-') &&
      name.find_first_of("/\\") == std::string_view::npos)
    return;
  throw SqlError(SqlState::invalid_parameter_value, "invalid {} name: \"{}\"", what, name)
      .detail(R"(It must not be empty, contain "--" or a slash, or begin or end with "-".)");
}

ExtensionPackage::ExtensionPackage(const ExtensionDescriptor& descriptor)
    : name_(descriptor.name),
      built_in_(&descriptor),
      control_{.default_version = std::string(descriptor.versions.back()),
               .comment = std::string(descriptor.comment),
               .schema = descriptor.is_relocatable ? "" : "pg_catalog",
               .required = {descriptor.required_extensions.begin(), descriptor.required_extensions.end()},
               .relocatable = descriptor.is_relocatable,
               .trusted = std::ranges::count(trusted_extensions, descriptor.name) != 0} {
  for (std::size_t index = 0; index < descriptor.versions.size(); ++index) {
    versions_.emplace(descriptor.versions[index]);
    if (index > 0) updates_.emplace(descriptor.versions[index - 1], descriptor.versions[index]);
  }
  for (const LaterVersion& later : descriptor.later_versions) {
    if (!later.versions.apply()) continue;
    updates_.emplace(control_.default_version, later.name);
    control_.default_version = *versions_.emplace(later.name).first;
  }
  installable_ = versions_;
}

ExtensionPackage::ExtensionPackage(const ExtensionFiles& files, std::string_view name) : name_(name), files_(&files) {
  read_control(control_, files, name_ + std::string(control_suffix), true);
  const std::string prefix = name_ + "--";
  for (const std::string& file : files.list(control_.directory)) {
    if (!file.starts_with(prefix) || !utf8::is_valid(file)) continue;
    const std::string stem = file.substr(prefix.size(), file.rfind('.') - prefix.size());
    if (file.ends_with(control_suffix)) versions_with_control_.insert(stem);
    if (!file.ends_with(script_suffix)) continue;
    const std::size_t dashes = stem.find("--");
    if (dashes == std::string::npos) {
      installable_.insert(*versions_.insert(stem).first);
    } else if (stem.find("--", dashes + 2) == std::string::npos) {
      updates_.emplace(*versions_.insert(stem.substr(0, dashes)).first,
                       *versions_.insert(stem.substr(dashes + 2)).first);
    }
  }
}

std::optional<ExtensionPackage> ExtensionPackage::find(StatementContext& context, std::string_view name) {
  if (const ExtensionDescriptor* descriptor = built_in_extension(name)) return ExtensionPackage(*descriptor);
  const ExtensionFiles* files = context.own_session().instance().extension_files();
  if (std::ranges::count(names_in_folder(files), name) == 0) return std::nullopt;
  return ExtensionPackage(*files, name);
}

ExtensionPackage ExtensionPackage::named(StatementContext& context, std::string_view name) {
  require_valid_file_part("extension", name);
  if (std::optional<ExtensionPackage> found = find(context, name)) return std::move(*found);
  std::string names;
  for (const ExtensionDescriptor* extension : registry::extensions())
    names.append(names.empty() ? "" : ", ").append(extension->name);
  throw SqlError(SqlState::feature_not_supported, "extension \"{}\" is not available", name)
      .hint("The built-in extensions are {}. One that is written in SQL can be put in the folder of --extension-dir.",
            names);
}

std::vector<ExtensionPackage> ExtensionPackage::all(StatementContext& context) {
  std::vector<ExtensionPackage> packages;
  for (const ExtensionDescriptor* descriptor : registry::extensions())
    packages.push_back(ExtensionPackage(*descriptor));
  const ExtensionFiles* files = context.own_session().instance().extension_files();
  for (const std::string& name : names_in_folder(files)) {
    check_interrupts();
    if (built_in_extension(name) == nullptr) packages.push_back(ExtensionPackage(*files, name));
  }
  return packages;
}

ExtensionControl ExtensionPackage::control_of(const std::string& version) const {
  ExtensionControl control = control_;
  if (versions_with_control_.contains(version))
    read_control(control, *files_, fmt::format("{}--{}{}", name_, version, control_suffix), false);
  return control;
}

std::vector<std::string> ExtensionPackage::update_path(const std::string& from, const std::string& to) const {
  // Of equally short ways, each step is reached from the version that sorts first.
  std::map<std::string, std::string> reached_from{{from, from}};
  for (std::set<std::string> frontier{from}; !frontier.empty() && !reached_from.contains(to);) {
    for (const std::string& version : std::exchange(frontier, {})) {
      check_interrupts();
      for (auto [step, end] = updates_.equal_range(version); step != end; ++step) {
        if (reached_from.emplace(step->second, version).second) frontier.insert(step->second);
      }
    }
  }
  if (!reached_from.contains(to)) return {};
  std::vector<std::string> path{to};
  while (path.back() != from) path.push_back(reached_from[path.back()]);
  std::ranges::reverse(path);
  return path;
}

std::vector<std::string> ExtensionPackage::installation_path(const std::string& to) const {
  std::vector<std::string> best;
  for (const std::string& start : installable_) {
    std::vector<std::string> path = update_path(start, to);
    if (!path.empty() && (best.empty() || path.size() <= best.size())) best = std::move(path);
  }
  return best;
}

std::string ExtensionPackage::script(const std::string& from, const std::string& to) const {
  if (built_in_ != nullptr) return std::string(from.empty() ? built_in_->script : "");
  const std::string file = fmt::format("{}--{}{}{}{}", name_, from, from.empty() ? "" : "--", to, script_suffix);
  const std::string bytes = files_->read_script(control_.directory, file);
  const std::string encoding = control_of(to).encoding;
  try {
    Arena arena;
    return plain_script_text((encoding.empty() ? Encoding::utf8() : *Encoding::find(encoding)).decode(bytes, arena));
  } catch (SqlError& error) {
    throw error.hint("Save {} as UTF-8, or name its encoding in the control file.", file);
  }
}

}  // namespace pgwisp::ddl
