#include "runtime/interrupts.h"
#include "sql/commands/extensions/members.h"
#include "sql/commands/extensions/packages.h"
#include "sql/commands/extensions/scripts.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"

/// CREATE EXTENSION and ALTER EXTENSION ... UPDATE.
namespace pgwisp::ddl {
namespace {

using catalog::Extension;

std::string wanted_version(const ExtensionPackage& package, const syntax::Option* written) {
  std::string version(written != nullptr ? written->as_text() : package.control().default_version);
  if (written == nullptr && version.empty())
    throw SqlError(SqlState::invalid_parameter_value, "version to install must be specified");
  require_valid_file_part("extension version", version);
  // PostgreSQL may have an earlier version of a built-in one that is not here.
  const std::string& latest = package.control().default_version;
  if (package.built_in() != nullptr && !package.versions().contains(version) && version.starts_with("1.") &&
      std::pair(version.size(), version) < std::pair(latest.size(), latest))
    throw not_supported(fmt::format(R"(version "{}" of extension "{}")", version, package.name()));
  return version;
}

void refuse_inside_script(const Command& command, std::string_view statement) {
  if (command.catalog.installing_extension != oid::none)
    throw SqlError(SqlState::feature_not_supported, "nested {} EXTENSION is not supported", statement);
}

/// Runs the scripts that one statement needs, for its extension and those that it requires.
class Installer {
 public:
  Installer(Command& command, std::string_view schema, bool cascades)
      : command_(command), schema_(schema), cascades_(cascades) {}

  Oid install(std::string_view name, const syntax::Option* written_version) {
    check_stack_depth();
    const ExtensionPackage package = ExtensionPackage::named(command_.context, name);
    const std::string version = wanted_version(package, written_version);
    const std::vector<std::string> path = package.installation_path(version);
    if (path.empty()) {
      throw SqlError(SqlState::invalid_parameter_value,
                     R"(extension "{}" has no installation script nor update path for version "{}")", name, version);
    }
    const ExtensionControl control = package.control_of(path.front());
    const Oid schema = choose_schema(package, control);
    const std::vector<Oid> required = install_required(package, control);
    if (package.built_in() != nullptr) require_room_for_members(command_, name, schema);

    const auto extension = command_.make<Extension>(oid::none, name);
    extension->member_schema = schema;
    extension->comment = control.comment;
    extension->version = path.front();
    extension->relocatable = control.relocatable;
    extension->required = required;
    command_.catalog.put(extension);
    run_extension_script(command_, extension->oid, package, control, "");
    update(extension->oid, package, path);
    return extension->oid;
  }

  /// The path begins with the version that the extension has.
  void update(Oid extension, const ExtensionPackage& package, const std::vector<std::string>& path) {
    for (std::size_t step = 1; step < path.size(); ++step) {
      const ExtensionControl control = package.control_of(path[step]);
      const std::vector<Oid> required = install_required(package, control);
      command_.change<Extension>(extension, [&](Extension& changed) {
        changed.version = path[step];
        changed.relocatable = control.relocatable;
        changed.required = required;
      });
      run_extension_script(command_, extension, package, control, path[step - 1]);
    }
  }

 private:
  Oid choose_schema(const ExtensionPackage& package, const ExtensionControl& control) {
    const catalog::Transaction& catalog = command_.catalog;
    const Oid written = schema_.empty() ? oid::none : catalog.named_schema({.schema = schema_}).oid;
    if (control.schema.empty()) {
      if (written != oid::none) return written;
      if (!catalog.explicit_search_path().empty()) return catalog.explicit_search_path().front();
      throw SqlError(SqlState::invalid_schema_name, "no schema has been selected to create in");
    }
    if (written != oid::none && schema_ != control.schema && !cascades_) {
      throw SqlError(SqlState::feature_not_supported, R"(extension "{}" must be installed in schema "{}")",
                     package.name(), control.schema);
    }
    if (catalog.find_schema(control.schema) == nullptr) run(ast::CreateSchema{.name = control.schema}, command_);
    return catalog.find_schema(control.schema)->oid;
  }

  std::vector<Oid> install_required(const ExtensionPackage& package, const ExtensionControl& control) {
    waiting_.push_back(package.name());
    std::vector<Oid> required;
    for (const std::string& name : control.required) {
      if (command_.catalog.objects().find<Extension>(oid::none, name) == nullptr) install_missing(name);
      required.push_back(command_.catalog.objects().find<Extension>(oid::none, name)->oid);
    }
    waiting_.pop_back();
    return required;
  }

  void install_missing(const std::string& name) {
    if (!cascades_) {
      throw SqlError(SqlState::undefined_object, "required extension \"{}\" is not installed", name)
          .hint("Use CREATE EXTENSION ... CASCADE to install required extensions too.");
    }
    if (std::ranges::count(waiting_, name) != 0) {
      throw SqlError(SqlState::invalid_recursion, R"(cyclic dependency detected between extensions "{}" and "{}")",
                     name, waiting_.back());
    }
    command_.catalog.reserve_name(ObjectKind::extension, oid::none, name);
    if (command_.catalog.objects().find<Extension>(oid::none, name) != nullptr) return;
    command_.notify({SqlState::successful_completion, "installing required extension \"{}\"", name});
    install(name, nullptr);
  }

  Command& command_;
  /// As it was written; empty if it was not.
  std::string_view schema_;
  bool cascades_;
  /// The extensions whose requirements are being installed.
  std::vector<std::string> waiting_;
};

}  // namespace

void run(const ast::CreateExtension& statement, Command& command) {
  if (!claim_name(command, ObjectKind::extension, oid::none, statement.name, statement.if_not_exists)) return;
  refuse_inside_script(command, "CREATE");
  require_distinct(statement.options);
  const syntax::Option* schema = find_option(statement.options, "schema");
  Installer installer(command, schema != nullptr ? schema->as_text() : "",
                      find_option(statement.options, "cascade") != nullptr);
  const Oid made = installer.install(statement.name, find_option(statement.options, "new_version"));
  command.note_subject({catalog::ObjectClass::extension, made});
}

void run(const ast::UpdateExtension& statement, Command& command) {
  refuse_inside_script(command, "ALTER");
  const ast::ObjectName name{ast::ObjectType::extension, {.name = statement.name}};
  const Oid oid = find_owned_target(command, name, LockMode::access_share).object->oid;
  const std::string from = command.catalog.edit<Extension>(oid)->version;
  require_distinct(statement.options);
  const ExtensionPackage package = ExtensionPackage::named(command.context, statement.name);
  const syntax::Option* written = find_option(statement.options, "new_version");
  const std::string to(written != nullptr ? written->as_text() : wanted_version(package, nullptr));
  require_valid_file_part("extension version", to);
  if (to == from) {
    return command.notify({SqlState::successful_completion, R"(version "{}" of extension "{}" is already installed)",
                           to, statement.name});
  }
  const std::vector<std::string> path = package.update_path(from, to);
  if (path.empty()) {
    throw SqlError(SqlState::invalid_parameter_value,
                   R"(extension "{}" has no update path from version "{}" to version "{}")", statement.name, from, to);
  }
  Installer(command, "", false).update(oid, package, path);
}

}  // namespace pgwisp::ddl
