#pragma once

#include <string_view>

namespace pgwisp::server {

class Channel;
struct ServerContext;

/// Has the client prove that it is `user`, by the server's method, and writes AuthenticationOk. Returns false if
/// the client leaves instead. A wrong, missing or expired password and an unknown user all raise the same 28P01,
/// after the same exchange.
bool authenticate(const ServerContext& server, Channel& channel, std::string_view user);
/// The name that `pg_hba.conf` has for that method; empty for trust.
std::string_view authentication_method(const ServerContext& server, const Channel& channel);

}  // namespace pgwisp::server
