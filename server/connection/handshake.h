#pragma once

#include <optional>

#include "protocol/startup.h"

namespace pgwisp::server {

class Channel;
struct ServerContext;

/// Agrees on encryption and the protocol's version, and reads the StartupMessage. Gives none if the client
/// left, or came only to cancel a statement.
std::optional<protocol::Startup> shake_hands(const ServerContext& server, Channel& channel);

}  // namespace pgwisp::server
