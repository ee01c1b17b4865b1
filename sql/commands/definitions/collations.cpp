#include "catalog/privileges.h"
#include "sql/commands/definitions/locales.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "types/text/changes.h"
#include "types/text/collation.h"

namespace pgwisp::ddl {
namespace {

using catalog::CollationDefinition;
using Provider = CollationDefinition::Provider;
using Options = syntax::List<syntax::Option>;

void copy_collation(Command& command, CollationDefinition& collation, const syntax::Option& from) {
  const auto words =
      from.type_name != nullptr ? name_of(*from.type_name) : catalog::QualifiedName::from_parts(from.names);
  const auto& model = command.catalog.get<CollationDefinition>(
      bind_collation({words.database, words.schema, words.name}, command.context));
  if (model.provider == Provider::database_default)
    throw SqlError(SqlState::invalid_object_definition, "collation \"default\" cannot be copied");
  collation.provider = model.provider;
  collation.locale = model.locale;
  collation.ctype = model.ctype;
  collation.rules = model.rules;
  collation.deterministic = model.deterministic;
}

void define_collation(const Command& command, CollationDefinition& collation, Options options) {
  const auto text = [&](std::string_view name) {
    const syntax::Option* option = find_option(options, name);
    return option != nullptr ? std::optional<std::string>(option->as_text()) : std::nullopt;
  };
  const auto locale_or = [&](std::string_view part) {
    const std::string_view wanted = collation.provider == Provider::libc ? part : "locale";
    if (const auto found = text("locale") ? text("locale") : text(wanted)) return *found;
    throw SqlError(SqlState::invalid_object_definition, "parameter \"{}\" must be specified", wanted);
  };
  collation.provider = locale_provider_named(text("provider").value_or("libc"), "collation");
  if (const auto* deterministic = find_option(options, "deterministic"))
    collation.deterministic = deterministic->as_boolean();
  if (text("locale") && (text("lc_collate") || text("lc_ctype")))
    throw SqlError(SqlState::syntax_error, "conflicting or redundant options");
  collation.locale = locale_or("lc_collate");
  collation.ctype = locale_or("lc_ctype");
  if (collation.provider != Provider::libc)
    collation.locale = collation.ctype = checked_locale(command, collation.provider, collation.locale);
  if (!collation.deterministic && collation.provider != Provider::icu)
    throw SqlError(SqlState::feature_not_supported, "nondeterministic collations not supported with this provider");
  collation.rules = text("rules");
  require_icu_for_rules(collation.provider, collation.rules);
  for (const std::string& locale : {collation.locale, collation.ctype}) {
    if (!Collation::find(locale, static_cast<CollationProvider>(collation.provider), collation.deterministic,
                         collation.rules))
      throw SqlError(SqlState::invalid_parameter_value, "could not create locale \"{}\"", locale);
  }
}

}  // namespace

void run(const ast::CreateCollation& statement, Command& command) {
  static constexpr std::string_view known[] = {"from",     "locale",        "lc_collate", "lc_ctype",
                                               "provider", "deterministic", "version"};
  const auto collation =
      command.make<CollationDefinition>(creation_schema(command, statement.name), statement.name.name);
  for (const syntax::Option& option : statement.options) {
    const bool is_rules = option.name == "rules";
    if (is_rules ? !changes::icu_rules.apply() : std::ranges::count(known, option.name) == 0)
      throw SqlError(SqlState::syntax_error, "collation attribute \"{}\" not recognized", option.name)
          .hint("{}", is_rules ? changes::icu_rules.hint() : "")
          .at(option.location);
  }
  require_distinct(statement.options);
  if (const syntax::Option* from = find_option(statement.options, "from")) {
    if (statement.options.size() > 1) throw SqlError(SqlState::syntax_error, "conflicting or redundant options");
    copy_collation(command, *collation, *from);
  } else {
    define_collation(command, *collation, statement.options);
  }
  if (claim_name(command, ObjectKind::collation, collation->schema, collation->name, statement.if_not_exists))
    command.catalog.put(collation);
}

/// No index outlives the process, so none was built with another version of a collation.
void run(const ast::RefreshCollation& statement, Command& command) {
  const Target target = find_target(command, statement.target, LockMode::access_share);
  catalog::require_ownership(command.catalog, *target.object);
  command.notify({SqlState::successful_completion, "version has not changed"});
}

}  // namespace pgwisp::ddl
