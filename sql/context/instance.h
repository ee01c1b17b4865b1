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
class Refusals;
class ServerSettings;
class SessionDirectory;
class SettingValues;

struct InstanceOptions {
  /// Replaces the defaults of settings, as `-c name=value` does. `max_connections` is enforced.
  std::vector<std::pair<std::string, std::string>> settings;
  /// The same from a configuration file; `settings` override them.
  std::vector<std::pair<std::string, std::string>> file_settings;
  /// Takes finished lines of the server's log, from any thread. Those of one entry come together.
  std::function<void(std::string_view lines)> log;
  Severity least_logged = Severity::log;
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
  Refusals& refusals() { return *refusals_; }
  const ExtensionFiles* extension_files() const { return extension_files_.get(); }
  /// Microseconds since 2000-01-01 00:00 UTC.
  std::int64_t start_time() const { return start_time_; }

  /// CancelRequest. It does nothing unless the key is that of a session which is running a statement.
  void cancel(std::int32_t process_id, std::string_view secret_key);
  /// Ends every session, present and future, with 57P01.
  void terminate_all();

  bool logs(Severity severity) const { return log_ && severity >= least_logged_; }
  /// For a message that is about no session.
  void log(Severity severity, std::string_view message) const;
  /// For what `log_line` has made, if the server `logs` it.
  void log_lines(std::string_view lines) const { log_(lines); }

 private:
  std::unique_ptr<catalog::Cluster> cluster_;
  std::unique_ptr<ServerSettings> settings_;
  std::unique_ptr<PreparedTransactions> prepared_transactions_;
  std::unique_ptr<ExportedSnapshots> exported_snapshots_;
  std::unique_ptr<SessionDirectory> sessions_;
  std::unique_ptr<NotificationHub> notifications_;
  std::unique_ptr<Refusals> refusals_;
  std::function<void(std::string_view)> log_;
  Severity least_logged_;
  std::int64_t start_time_;
  std::shared_ptr<const ExtensionFiles> extension_files_;
};

}  // namespace pgwisp
