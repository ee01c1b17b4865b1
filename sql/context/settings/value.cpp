#include "sql/context/settings/value.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "base/ascii.h"
#include "conversion/utf8.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_identifier_size = 63;

struct Unit {
  std::string_view name;
  /// In bytes or microseconds.
  double size;
};

constexpr Unit memory_units[] = {{"TB", 0x1p40}, {"GB", 0x1p30}, {"MB", 0x1p20}, {"kB", 0x1p10}, {"B", 1}};
constexpr Unit time_units[] = {{"d", 864e8}, {"h", 36e8}, {"min", 6e7}, {"s", 1e6}, {"ms", 1e3}, {"us", 1}};

bool measures_memory(const SettingDefinition& definition) { return definition.unit.ends_with('B'); }

std::span<const Unit> units_of(const SettingDefinition& definition) {
  return measures_memory(definition) ? std::span<const Unit>(memory_units) : std::span<const Unit>(time_units);
}

double own_unit_size(const SettingDefinition& definition) {
  if (definition.unit == "8kB") return 8192;
  return std::ranges::find(units_of(definition), definition.unit, &Unit::name)->size;
}

/// A fraction is rounded to the next smaller unit, so 30.1GB is a whole number of megabytes.
double to_own_unit(const SettingDefinition& definition, double number, std::string_view unit_name,
                   std::string_view text) {
  const std::span<const Unit> units = units_of(definition);
  const auto unit = std::ranges::find(units, unit_name, &Unit::name);
  if (unit == units.end()) {
    throw invalid_setting(definition, text)
        .hint("Valid units for this parameter are {}.", measures_memory(definition)
                                                            ? R"("B", "kB", "MB", "GB", and "TB")"
                                                            : R"("us", "ms", "s", "min", "h", and "d")");
  }
  double amount = number * unit->size;
  if (const auto smaller = unit + 1; smaller != units.end()) amount = std::rint(amount / smaller->size) * smaller->size;
  return amount / own_unit_size(definition);
}

double parse_number(const SettingDefinition& definition, const std::string& text) {
  const bool whole = definition.type == SettingType::integer;
  char* end = nullptr;
  errno = 0;
  auto number = static_cast<double>(std::strtol(text.c_str(), &end, 0));
  if (!whole || *end == '.' || *end == 'e' || *end == 'E' || errno == ERANGE) {
    errno = 0;
    number = std::strtod(text.c_str(), &end);
  }
  if (end == text.c_str() || errno == ERANGE || std::isnan(number)) throw invalid_setting(definition, text);
  if (const std::string_view unit = ascii::trim(end); !unit.empty()) {
    if (definition.unit.empty()) throw invalid_setting(definition, text);
    number = to_own_unit(definition, number, unit, text);
  }
  if (!whole) return number;
  number = std::rint(number) + 0.0;
  if (number > setting_table::int_max || number < -setting_table::int_max - 1) {
    throw invalid_setting(definition, text).hint("Value exceeds integer range.");
  }
  return number;
}

SettingValue number_value(const SettingDefinition& definition, std::string_view text) {
  const double number = parse_number(definition, std::string(text));
  if (number < definition.min || number > definition.max) {
    throw SqlError(
        SqlState::invalid_parameter_value, "{}{}{} is outside the valid range for parameter \"{}\" ({} .. {})",
        format_setting_number(definition, number), definition.unit.empty() ? "" : " ", definition.unit, definition.name,
        format_setting_number(definition, definition.min), format_setting_number(definition, definition.max));
  }
  return {.text = format_setting_number(definition, number), .number = number};
}

SettingValue boolean_value(const SettingDefinition& definition, std::string_view text) {
  const std::optional<bool> value = parse_boolean_word(text);
  if (!value) {
    throw SqlError(SqlState::invalid_parameter_value, "parameter \"{}\" requires a Boolean value", definition.name);
  }
  return {.text = *value ? "on" : "off", .number = *value ? 1.0 : 0.0};
}

