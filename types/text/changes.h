#pragma once

#include "base/pg_version.h"

/// How text and collations differ between versions.
namespace pgwisp::changes {

/// An ICU collation may have rules.
inline constexpr Versions icu_rules = since(16);
/// An ICU locale is checked, and kept as a language tag. A database's LOCALE is its provider's too.
inline constexpr Versions standard_icu_locales = since(16);
/// The provider `builtin`, with the locales C and C.UTF-8.
inline constexpr Versions builtin_provider = since(17);
/// `parse_ident` takes a vertical tab for a blank.
inline constexpr Versions vertical_tab_in_names = since(17);
/// The parameters of `string_agg` have names.
inline constexpr Versions named_string_agg = since(17);
/// So have those of the `regexp_` functions.
inline constexpr Versions named_regexp_functions = since(18);
/// The builtin provider's locale PG_UNICODE_FAST.
inline constexpr Versions full_unicode_locale = since(18);
/// A locale or rules that ICU refuses give 22023, not XX000.
inline constexpr Versions coded_icu_errors = since(18);
/// LIKE and the searches for substrings work under nondeterministic collations.
inline constexpr Versions nondeterministic_searches = since(18);

}  // namespace pgwisp::changes
