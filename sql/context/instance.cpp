#include "sql/context/instance.h"

#include "catalog/cluster/cluster.h"
#include "sql/context/directory.h"
#include "sql/context/log_line.h"
#include "sql/context/notifications.h"
#include "sql/context/refusals.h"
#include "sql/context/settings/server_settings.h"
#include "sql/context/shared_transactions.h"
#include "types/time/timestamp.h"

namespace pgwisp {

Instance::Instance(std::unique_ptr<catalog::Cluster> cluster, InstanceOptions options)
    : cluster_(std::move(cluster)),
      settings_(std::make_unique<ServerSettings>(std::move(options.settings), std::move(options.file_settings))),
      prepared_transactions_(std::make_unique<PreparedTransactions>(
          static_cast<std::size_t>(default_settings().of(*find_setting("max_prepared_transactions")).number))),
      exported_snapshots_(std::make_unique<ExportedSnapshots>()),
      sessions_(std::make_unique<SessionDirectory>(
          static_cast<std::size_t>(default_settings().of(definition_of(Setting::max_connections)).number))),
      notifications_(std::make_unique<NotificationHub>()),
      refusals_(std::make_unique<Refusals>()),
      log_(std::move(options.log)),
      least_logged_(options.least_logged),
      start_time_(current_timestamp()),
      extension_files_(std::move(options.extension_files)) {}

Instance::~Instance() = default;

const SettingValues& Instance::default_settings() const { return settings_->at_start(); }

void Instance::cancel(std::int32_t process_id, std::string_view secret_key) {
  sessions_->signal(process_id, SessionLink::cancel, secret_key);
}

void Instance::terminate_all() { sessions_->terminate_all(); }

void Instance::log(Severity severity, std::string_view message) const {
  if (!logs(severity)) return;
  const std::shared_ptr<const SettingValues> settings = settings_->latest();
  log_(log_line(log_prefix(settings->of(definition_of(Setting::log_line_prefix))), nullptr, log_label(severity),
                message));
}

}  // namespace pgwisp
