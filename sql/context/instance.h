#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/sql_error.h"

namespace pgwisp {

namespace catalog {
class Cluster;
}
class ExportedSnapshots;
class ExtensionFiles;
class NotificationHub;
class PreparedTransactions;
class ServerSettings;
class SessionDirectory;
class SettingValues;

struct InstanceOptions {
  /// Replaces the defaults of settings, as `-c name=value` does. `max_connections` is enforced.
  std::vector<std::pair<std::string, std::string>> settings;
  /// The same from a configuration file; `settings` override them.
  std::vector<std::pair<std::string, std::string>> file_settings;
  /// Takes the lines of the server's log, from any thread. Control characters in them are escaped.
  std::function<void(Severity severity, std::string_view line)> log;
  /// Null if there are only the built-in extensions.
  std::shared_ptr<const ExtensionFiles> extension_files;
};

/// What all the sessions of one server share. Any thread may use it, and it must outlive them.
class Instance {
 public:
  /// Raises an error for an unknown setting or a bad value.
  Instance(std::unique_ptr<catalog::Cluster> cluster, InstanceOptions options);
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  catalog::Cluster& cluster() { return *cluster_; }
  /// As they were at the start.
  const SettingValues& default_settings() const;
  ServerSettings& settings() { return *settings_; }
  PreparedTransactions& prepared_transactions() { return *prepared_transactions_; }
  ExportedSnapshots& exported_snapshots() { return *exported_snapshots_; }
  SessionDirectory& sessions() { return *sessions_; }
  NotificationHub& notifications() { return *notifications_; }
  const ExtensionFiles* extension_files() const { return extension_files_.get(); }
  /// Microseconds since 2000-01-01 00:00 UTC.
  std::int64_t start_time() const { return start_time_; }

  /// CancelRequest. It does nothing unless the key is that of a session which is running a statement.
  void cancel(std::int32_t process_id, std::int32_t secret_key);
  /// Ends every session, present and future, with 57P01.
  void terminate_all();

  void log(Severity severity, std::string_view line) const;

 private:
  std::unique_ptr<catalog::Cluster> cluster_;
  std::unique_ptr<ServerSettings> settings_;
  std::unique_ptr<PreparedTransactions> prepared_transactions_;
  std::unique_ptr<ExportedSnapshots> exported_snapshots_;
  std::unique_ptr<SessionDirectory> sessions_;
  std::unique_ptr<NotificationHub> notifications_;
  std::function<void(Severity, std::string_view)> log_;
  std::int64_t start_time_;
  std::shared_ptr<const ExtensionFiles> extension_files_;
};

}  // namespace pgwisp
