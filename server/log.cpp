#include "server/log.h"

#include <fmt/core.h>

#include <cstdio>
#include <optional>

#include "sql/context/instance.h"
#include "sql/context/log_line.h"
#include "sql/context/settings/settings.h"

namespace pgwisp::server {
namespace {

/// None if the log is off.
std::optional<Severity> least_logged = Severity::log;
std::string_view own_prefix = unset_log_prefix;

/// One write, so that the entries of threads do not mix.
void write_lines(std::string_view lines) {
  const std::string entry = fmt::format("{}\n", lines);
  std::fwrite(entry.data(), 1, entry.size(), stderr);
}

}  // namespace

void start_logging(const std::string& level) {
  if (level == "debug") least_logged = Severity::debug;
  if (level == "warning") least_logged = Severity::warning;
  if (level == "error") least_logged = Severity::error;
  if (level == "off") least_logged.reset();
}

void connect_log(InstanceOptions& options) {
  if (!least_logged) return;
  options.log = write_lines;
  options.least_logged = *least_logged;
}

void obey_log_settings(const SettingValues& settings) {
  own_prefix = log_prefix(settings.of(definition_of(Setting::log_line_prefix)));
}

void write_log(Severity severity, std::string_view message) {
  if (least_logged && severity >= *least_logged)
    write_lines(log_line(own_prefix, nullptr, log_label(severity), message));
}

}  // namespace pgwisp::server
