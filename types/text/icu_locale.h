#pragma once

#include <string>
#include <vector>

#include "base/sql_error.h"

namespace pgwisp {

/// Of the errors about a locale or rules that ICU does not take.
SqlState icu_error_state();

struct IcuLocale {
  /// The language tag, such as "de-DE-u-co-phonebk"; or else the name as it was given.
  std::string name;
  /// What is wrong with it. ICU would use another locale in its place.
  std::vector<SqlError> faults;
};

IcuLocale standard_icu_locale(const std::string& name);

}  // namespace pgwisp
