#include "sql/context/settings/settings.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "conversion/encoding.h"
#include "sql/context/settings/value.h"
#include "types/time/zones/time_zone.h"

namespace pgwisp {
namespace {

void check_custom_name(std::string_view name) {
  if (name.find('.') == std::string_view::npos) throw unknown_setting(name);
  if (!is_custom_setting_name(name)) {
    throw SqlError(SqlState::invalid_name, "invalid configuration parameter name \"{}\"", name)
        .detail("Custom parameter names must be two or more simple identifiers separated by dots.");
  }
}

}  // namespace

bool is_custom_setting_name(std::string_view name) {
  bool at_start = true;
  const auto fits = [&](char c) {
    const bool can_start = ascii::is_letter(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
    const bool was_at_start = std::exchange(at_start, c == '.');
    return can_start || (!was_at_start && (c == '.' || c == '$' || ascii::is_digit(c)));
  };
  return name.find('.') != std::string_view::npos && std::ranges::all_of(name, fits) && !at_start;
}

SqlError unknown_setting(std::string_view name) {
  return SqlError(SqlState::undefined_object, "unrecognized configuration parameter \"{}\"", name)
      .found_in(versions_with_setting(name));
}

SettingValues::SettingValues(const Assignments& from_command_line, const Assignments& from_file) {
  for (const std::span<const SettingDefinition> table : setting_tables()) {
    for (const SettingDefinition& definition : table) {
      // The session reads an active setting of another version as its default.
      if (definition.versions.apply() || table.data() == active_settings().data())
        values_[&definition] = parse_setting(definition, definition.default_text, {});
    }
  }
  for (std::size_t index = 0; index < active_.size(); ++index) active_[index] = &values_[&active_settings()[index]];
  assign(from_file, SettingSource::file);
  assign(from_command_line, SettingSource::command_line);
}

void SettingValues::assign(const Assignments& assignments, SettingSource source) {
  for (auto [name, text] : assignments) {
    std::ranges::replace(name, '-', '_');
    const SettingDefinition* definition = find_setting(name);
    if (definition == nullptr) {
      check_custom_name(name);
      custom_.emplace_back(name, SettingValue{.text = text, .source = source});
      continue;
    }
    if (definition->context == SettingContext::internal || definition->has(SettingDefinition::kept_by_reset_all)) {
      throw SqlError(SqlState::cant_change_runtime_param, "parameter \"{}\" cannot be changed", definition->name);
    }
    SettingValue& value = values_[definition];
    value = parse_setting(*definition, text, value);
    value.source = source;
  }
}

const SettingValue& SettingValues::of(const SettingDefinition& definition) const {
  static const SettingValue empty;
  const auto found = values_.find(&definition);
  return found == values_.end() ? empty : found->second;
}

Settings::Settings(std::shared_ptr<const SettingValues> defaults)
    : defaults_(std::move(defaults)), active_(defaults_->active_) {
  for (const auto& [name, value] : defaults_->custom_) assign(find_or_define(name), value, SettingScope::start_up);
  note_change();
}

SettingValue Settings::default_of(const SettingDefinition& definition) const {
  SettingValue found = defaults_->of(definition);
  for (const auto& [name, value] : defaults_->custom_) {
    if (ascii::equal_ignoring_case(name, definition.name)) found = value;
  }
  return found;
}

void Settings::replace_defaults(std::shared_ptr<const SettingValues> defaults) {
  const auto is_for_start = [](const SettingDefinition& definition) {
    return definition.context == SettingContext::backend || definition.context == SettingContext::superuser_backend;
  };
  for (const auto& [definition, value] : defaults->values_) {
    if (is_for_start(*definition)) entry_of(*definition);
  }
  for (const auto& [name, value] : defaults->custom_) entry_of(find_or_define(name));
  defaults_ = std::move(defaults);
  for (std::size_t index = 0; index < active_.size(); ++index) active_[index] = &value(active_settings()[index]);
  note_change();
  for (auto& [definition, entry] : entries_) {
    if (is_for_start(*definition) || definition->context == SettingContext::internal ||
        definition->has(SettingDefinition::kept_by_reset_all))
      continue;
    std::vector<SettingValue*> values{&entry.current, &entry.after_commit, &entry.reset};
    for (Change& change : log_) {
      if (change.entry == &entry) values.insert(values.end(), {&change.current, &change.after_commit});
    }
    for (SettingValue* value : values) {
      if (value->source <= SettingSource::command_line) *value = default_of(*definition);
    }
  }
  note_change();
}

const SettingDefinition* Settings::find(std::string_view name) const {
  if (name.find('.') == std::string_view::npos) return find_setting(name);
  const auto found = custom_.find(ascii::to_lower(name));
  return found == custom_.end() ? find_setting(name) : &found->second.definition;
}

const SettingDefinition& Settings::find_or_define(std::string_view name) {
  if (const SettingDefinition* found = find(name)) return *found;
  check_custom_name(name);
  Custom& custom = custom_.emplace(ascii::to_lower(name), Custom{.name = std::string(name)}).first->second;
  custom.definition = {.name = custom.name, .flags = SettingDefinition::hidden};
  return custom.definition;
}

const SettingValue& Settings::value(const SettingDefinition& definition) const {
  const auto found = entries_.find(&definition);
  return found == entries_.end() ? defaults_->of(definition) : found->second.current;
}

const SettingValue& Settings::reset_value(const SettingDefinition& definition) const {
  const auto found = entries_.find(&definition);
  return found == entries_.end() ? defaults_->of(definition) : found->second.reset;
}

Settings::Entry& Settings::entry_of(const SettingDefinition& definition) {
  if (const auto found = entries_.find(&definition); found != entries_.end()) return found->second;
  const SettingValue& initial = defaults_->of(definition);
  Entry& entry = entries_.emplace(&definition, Entry{initial, initial, initial}).first->second;
  for (std::size_t index = 0; index < active_.size(); ++index) {
    if (&active_settings()[index] == &definition) active_[index] = &entry.current;
  }
  return entry;
}

void Settings::assign(const SettingDefinition& definition, SettingValue value, SettingScope scope) {
  Entry& entry = entry_of(definition);
  if (scope == SettingScope::start_up) {
    entry.reset = value;
  } else if (entry.logged_until <= newest_mark_) {
    log_.push_back({&entry, entry.current, entry.after_commit, entry.logged_until});
    entry.logged_until = log_.size();
  }
  if (scope != SettingScope::local) {
    entry.after_commit = value;
    ++entry.lasting_assignments;
  }
  entry.current = std::move(value);
  note_change();
}

void Settings::reset_all() {
  for (auto& [definition, entry] : entries_) {
    const bool changed =
        entry.current.source == SettingSource::session || entry.after_commit.source == SettingSource::session;
    if (changed && !definition->has(SettingDefinition::kept_by_reset_all)) {
      assign(*definition, entry.reset, SettingScope::session);
    }
  }
}

void Settings::roll_back_to(std::size_t mark) noexcept {
  newest_mark_ = mark;
  if (log_.size() <= mark) return;
  for (; log_.size() > mark; log_.pop_back()) {
    Change& change = log_.back();
    change.entry->current = std::move(change.current);
    change.entry->after_commit = std::move(change.after_commit);
    change.entry->logged_until = change.logged_until;
  }
  note_change();
}

void Settings::commit() noexcept {
  newest_mark_ = 0;
  if (log_.empty()) return;
  for (const Change& change : log_) {
    change.entry->current = change.entry->after_commit;
    change.entry->logged_until = 0;
  }
  log_.clear();
  note_change();
}

void Settings::note_change() noexcept {
  ++version_;
  const Settings& self = *this;
  const Encoding* encoding = self[Setting::client_encoding].encoding;
  const TimeZone* zone = self[Setting::time_zone].time_zone;
  const DateParts date = DateParts::of(self[Setting::date_style]);
  formats_ = {.client_encoding = encoding == &Encoding::utf8() ? nullptr : encoding,
              .time_zone = zone == &TimeZone::utc() ? nullptr : zone,
              .date_style = date.style,
              .date_order = date.order,
              .interval_style = static_cast<IntervalStyle>(integer(Setting::interval_style)),
              .extra_float_digits = integer(Setting::extra_float_digits),
              .bytea_escape = self[Setting::bytea_output].text == "escape",
              .array_nulls = integer(Setting::array_nulls) != 0,
              .xml_documents_only = self[Setting::xmloption].text == "document",
              .xml_binary_in_hex = self[Setting::xmlbinary].text == "hex",
              .has_english_names = integer(Setting::lc_time) != 0,
              .has_english_numbers = integer(Setting::lc_numeric) != 0,
              .currency_symbol = static_cast<char>(integer(Setting::lc_monetary))};
}

}  // namespace pgwisp
