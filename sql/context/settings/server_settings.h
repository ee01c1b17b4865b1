#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "runtime/latch.h"
#include "sql/context/settings/settings.h"

namespace pgwisp {

/// The defaults of a server's sessions, as ALTER SYSTEM and a reload change them. Any thread may use it.
class ServerSettings {
 public:
  using Assignments = SettingValues::Assignments;

  /// Raises an error for an unknown setting or a bad value.
  ServerSettings(Assignments from_command_line, Assignments from_file);

  const SettingValues& at_start() const { return *at_start_; }
  std::shared_ptr<const SettingValues> latest() const;
  /// Whether `latest` would give others. It takes no latch.
  bool has_replaced(const SettingValues& values) const { return newest_.load(std::memory_order_relaxed) != &values; }
  std::int64_t load_time() const { return load_time_; }
  /// Whether the last reload found a new value that only a new server could take.
  bool awaits_restart(const SettingDefinition& definition) const;

  /// These two only note a change. The text must be valid; none resets the setting.
  void alter(std::string_view name, const std::optional<std::string>& text);
  void reset_all();
  void reload();

 private:
  const Assignments from_command_line_;
  const Assignments from_file_;
  const std::shared_ptr<const SettingValues> at_start_;
  std::atomic<const SettingValues*> newest_;
  std::atomic<std::int64_t> load_time_;
  mutable Latch<LatchRank::sessions> mutex_;
  std::shared_ptr<const SettingValues> latest_ PGWISP_GUARDED_BY(mutex_);
  Assignments altered_ PGWISP_GUARDED_BY(mutex_);
  /// Counts the changes to that.
  std::uint64_t alterations_ PGWISP_GUARDED_BY(mutex_) = 0;
  std::vector<const SettingDefinition*> awaiting_restart_ PGWISP_GUARDED_BY(mutex_);
};

}  // namespace pgwisp
