#include "server/connection/handshake.h"

#include "protocol/backend.h"
#include "server/connection/channel.h"
#include "server/connection/connection.h"
#include "sql/context/instance.h"

namespace pgwisp::server {
namespace {

constexpr char tls_handshake_record = 0x16;
constexpr std::size_t length_size = 4;

/// The body of the next packet, which has at least a request code.
std::optional<std::string_view> read_packet(Channel& channel) {
  if (!channel.await_input(length_size)) return std::nullopt;
  const std::size_t size = load_big_endian<std::uint32_t>(channel.input().pending().data());
  if (size < 2 * length_size || size - length_size > protocol::max_startup_body) {
    throw SqlError(SqlState::protocol_violation, "invalid length of startup packet");
  }
  if (!channel.await_input(size)) return std::nullopt;
  const std::string_view body = channel.input().pending().substr(length_size, size - length_size);
  channel.input().consume(size);
  return body;
}

/// Starts TLS for a client that opens with its handshake, which must name our protocol by ALPN.
bool accept_direct_tls(const TlsContext* tls, Channel& channel) {
  if (tls == nullptr) return false;
  channel.start_tls(*tls);
  if (!channel.await_input(1)) return false;
  if (channel.tls()->has_agreed_protocol()) return true;
  throw SqlError(SqlState::protocol_violation, "a direct TLS connection must ask for \"postgresql\" by ALPN");
}

/// Answers SSLRequest or GSSENCRequest; `tls` is null to decline.
void answer_encryption_request(Channel& channel, const TlsContext* tls, std::string_view request_name) {
  channel.output().append(tls != nullptr ? 'S' : 'N');
  channel.send();
  const std::size_t early_bytes = channel.input().pending().size();
  channel.input().consume(early_bytes);
  if (tls != nullptr) channel.start_tls(*tls);
  if (early_bytes == 0) return;
  // They could be a third party's, and would otherwise pass for part of the encrypted conversation.
  if (tls != nullptr) channel.await_input(1);
  throw SqlError(SqlState::protocol_violation, "received unencrypted data after {} request", request_name);
}

void cancel_statement(Instance& instance, std::string_view packet) {
  ByteReader reader(packet.substr(length_size));
  if (reader.remaining() <= sizeof(std::int32_t)) return;
  const auto process_id = reader.read<std::int32_t>();
  instance.cancel(process_id, reader.take(reader.remaining()));
}

protocol::Startup accept_startup(Channel& channel, std::string_view packet) {
  protocol::Startup startup = protocol::decode_startup(packet);
  if (startup.wants_newer_version || !startup.protocol_options.empty()) {
    protocol::write_negotiate_protocol_version(channel.output(), startup.version, startup.protocol_options);
  }
  return startup;
}

}  // namespace

std::optional<protocol::Startup> shake_hands(const ServerContext& server, Channel& channel) {
  const TlsContext* tls = channel.socket().is_tcp() ? server.tls : nullptr;
  if (!channel.await_input(1)) return std::nullopt;
  if (channel.input().pending().front() == tls_handshake_record && !accept_direct_tls(tls, channel))
    return std::nullopt;

  bool asked_for_ssl = false;
  bool asked_for_gss = false;
  while (const std::optional<std::string_view> packet = read_packet(channel)) {
    const auto code = load_big_endian<std::uint32_t>(packet->data());
    const bool is_plain = channel.tls() == nullptr;
    if (code == protocol::cancel_request_code) {
      cancel_statement(server.instance, *packet);
      break;
    }
    if (code == protocol::ssl_request_code && !std::exchange(asked_for_ssl, true)) {
      answer_encryption_request(channel, is_plain ? tls : nullptr, "SSL");
    } else if (code == protocol::gss_request_code && !std::exchange(asked_for_gss, true)) {
      answer_encryption_request(channel, nullptr, "GSSAPI encryption");
    } else {
      return accept_startup(channel, *packet);
    }
  }
  return std::nullopt;
}

}  // namespace pgwisp::server
