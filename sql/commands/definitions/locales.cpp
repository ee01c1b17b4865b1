#include "sql/commands/definitions/locales.h"

#include "base/ascii.h"
#include "sql/context/settings/settings.h"
#include "types/text/changes.h"
#include "types/text/collation.h"
#include "types/text/icu_locale.h"

namespace pgwisp::ddl {
namespace {

/// As `icu_validation_level` says. Its levels below a notice stay silent.
void report_locale_fault(const Command& command, const SqlError& fault) {
  const Settings& settings = command.context.settings();
  const std::string_view level = settings.value(*settings.find("icu_validation_level")).text;
  if (level == "error") throw SqlError(fault);
  if (level == "warning" || level == "notice")
    command.notify(fault, level == "warning" ? Severity::warning : Severity::notice);
}

std::string checked_builtin_locale(std::string_view locale) {
  const std::string_view name = locale == "C.UTF8" ? "C.UTF-8" : locale;
  if (Collation::find(name, CollationProvider::builtin)) return std::string(name);
  throw SqlError(SqlState::wrong_object_type, "invalid locale name \"{}\" for builtin provider", locale);
}

}  // namespace

LocaleProvider locale_provider_named(std::string_view name, std::string_view kind) {
  for (const LocaleProvider provider : {LocaleProvider::libc, LocaleProvider::icu}) {
    if (ascii::equal_ignoring_case(name, provider_name(provider))) return provider;
  }
  const bool is_builtin = ascii::equal_ignoring_case(name, provider_name(LocaleProvider::builtin));
  if (is_builtin && changes::builtin_provider.apply()) return LocaleProvider::builtin;
  throw SqlError(SqlState::invalid_object_definition, "unrecognized {} provider: {}", kind, ascii::to_lower(name))
      .hint("{}", is_builtin ? changes::builtin_provider.hint() : "");
}

std::string_view provider_name(LocaleProvider provider) {
  return provider == LocaleProvider::builtin ? "builtin" : provider == LocaleProvider::icu ? "icu" : "libc";
}

std::string checked_locale(const Command& command, LocaleProvider provider, std::string_view locale) {
  if (provider == LocaleProvider::builtin) return checked_builtin_locale(locale);
  if (!changes::standard_icu_locales.apply()) return std::string(locale);
  const IcuLocale standard = standard_icu_locale(std::string(locale));
  if (standard.name != locale)
    command.notify(
        {SqlState::successful_completion, R"(using standard form "{}" for ICU locale "{}")", standard.name, locale});
  for (const SqlError& fault : standard.faults) report_locale_fault(command, fault);
  return standard.name;
}

void require_icu_for_rules(LocaleProvider provider, const std::optional<std::string>& rules) {
  if (!rules || provider == LocaleProvider::icu) return;
  throw SqlError(SqlState::invalid_object_definition, "ICU rules cannot be specified unless locale provider is ICU");
}

}  // namespace pgwisp::ddl
