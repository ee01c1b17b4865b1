#include "server/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace pgwisp::server {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance("pgwisp", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  return instance;
}

spdlog::level::level_enum level_of(Severity severity) {
  switch (severity) {
    case Severity::debug: return spdlog::level::debug;
    case Severity::warning: return spdlog::level::warn;
    case Severity::error:
    case Severity::fatal: return spdlog::level::err;
    default: return spdlog::level::info;
  }
}

}  // namespace

void start_logging(const std::string& level) {
  logger().set_pattern("%Y-%m-%d %H:%M:%S.%e UTC %l: %v", spdlog::pattern_time_type::utc);
  logger().set_level(spdlog::level::from_str(level));
}

void write_log(Severity severity, std::string_view line) {
  logger().log(level_of(severity), spdlog::string_view_t(line.data(), line.size()));
}

}  // namespace pgwisp::server
