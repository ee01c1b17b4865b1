#pragma once

#include <string>
#include <string_view>

#include "base/sql_error.h"

/// The server's log, on standard error.
namespace pgwisp::server {

/// Call once, before any thread starts. `level` is a value of `--log-level`.
void start_logging(const std::string& level);
/// From any thread. A line that holds a client's text goes through `Instance::log`, which escapes it.
void write_log(Severity severity, std::string_view line);

}  // namespace pgwisp::server
