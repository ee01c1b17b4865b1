#pragma once

#include <unicode/ucol.h>

#include <string>
#include <string_view>

/// The rules that a user adds to a collation of ICU's.
namespace pgwisp {

/// Raises 54000 for rules that would take too long to compile, since ICU cannot be stopped at that.
void require_modest_rules(std::string_view rules);

/// The locale's rules and then these. The settings in the locale's name do not carry over, as in PostgreSQL.
UCollator* open_with_rules(const std::string& locale, const std::string& rules, UErrorCode& status);

}  // namespace pgwisp
