#include "sql/context/settings/server_settings.h"

#include <algorithm>

#include "base/ascii.h"
#include "sql/context/settings/value.h"
#include "types/time/timestamp.h"

namespace pgwisp {

ServerSettings::ServerSettings(Assignments from_command_line, Assignments from_file)
    : from_command_line_(std::move(from_command_line)),
      from_file_(std::move(from_file)),
      at_start_(std::make_shared<SettingValues>(from_command_line_, from_file_)),
      newest_(at_start_.get()),
      load_time_(current_timestamp()),
      latest_(at_start_) {}

std::shared_ptr<const SettingValues> ServerSettings::latest() const {
  const Hold hold(mutex_);
  return latest_;
}

bool ServerSettings::awaits_restart(const SettingDefinition& definition) const {
  const Hold hold(mutex_);
  return std::ranges::count(awaiting_restart_, &definition) != 0;
}

void ServerSettings::alter(std::string_view name, const std::optional<std::string>& text) {
  const Hold hold(mutex_);
  ++alterations_;
  std::erase_if(altered_, [&](const auto& assignment) { return ascii::equal_ignoring_case(assignment.first, name); });
  if (text) altered_.emplace_back(name, *text);
}

void ServerSettings::reset_all() {
  const Hold hold(mutex_);
  ++alterations_;
  altered_.clear();
}

// Parsing a value may yield, so it is done between two holds, and again if something was altered meanwhile.
void ServerSettings::reload() {
  for (Hold hold(mutex_);;) {
    const Assignments altered = altered_;
    const std::uint64_t alterations = alterations_;
    hold.unlock();
    Assignments from_file = from_file_;
    std::vector<const SettingDefinition*> awaiting_restart;
    for (const auto& [name, text] : altered) {
      const SettingDefinition* definition = find_setting(name);
      if (definition == nullptr || definition->context != SettingContext::postmaster) {
        from_file.emplace_back(name, text);
      } else if (const SettingValue& value = at_start_->of(*definition);
                 parse_setting(*definition, text, value).text != value.text) {
        awaiting_restart.push_back(definition);
      }
    }
    auto values = std::make_shared<const SettingValues>(from_command_line_, from_file);
    hold.lock();
    if (alterations != alterations_) continue;
    newest_ = values.get();
    latest_ = std::move(values);
    awaiting_restart_ = std::move(awaiting_restart);
    load_time_ = current_timestamp();
    return;
  }
}

}  // namespace pgwisp
