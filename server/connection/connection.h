#pragma once

#include "base/file_descriptor.h"

namespace pgwisp {
class Fiber;
class Instance;
}  // namespace pgwisp

namespace pgwisp::server {

struct Options;
class TlsContext;

/// What connections need of their server. It outlives them.
struct ServerContext {
  const Options& options;
  Instance& instance;
  /// Null if TLS is off.
  const TlsContext* tls = nullptr;
};

/// Serves one client from its first byte to its last.
void serve_connection(const ServerContext& server, Fiber& fiber, FileDescriptor socket) noexcept;

}  // namespace pgwisp::server
