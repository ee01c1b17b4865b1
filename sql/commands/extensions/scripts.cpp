#include "sql/commands/extensions/scripts.h"

#include "sql/commands/extensions/members.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/routine_scope.h"
#include "sql/statements/snapshot_scope.h"
#include "storage/snapshot.h"
#include "storage/transaction.h"
#include "types/text/quoting.h"

namespace pgwisp::ddl {
namespace {

using catalog::Extension;

class InstallingScope {
 public:
  InstallingScope(catalog::Transaction& catalog, Oid extension) : catalog_(catalog) {
    catalog.installing_extension = extension;
  }
  InstallingScope(const InstallingScope&) = delete;
  InstallingScope& operator=(const InstallingScope&) = delete;
  ~InstallingScope() { catalog_.installing_extension = oid::none; }

 private:
  catalog::Transaction& catalog_;
};

/// Whether the script is to run as the first superuser, as that of a trusted extension does for others.
bool needs_superuser_lent(const Command& command, const Extension& extension, const ExtensionControl& control,
                          bool is_update) {
  if (!control.superuser || command.is_superuser()) return false;
  const catalog::Transaction& catalog = command.catalog;
  if (control.trusted &&
      (held_privileges(catalog, catalog.role(), catalog.database()) & catalog::privilege::create) != 0)
    return true;
  const std::string_view verb = is_update ? "update" : "create";
  throw SqlError(SqlState::insufficient_privilege, "permission denied to {} extension \"{}\"", verb, extension.name)
      .hint("Must {} to {} this extension.",
            control.trusted ? "have CREATE privilege on current database" : "be superuser", verb);
}

void replace_all(std::string& text, std::string_view word, std::string_view replacement) {
  std::string changed;
  std::size_t done = 0;
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, done)) {
    changed.append(text, done, at - done).append(replacement);
    done = at + word.size();
  }
  if (done != 0) text = std::move(changed.append(text, done));
}

/// A name with a quoting character could end the string or the body that the placeholder is in.
void fill_in_name(std::string& script, std::string_view placeholder, const std::string& name) {
  if (script.find(placeholder) == std::string::npos) return;
  if (name.find_first_of("\"$'\\") != std::string::npos) {
    throw SqlError(SqlState::invalid_text_representation,
                   R"(invalid character in the name for {}: must not contain any of ""$'\")", placeholder);
  }
  replace_all(script, placeholder, quote_identifier(name));
}

/// Scripts begin with a line that stops psql from running them.
std::string without_echo_lines(std::string_view script) {
  std::string kept;
  while (!script.empty()) {
    const std::string_view line = script.substr(0, std::min(script.find('\n'), script.size() - 1) + 1);
    kept += line.starts_with("\\echo") ? "\n" : line;
    script.remove_prefix(line.size());
  }
  return kept;
}

/// A script runs as the body of a routine with these clauses would.
catalog::Routine setting_of_script(const Command& command, const Extension& extension, bool as_superuser) {
  const catalog::Transaction& catalog = command.catalog;
  std::string path = quote_identifier(catalog.schema_name(extension.member_schema));
  for (const Oid required : extension.required) {
    const Oid schema = catalog.get<Extension>(required).member_schema;
    if (schema != catalog::system_schema) path += ", " + quote_identifier(catalog.schema_name(schema));
  }
  catalog::Routine routine;
  routine.security_definer = as_superuser;
  routine.settings = {{"search_path", path + ", pg_temp"}, {"check_function_bodies", "off"}};
  if (command.context.setting("client_min_messages") != "error")
    routine.settings.push_back({"client_min_messages", "warning"});
  return routine;
}

void run_script_statement(const std::shared_ptr<const ParsedText>& script, const syntax::Statement& statement,
                          RoutineContext& session) {
  const auto* utility = statement.as<syntax::UtilityStatement>();
  if (utility != nullptr && utility->as<syntax::TransactionCommand>() != nullptr)
    throw SqlError(SqlState::feature_not_supported,
                   "transaction control statements are not allowed within an extension script");
  if (statement.as<syntax::CopyStatement>() != nullptr) throw not_supported("COPY in an extension script");
  const storage::Snapshot snapshot(session.transaction());
  const SnapshotScope scope(session, snapshot);
  PreparedStatement prepared;
  prepared.set_text(statement.text);
  prepared.compile_part(script, statement, {}, Planning::required, session);
  Portal portal(session);
  portal.open(prepared);
  portal.start();
  portal.run(discarding_sink(), 0);
  session.apply_settings();
}

void run_script_text(const std::string& text, const Extension& extension, RoutineContext& session) {
  int location = -1;
  try {
    const auto script = std::make_shared<const ParsedText>(text);
    for (const syntax::Statement& statement : script->statements) {
      check_interrupts();
      location = static_cast<int>(text.find_first_not_of(" \t\n", statement.location));
      run_script_statement(script, statement, session);
    }
  } catch (SqlError& error) {
    location = std::max({location, std::exchange(error.fields().location, -1), 0});
    const std::string_view before = std::string_view(text).substr(0, location);
    error.add_context(fmt::format(R"(script for version "{}" of extension "{}", near line {})", extension.version,
                                  extension.name, std::ranges::count(before, '\n') + 1));
    throw;
  }
}

}  // namespace

void run_extension_script(Command& command, Oid extension_oid, const ExtensionPackage& package,
                          const ExtensionControl& control, const std::string& from) {
  catalog::Transaction& catalog = command.catalog;
  const Extension extension = catalog.get<Extension>(extension_oid);
  const bool as_superuser = needs_superuser_lent(command, extension, control, !from.empty());
  std::string script = without_echo_lines(package.script(from, extension.version));
  if (script.empty()) return;
  fill_in_name(script, "@extowner@", catalog.get<catalog::Role>(catalog.role()).name);
  if (!control.relocatable || package.built_in() != nullptr)
    fill_in_name(script, "@extschema@", catalog.schema_name(extension.member_schema));
  if (!control.module_pathname.empty()) replace_all(script, "MODULE_PATHNAME", control.module_pathname);

  auto& session = static_cast<RoutineContext&>(command.context);
  RoutineScope scope(setting_of_script(command, extension, as_superuser), session);
  const InstallingScope installing(catalog, extension_oid);
  run_script_text(script, extension, session);
  scope.leave();
  note_initial_acls(command, extension_oid);
}

}  // namespace pgwisp::ddl
