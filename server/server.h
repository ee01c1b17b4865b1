#pragma once

namespace pgwisp::server {

struct Options;

/// Starts the server, and serves until a signal stops it or the command of `pgwisp run` ends. Returns the status to
/// exit with, or throws a message for the user. A process runs one server, once.
int run_server(const Options& options);

}  // namespace pgwisp::server
