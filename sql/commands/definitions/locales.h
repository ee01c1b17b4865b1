#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sql/commands/command.h"

/// What CREATE COLLATION and CREATE DATABASE share.
namespace pgwisp::ddl {

using LocaleProvider = catalog::CollationDefinition::Provider;

/// Raises 42P17, which calls it a `kind` provider, unless the version has one of this name.
LocaleProvider locale_provider_named(std::string_view name, std::string_view kind);
std::string_view provider_name(LocaleProvider provider);

/// The spelling to keep of a locale of ICU or of the builtin provider. Raises an error for one that cannot be used.
std::string checked_locale(const Command& command, LocaleProvider provider, std::string_view locale);

/// Raises 42P17 if there are rules, and the provider takes none.
void require_icu_for_rules(LocaleProvider provider, const std::optional<std::string>& rules);

}  // namespace pgwisp::ddl
