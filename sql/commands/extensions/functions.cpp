#include <fmt/format.h>

#include "sql/commands/command.h"
#include "sql/commands/extensions/packages.h"
#include "sql/commands/objects/identity_values.h"
#include "types/define.h"

namespace pgwisp::ddl {
namespace {

Void mark_configuration_table(CallFrame& frame, DatumOf<oid::regclass> table, Text condition) {
  Command command(statement_context(frame));
  const Oid extension = command.catalog.installing_extension;
  if (extension == oid::none) {
    throw SqlError(SqlState::feature_not_supported,
                   "pg_extension_config_dump() can only be called from an SQL script executed by CREATE EXTENSION");
  }
  const Relation& relation = command.catalog.relation(static_cast<Oid>(table.datum.integer()));
  if (relation.owning_extension != extension) {
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   "table \"{}\" is not a member of the extension being created", relation.name);
  }
  command.change<catalog::Extension>(extension, [&](catalog::Extension& changed) {
    auto entry = std::ranges::find(changed.configuration, relation.oid, &catalog::Extension::ConfigurationTable::table);
    if (entry == changed.configuration.end()) entry = changed.configuration.insert(entry, {relation.oid, {}});
    entry->condition = condition.view();
  });
  return {};
}

class UpdatePaths {
 public:
  explicit UpdatePaths(ExtensionPackage package)
      : package_(std::move(package)), versions_(package_.versions().begin(), package_.versions().end()) {}

  std::optional<std::tuple<Text, Text, std::optional<Text>>> next(Arena& arena) {
    const std::size_t count = versions_.size();
    // A version is not paired with itself.
    if (position_ % (count + 1) == 0) ++position_;
    if (position_ >= count * count) return std::nullopt;
    const std::string& from = versions_[position_ / count];
    const std::string& to = versions_[position_++ % count];
    const std::string path = fmt::format("{}", fmt::join(package_.update_path(from, to), "--"));
    return std::tuple(Text(arena.copy(from)), Text(arena.copy(to)),
                      path.empty() ? std::nullopt : std::optional<Text>(arena.copy(path)));
  }

 private:
  ExtensionPackage package_;
  std::vector<std::string> versions_;
  std::size_t position_ = 0;
};

UpdatePaths update_paths(CallFrame& frame, Name extension) {
  return UpdatePaths(ExtensionPackage::named(statement_context(frame), extension.view()));
}

struct AvailableExtensions {
  std::optional<std::tuple<Name, std::optional<Text>, std::optional<Text>>> next(Arena& arena) {
    if (place == packages.size()) return std::nullopt;
    const ExtensionPackage& package = packages[place++];
    return std::tuple(Name(arena.copy(package.name())), text_unless_empty(arena, package.control().default_version),
                      text_unless_empty(arena, package.control().comment));
  }

  std::vector<ExtensionPackage> packages;
  std::size_t place = 0;
};

AvailableExtensions available_extensions(CallFrame& frame) { return {ExtensionPackage::all(statement_context(frame))}; }

constexpr auto extension_functions = builtins(
    set_function<available_extensions>("pg_available_extensions").stable().outputs("name,default_version,comment"),
    function<mark_configuration_table>("pg_extension_config_dump").volatile_(),
    set_function<update_paths>("pg_extension_update_paths").stable().named("name").outputs("source, target, path"));

}  // namespace

extern constinit const Module extension_function_module{.functions = extension_functions};

}  // namespace pgwisp::ddl
