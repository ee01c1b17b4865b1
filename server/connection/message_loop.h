#pragma once

namespace pgwisp {
class Session;
}

namespace pgwisp::server {

class Channel;

/// Hands a client's messages to its session until either side ends the connection. A fatal error is left in the
/// send buffer.
void serve_messages(Session& session, Channel& channel) noexcept;

}  // namespace pgwisp::server
