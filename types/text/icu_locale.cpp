#include "types/text/icu_locale.h"

#include <unicode/uloc.h>

#include <array>
#include <optional>

#include "types/text/changes.h"

namespace pgwisp {
namespace {

/// Nothing if ICU cannot make one out.
std::optional<std::string> language_of(const char* locale) {
  std::array<char, ULOC_LANG_CAPACITY> language{};
  UErrorCode status = U_ZERO_ERROR;
  uloc_getLanguage(locale, language.data(), language.size(), &status);
  if (U_FAILURE(status) || status == U_STRING_NOT_TERMINATED_WARNING) return std::nullopt;
  return language.data();
}

bool is_known_language(const std::string& language) {
  if (language.empty() || language == "root" || language == "und") return true;
  for (int index = 0; index < uloc_countAvailable(); ++index) {
    if (language_of(uloc_getAvailable(index)) == language) return true;
  }
  return false;
}

}  // namespace

SqlState icu_error_state() {
  return changes::coded_icu_errors.apply() ? SqlState::invalid_parameter_value : SqlState::internal_error;
}

IcuLocale standard_icu_locale(const std::string& name) {
  IcuLocale locale{name};
  std::array<char, 4 * ULOC_FULLNAME_CAPACITY> tag{};
  UErrorCode status = U_ZERO_ERROR;
  const int size = uloc_toLanguageTag(name.c_str(), tag.data(), tag.size(), 1, &status);
  if (U_SUCCESS(status)) {
    locale.name.assign(tag.data(), size);
  } else {
    locale.faults.push_back(SqlError(icu_error_state(), "could not convert locale name \"{}\" to language tag: {}",
                                     name, u_errorName(status)));
  }
  if (const std::optional<std::string> language = language_of(locale.name.c_str()); !language) {
    locale.faults.push_back(SqlError(icu_error_state(), "could not get language from ICU locale \"{}\"", locale.name));
  } else if (!is_known_language(*language)) {
    locale.faults.push_back(
        SqlError(icu_error_state(), R"(ICU locale "{}" has unknown language "{}")", locale.name, *language));
  }
  return locale;
}

}  // namespace pgwisp