std::vector<std::string> split_choices(std::string_view choices) {
  std::vector<std::string> words;
  for (std::size_t start = 0; start < choices.size();) {
    const std::size_t end = std::min(choices.find_first_of(",;", start), choices.size());
    words.emplace_back(choices.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

SettingValue choice_value(const SettingDefinition& definition, std::string_view text) {
  std::string word = ascii::to_lower(text);
  if (word == "true" || word == "yes" || word == "1") word = "on";
  if (word == "false" || word == "no" || word == "0") word = "off";
  if (word == "debug") word = "debug2";
  const std::vector<std::string> choices = split_choices(definition.choices);
  const auto is_meant = [&](const std::string& choice) { return ascii::equal_ignoring_case(choice, word); };
  if (const auto found = std::ranges::find_if(choices, is_meant); found != choices.end()) {
    return {.text = *found, .number = static_cast<double>(found - choices.begin())};
  }
  std::string available;
  for (const std::string& choice : listed_choices(definition)) available += (available.empty() ? "" : ", ") + choice;
  throw invalid_setting(definition, text).hint("Available values: {}.", available);
}

/// Takes one name, and the blanks around it, off the front of `rest`.
std::optional<std::string> take_identifier(std::string_view& rest) {
  rest = ascii::trim(rest);
  std::string name;
  if (rest.starts_with('"')) {
    do {
      const std::size_t close = rest.find('"', 1);
      if (close == std::string_view::npos) return std::nullopt;
      name += rest.substr(1, close - 1);
      rest.remove_prefix(close + 1);
      if (rest.starts_with('"')) name += '"';
    } while (rest.starts_with('"'));
  } else {
    for (; !rest.empty() && rest[0] != ',' && !ascii::is_space(rest[0]); rest.remove_prefix(1)) {
      name += ascii::to_lower(rest[0]);
    }
    if (name.empty()) return std::nullopt;
  }
  rest = ascii::trim(rest);
  return std::string(utf8::truncate(name, max_identifier_size));
}

}  // namespace

SettingValue parse_setting(const SettingDefinition& definition, std::string_view text, const SettingValue& current) {
  SettingValue value;
  switch (definition.type) {
    case SettingType::boolean: value = boolean_value(definition, text); break;
    case SettingType::enumeration: value = choice_value(definition, text); break;
    case SettingType::string: value.text = text; break;
    default: value = number_value(definition, text);
  }
  if (definition.check != nullptr) definition.check(definition, value, current);
  return value;
}

std::string format_setting_number(const SettingDefinition& definition, double number) {
  return definition.type == SettingType::integer ? fmt::format("{:.0f}", number) : fmt::format("{:g}", number);
}

std::string show_setting(const SettingDefinition& definition, const SettingValue& value) {
  if (definition.unit.empty() || value.number <= 0) return value.text;
  const double amount = value.number * own_unit_size(definition);
  const std::span<const Unit> units = units_of(definition);
  const auto unit = std::ranges::find_if(units.begin(), units.end() - 1, [&](const Unit& candidate) {
    const double count = amount / candidate.size;
    return count >= 1 && std::abs(std::rint(count) / count - 1) <= 1e-14;
  });
  return format_setting_number(definition, amount / unit->size) + std::string(unit->name);
}

std::vector<std::string> listed_choices(const SettingDefinition& definition) {
  return split_choices(definition.choices.substr(0, definition.choices.find(';')));
}

std::optional<bool> parse_boolean_word(std::string_view text) {
  const std::string word = ascii::to_lower(text);
  const auto begins = [&](std::string_view whole) { return !word.empty() && whole.starts_with(word); };
  if (begins("true") || begins("yes") || word == "on" || word == "1") return true;
  if (begins("false") || begins("no") || word == "off" || word == "of" || word == "0") return false;
  return std::nullopt;
}

std::optional<std::vector<std::string>> split_identifiers(std::string_view list) {
  std::vector<std::string> names;
  if (ascii::trim(list).empty()) return names;
  while (std::optional<std::string> name = take_identifier(list)) {
    names.push_back(std::move(*name));
    if (list.empty()) return names;
    if (list[0] != ',') break;
    list.remove_prefix(1);
  }
  return std::nullopt;
}

SqlError invalid_setting(const SettingDefinition& definition, std::string_view text) {
  return {SqlState::invalid_parameter_value, "invalid value for parameter \"{}\": \"{}\"", definition.name, text};
}

}  // namespace pgwisp
