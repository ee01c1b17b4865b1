#pragma once

#include <string>
#include <string_view>

#include "base/sql_error.h"

namespace pgwisp {
struct InstanceOptions;
class SettingValues;
}  // namespace pgwisp

/// The server's log, on standard error.
namespace pgwisp::server {

/// Call these three before anything is logged from another thread. `level` is a value of `--log-level`.
void start_logging(const std::string& level);
void connect_log(InstanceOptions& options);
void obey_log_settings(const SettingValues& settings);

/// From any thread, for a message that is about no session.
void write_log(Severity severity, std::string_view message);

}  // namespace pgwisp::server
