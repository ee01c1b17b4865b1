#pragma once

#include <array>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "base/sql_error.h"
#include "sql/context/settings/definition.h"
#include "types/call_context.h"

namespace pgwisp {

/// The server's defaults, which every session starts from.
class SettingValues {
 public:
  using Assignments = std::vector<std::pair<std::string, std::string>>;

  /// Raises an error for an unknown setting, a read-only one or a bad value.
  explicit SettingValues(const Assignments& from_command_line, const Assignments& from_file = {});

  /// Empty for a custom setting.
  const SettingValue& of(const SettingDefinition& definition) const;

 private:
  friend class Settings;

  void assign(const Assignments& assignments, SettingSource source);

  std::unordered_map<const SettingDefinition*, SettingValue> values_;
  std::array<const SettingValue*, static_cast<std::size_t>(Setting::count)> active_{};
  /// A later one overrides an earlier one.
  std::vector<std::pair<std::string, SettingValue>> custom_;
};

/// How long an assignment holds.
enum class SettingScope : std::uint8_t {
  /// Until the transaction ends.
  local,
  /// Until it is changed again, if the transaction commits.
  session,
  /// The same whatever the transaction does, and RESET comes back to it.
  start_up,
};

/// One session's values, with the log that undoes them. It holds only those that differ from the server's,
/// and leaves parsing and privileges to its callers.
class Settings {
 public:
  explicit Settings(std::shared_ptr<const SettingValues> defaults);

  const SettingValues& defaults() const { return *defaults_; }
  /// Every value that came from the old ones gives way, in the log too. Those for a session's start stay as they are.
  void replace_defaults(std::shared_ptr<const SettingValues> defaults);

  const SettingValue& operator[](Setting setting) const { return *active_[static_cast<std::size_t>(setting)]; }
  int integer(Setting setting) const { return static_cast<int>((*this)[setting].number); }
  const FormatSettings& formats() const { return formats_; }
  /// Changes whenever a value may have.
  std::uint64_t version() const { return version_; }

  /// Custom settings included; null if there is none.
  const SettingDefinition* find(std::string_view name) const;
  /// Defines a dotted name on first use. Raises 42704 for any other unknown name, and 42602 for a malformed one.
  const SettingDefinition& find_or_define(std::string_view name);
  const SettingValue& value(const SettingDefinition& definition) const;
  const SettingValue& reset_value(const SettingDefinition& definition) const;

  void assign(const SettingDefinition& definition, SettingValue value, SettingScope scope);
  void reset_all();
  /// Grows with each assignment to the setting that is not local.
  std::uint64_t lasting_assignments(const SettingDefinition& definition) {
    return entry_of(definition).lasting_assignments;
  }

  /// A place in the log that `roll_back_to` can return to.
  std::size_t mark() { return newest_mark_ = log_.size(); }
  void roll_back_to(std::size_t mark) noexcept;
  /// Keeps the transaction's assignments but for the local ones.
  void commit() noexcept;

 private:
  struct Entry {
    SettingValue current;
    SettingValue after_commit;
    SettingValue reset;
    /// The log's size after this entry's newest change in it, or 0.
    std::size_t logged_until = 0;
    std::uint64_t lasting_assignments = 0;
  };
  struct Change {
    Entry* entry;
    SettingValue current;
    SettingValue after_commit;
    std::size_t logged_until;
  };
  struct Custom {
    std::string name;
    SettingDefinition definition;
  };

  Entry& entry_of(const SettingDefinition& definition);
  SettingValue default_of(const SettingDefinition& definition) const;
  void note_change() noexcept;

  std::shared_ptr<const SettingValues> defaults_;
  std::array<const SettingValue*, static_cast<std::size_t>(Setting::count)> active_;
  FormatSettings formats_;
  std::uint64_t version_ = 0;
  std::map<const SettingDefinition*, Entry> entries_;
  /// By lower-case name.
  std::map<std::string, Custom> custom_;
  std::vector<Change> log_;
  std::size_t newest_mark_ = 0;
};

/// The 42704 error.
SqlError unknown_setting(std::string_view name);
/// Whether it is two or more plain identifiers with dots between them.
bool is_custom_setting_name(std::string_view name);

}  // namespace pgwisp
