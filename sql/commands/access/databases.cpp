#include "base/ascii.h"
#include "catalog/cluster/cluster.h"
#include "conversion/encoding.h"
#include "sql/commands/access/roles.h"
#include "sql/commands/definitions/locales.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/objects/ownership.h"
#include "sql/commands/statements.h"
#include "types/text/changes.h"
#include "types/text/collation.h"

namespace pgwisp::ddl {
namespace {

using catalog::DatabaseDefinition;
using Options = syntax::List<syntax::Option>;

constexpr Oid pristine_template = 4;

void require_known(Options options, std::initializer_list<std::string_view> known) {
  for (const syntax::Option& option : options) {
    if (std::ranges::count(known, option.name) == 0)
      throw SqlError(SqlState::syntax_error, "option \"{}\" not recognized", option.name).at(option.location);
  }
  require_distinct(options);
}

/// Nothing if it is absent or DEFAULT.
std::optional<std::string_view> text_of(Options options, std::string_view name) {
  const syntax::Option* option = find_option(options, name);
  return option != nullptr && option->kind != syntax::Option::none ? std::optional(option->as_text()) : std::nullopt;
}

void apply_flags(DatabaseDefinition& database, Options options) {
  for (const syntax::Option& option : options) {
    if (option.name == "connection_limit") database.connection_limit = connection_limit(option);
    if (option.kind == syntax::Option::none) continue;
    if (option.name == "is_template") database.is_template = option.as_boolean();
    if (option.name == "allow_connections") database.allow_connections = option.as_boolean();
  }
  if (const auto space = text_of(options, "tablespace"); space && *space != "pg_default")
    throw SqlError(SqlState::undefined_object, "tablespace \"{}\" does not exist", *space);
}

void require_utf8(const syntax::Option* option) {
  if (option == nullptr || option->kind == syntax::Option::none) return;
  const Encoding* encoding = option->kind == syntax::Option::integer ? Encoding::find(static_cast<int>(option->value))
                                                                     : Encoding::find(option->as_text());
  if (encoding == nullptr) throw SqlError(SqlState::undefined_object, "{} is not a valid encoding name", option->text);
  if (encoding != &Encoding::utf8()) throw not_supported("a database encoding other than UTF8");
}

void require_in_version(Options options, std::string_view name, Versions versions) {
  const syntax::Option* option = find_option(options, name);
  if (option == nullptr || versions.apply()) return;
  throw SqlError(SqlState::syntax_error, "option \"{}\" not recognized", name)
      .hint("{}", versions.hint())
      .at(option->location);
}

void apply_provider(const Command& command, DatabaseDefinition& database, const DatabaseDefinition& source,
                    Options options) {
  const auto named = text_of(options, "locale_provider");
  database.provider = named ? locale_provider_named(*named, "locale") : source.provider;
  const bool is_icu = database.provider == LocaleProvider::icu;
  if (database.provider != LocaleProvider::builtin && text_of(options, "builtin_locale"))
    throw SqlError(SqlState::invalid_object_definition,
                   "BUILTIN_LOCALE cannot be specified unless locale provider is builtin");
  if (!is_icu && text_of(options, "icu_locale"))
    throw SqlError(SqlState::invalid_object_definition, "ICU locale cannot be specified unless locale provider is ICU");
  const auto rules = text_of(options, "icu_rules");
  if (rules || is_icu) database.icu_rules = rules ? std::optional<std::string>(*rules) : source.icu_rules;
  require_icu_for_rules(database.provider, database.icu_rules);
  if (database.provider == LocaleProvider::libc) return;

  const bool shares_locale = changes::standard_icu_locales.apply();
  auto locale = text_of(options, is_icu ? "icu_locale" : "builtin_locale");
  if (!locale && shares_locale) locale = text_of(options, "locale");
  if (!locale && source.provider != database.provider) {
    throw SqlError(SqlState::invalid_parameter_value, "{} must be specified",
                   !is_icu         ? "LOCALE or BUILTIN_LOCALE"
                   : shares_locale ? "LOCALE or ICU_LOCALE"
                                   : "ICU locale");
  }
  database.locale = locale ? checked_locale(command, database.provider, *locale) : source.locale;
  // ICU's refusal, and its work on the rules, come before anything is locked.
  Collation::find(database.locale, static_cast<CollationProvider>(database.provider), true, database.icu_rules);
}

void apply_locale(const Command& command, DatabaseDefinition& database, const DatabaseDefinition& source,
                  Options options) {
  const auto locale = text_of(options, "locale");
  database.collate = text_of(options, "lc_collate").value_or(locale.value_or(source.collate));
  database.ctype = text_of(options, "lc_ctype").value_or(locale.value_or(source.ctype));
  for (const std::string& name : {database.collate, database.ctype}) {
    if (!Collation::find(name)) throw SqlError(SqlState::wrong_object_type, "invalid locale name: \"{}\"", name);
  }
  apply_provider(command, database, source, options);
  if (source.oid == pristine_template) return;
  // The source's indexes are sorted under its own locale.
  const auto require_same = [](bool is_same, std::string_view what, std::string_view wanted, std::string_view had) {
    if (is_same) return;
    throw SqlError(SqlState::invalid_parameter_value,
                   "new {0} ({1}) is incompatible with the {0} of the template database ({2})", what, wanted, had)
        .hint("Keep the template's locale, or copy template0.");
  };
  require_same(Collation::find(database.collate) == Collation::find(source.collate), "locale", database.collate,
               source.collate);
  require_same(Collation::find(database.ctype) == Collation::find(source.ctype), "locale", database.ctype,
               source.ctype);
  require_same(database.provider == source.provider, "locale provider", provider_name(database.provider),
               provider_name(source.provider));
  if (database.provider != LocaleProvider::icu) return;
  require_same(database.locale == source.locale, "ICU locale", database.locale, source.locale);
  require_same(database.icu_rules == source.icu_rules, "ICU rule set", database.icu_rules.value_or(""),
               source.icu_rules.value_or(""));
}

}  // namespace

void run(const ast::CreateDatabase& statement, Command& command) {
  command.context.require_no_transaction_block("CREATE DATABASE");
  const Options options = statement.options;
  require_known(options, {"owner", "template", "encoding", "strategy", "locale", "lc_collate", "lc_ctype", "icu_locale",
                          "locale_provider", "collation_version", "tablespace", "allow_connections", "connection_limit",
                          "is_template", "oid", "icu_rules", "builtin_locale"});
  require_in_version(options, "icu_rules", changes::icu_rules);
  require_in_version(options, "builtin_locale", changes::builtin_provider);
  if (find_option(options, "oid") != nullptr) throw not_supported("choosing the OID of a database");
  const auto database = command.make<DatabaseDefinition>(oid::none, statement.name);
  if (const auto owner = text_of(options, "owner")) database->owner = command.role({ast::RoleName::named, *owner}).oid;
  require_right_to_create_databases(command);
  require_member_of(command, database->owner);
  const std::string_view template_name = text_of(options, "template").value_or("template1");
  const auto* source = command.catalog.cluster_objects().find<DatabaseDefinition>(oid::none, template_name);
  if (source == nullptr)
    throw SqlError(SqlState::invalid_catalog_name, "template database \"{}\" does not exist", template_name);
  if (!source->is_template && !catalog::has_privileges_of(command.catalog, command.catalog.role(), source->owner))
    throw SqlError(SqlState::insufficient_privilege, "permission denied to copy database \"{}\"", source->name);
  if (const std::string strategy = ascii::to_lower(text_of(options, "strategy").value_or("wal_log"));
      strategy != "wal_log" && strategy != "file_copy")
    throw SqlError(SqlState::invalid_parameter_value, "invalid create database strategy \"{}\"", strategy);
  require_utf8(find_option(options, "encoding"));
  apply_locale(command, *database, *source, options);
  apply_flags(*database, options);
  if (text_of(options, "tablespace"))
    catalog::require_privilege(command.catalog, command.catalog.role(),
                               command.catalog.get<catalog::Tablespace>(catalog::default_tablespace),
                               catalog::privilege::create);
  claim_name(command, ObjectKind::database, oid::none, database->name);
  if (!command.catalog.cluster().create_database(database, *source, command.context.transaction()))
    throw SqlError(SqlState::duplicate_database, "database \"{}\" already exists", database->name);
}

void run(const ast::AlterDatabase& statement, Command& command) {
  require_known(statement.options, {"allow_connections", "connection_limit", "is_template", "tablespace"});
  const DatabaseDefinition& database = *find_database(command, statement.name);
  command.require_owner(database);
  command.change<DatabaseDefinition>(database.oid, [&](DatabaseDefinition& changed) {
    apply_flags(changed, statement.options);
    if (database.allow_connections && !changed.allow_connections && database.oid == command.catalog.database().oid)
      throw SqlError(SqlState::invalid_parameter_value, "cannot disallow connections for current database");
  });
}

void run(const ast::DropDatabase& statement, Command& command) {
  command.context.require_no_transaction_block("DROP DATABASE");
  require_known(statement.options, {"force"});
  const DatabaseDefinition* database = find_database(command, statement.name, statement.if_exists);
  if (database == nullptr) return;
  command.require_owner(*database);
  command.catalog.lock_for_drop(database->oid);
  if (command.catalog.find(database->oid) != database) return run(statement, command);
  if (database->is_template) throw SqlError(SqlState::wrong_object_type, "cannot drop a template database");
  if (database->oid == command.catalog.database().oid)
    throw SqlError(SqlState::object_in_use, "cannot drop the currently open database");
  command.catalog.cluster().drop_database(*database, !statement.options.empty());
}

}  // namespace pgwisp::ddl
