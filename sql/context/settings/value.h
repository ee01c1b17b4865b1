#pragma once

#include <optional>
#include <vector>

#include "base/sql_error.h"
#include "sql/context/settings/definition.h"
#include "types/call_context.h"

/// The text forms of settings.
namespace pgwisp {

/// Raises 22023 for a bad value. Some settings take the parts that `text` leaves out from `current`.
SettingValue parse_setting(const SettingDefinition& definition, std::string_view text, const SettingValue& current);
/// As SHOW prints it: a number is in the largest unit that keeps it whole.
std::string show_setting(const SettingDefinition& definition, const SettingValue& value);
std::string format_setting_number(const SettingDefinition& definition, double number);
std::vector<std::string> listed_choices(const SettingDefinition& definition);

/// Any unambiguous beginning of on, off, true, false, yes or no; or 1 or 0.
std::optional<bool> parse_boolean_word(std::string_view text);
/// Splits at commas, unquoting and folding case as SQL does; none if the list is malformed.
std::optional<std::vector<std::string>> split_identifiers(std::string_view list);

/// The two halves of DateStyle, which share the value's number.
struct DateParts {
  DateStyle style = DateStyle::iso;
  DateOrder order = DateOrder::mdy;

  static DateParts of(const SettingValue& value) {
    const auto packed = static_cast<int>(value.number);
    return {static_cast<DateStyle>(packed >> 2), static_cast<DateOrder>(packed & 3)};
  }
  double number() const { return static_cast<int>(style) << 2 | static_cast<int>(order); }
};

SqlError invalid_setting(const SettingDefinition& definition, std::string_view text);

}  // namespace pgwisp
