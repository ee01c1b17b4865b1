#include "server/connection/connection.h"

#include "protocol/backend.h"
#include "server/connection/authentication.h"
#include "server/connection/channel.h"
#include "server/connection/handshake.h"
#include "server/connection/message_loop.h"
#include "server/log.h"
#include "server/options.h"
#include "sql/context/instance.h"
#include "sql/session/session.h"

namespace pgwisp::server {
namespace {

SessionOptions session_options(const ServerContext& context, protocol::Startup startup, Channel& channel) {
  const SocketStream& socket = channel.socket();
  Endpoint server = socket.server();
  return {.user = std::move(startup.user),
          .database = std::move(startup.database),
          .parameters = std::move(startup.parameters),
          .client_address = socket.client().address,
          .client_port = socket.client().port,
          .server_address = std::move(server.address),
          .server_port = server.port,
          .encryption = channel.tls() != nullptr ? std::optional(channel.tls()->encryption()) : std::nullopt,
          .authentication = authentication_method(context, channel),
          .cancel_key_size = startup.cancel_key_size()};
}

void log_in_and_serve(const ServerContext& server, Channel& channel) {
  const std::chrono::milliseconds timeout = server.options.startup_timeout;
  if (timeout.count() > 0) channel.set_login_deadline(std::chrono::steady_clock::now() + timeout);
  std::optional<protocol::Startup> startup = shake_hands(server, channel);
  if (!startup || !authenticate(server, channel, startup->user)) return;
  channel.set_login_deadline(Deadline::max());

  Session session(server.instance, channel, session_options(server, std::move(*startup), channel));
  channel.attach(session);
  serve_messages(session, channel);
  channel.detach();
}

void refuse(const ServerContext& server, Channel& channel, Diagnostic reason) {
  reason.severity = Severity::fatal;
  server.instance.log(Severity::fatal, fmt::format("login refused: {}", reason.message));
  protocol::write_diagnostic(channel.output(), reason);
}

}  // namespace

void serve_connection(const ServerContext& server, Fiber& fiber, FileDescriptor socket) noexcept {
  try {
    Channel channel(fiber, std::move(socket));
    try {
      log_in_and_serve(server, channel);
    } catch (const SqlError& error) {
      refuse(server, channel, error.fields());
    }
    channel.send_farewell();
  } catch (const std::exception& error) {
    write_log(Severity::error, error.what());
  }
}

}  // namespace pgwisp::server
