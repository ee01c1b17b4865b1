#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "base/pg_version.h"

/// How the engine and its extensions describe a setting.
namespace pgwisp {

class Encoding;
class TimeZone;

enum class SettingType : std::uint8_t { boolean, integer, real, string, enumeration };
/// Who may change a setting, and when; as `pg_settings.context`.
enum class SettingContext : std::uint8_t { internal, postmaster, sighup, superuser_backend, backend, superuser, user };
/// Where a value came from; as `pg_settings.source`.
enum class SettingSource : std::uint8_t { built_in, file, command_line, database, client, session };

struct SettingValue {
  /// In its usual spelling; a number is in the setting's own unit.
  std::string text;
  /// A boolean, a number, the place of a choice, or a role's OID.
  double number = 0;
  const Encoding* encoding = nullptr;
  const TimeZone* time_zone = nullptr;
  SettingSource source = SettingSource::built_in;
};

struct SettingDefinition {
  enum Flag : std::uint8_t {
    /// Sent in ParameterStatus.
    reported = 1,
    /// SET takes several values, and joins them with commas.
    list = 2,
    /// The list is of identifiers, which SET quotes.
    quoted = 4,
    /// Left out of SHOW ALL and `pg_settings`.
    hidden = 8,
    kept_by_reset_all = 16,
    /// RESET refuses it, and so does the SET clause of a function.
    never_reset = 32,
  };
  /// Checks a parsed value further, and may respell it.
  using Check = void (*)(const SettingDefinition& definition, SettingValue& value, const SettingValue& current);

  std::string_view name;
  SettingType type = SettingType::string;
  SettingContext context = SettingContext::user;
  std::string_view default_text;
  double min = 0;
  double max = 0;
  std::string_view unit;
  /// Separated by commas. Those after a semicolon are accepted but not listed.
  std::string_view choices;
  int flags = 0;
  Check check = nullptr;
  /// A name has several definitions if more than its flags has changed.
  Versions versions;
  /// Flags that it has only in some of its versions.
  int later_flags = 0;
  Versions later_flag_versions;

  bool has(Flag flag) const { return ((flags | (later_flag_versions.apply() ? later_flags : 0)) & flag) != 0; }
  constexpr SettingDefinition in(Versions which) const {
    SettingDefinition changed = *this;
    changed.versions = which;
    return changed;
  }
  constexpr SettingDefinition with(int more_flags, Versions which) const {
    SettingDefinition changed = *this;
    changed.later_flags = more_flags;
    changed.later_flag_versions = which;
    return changed;
  }
  constexpr SettingDefinition with(int more_flags) const {
    SettingDefinition changed = *this;
    changed.flags |= more_flags;
    return changed;
  }
  constexpr SettingDefinition checked_by(Check function) const {
    SettingDefinition changed = *this;
    changed.check = function;
    return changed;
  }
};

/// The vocabulary of a table of settings.
namespace setting_table {

using enum SettingContext;
inline constexpr double int_max = std::numeric_limits<std::int32_t>::max();
inline constexpr double real_max = std::numeric_limits<double>::max();

constexpr SettingDefinition boolean(std::string_view name, SettingContext context, std::string_view value) {
  return {name, SettingType::boolean, context, value};
}
constexpr SettingDefinition integer(std::string_view name, SettingContext context, std::string_view value, double min,
                                    double max, std::string_view unit = {}) {
  return {name, SettingType::integer, context, value, min, max, unit};
}
constexpr SettingDefinition real(std::string_view name, SettingContext context, std::string_view value, double min,
                                 double max, std::string_view unit = {}) {
  return {name, SettingType::real, context, value, min, max, unit};
}
constexpr SettingDefinition string(std::string_view name, SettingContext context, std::string_view value = {}) {
  return {name, SettingType::string, context, value};
}
constexpr SettingDefinition choice(std::string_view name, SettingContext context, std::string_view value,
                                   std::string_view choices) {
  return {name, SettingType::enumeration, context, value, 0, 0, {}, choices};
}

}  // namespace setting_table
}  // namespace pgwisp
