#include "server/connection/authentication.h"

#include "catalog/cluster/cluster.h"
#include "protocol/backend.h"
#include "protocol/crypto.h"
#include "protocol/frontend.h"
#include "protocol/password.h"
#include "protocol/scram.h"
#include "server/connection/channel.h"
#include "server/connection/connection.h"
#include "server/options.h"
#include "sql/context/instance.h"
#include "types/time/timestamp.h"

namespace pgwisp::server {
namespace {

using protocol::Authentication;

constexpr std::size_t max_response_size = 65535;

enum class Verdict { accepted, rejected, abandoned };

Verdict verdict_of(bool is_right) { return is_right ? Verdict::accepted : Verdict::rejected; }

/// Sends a request, and gives the body of the client's answer.
std::optional<std::string_view> ask(Channel& channel, Authentication request, std::string_view data = {}) {
  protocol::write_authentication(channel.output(), request, data);
  channel.send();
  if (!channel.await_input(protocol::header_size)) return std::nullopt;
  const char type = channel.input().pending().front();
  if (protocol::Frontend{type} == protocol::Frontend::terminate) return std::nullopt;
  if (protocol::Frontend{type} != protocol::Frontend::password) {
    throw SqlError(SqlState::protocol_violation, "expected password response, got message type {}", type & 0xff);
  }
  const std::size_t size = *channel.input().next_body_size();
  if (size > max_response_size) throw SqlError(SqlState::protocol_violation, "invalid message length");
  if (!channel.await_input(protocol::header_size + size)) return std::nullopt;
  return channel.input().take_message()->body;
}

/// A verifier that no password matches, and whose salt is as steady as a real one's.
protocol::ScramVerifier decoy_verifier(std::string_view user) {
  static const std::string secret = protocol::random_bytes(32);
  return {.salt = protocol::hmac_sha256(secret, user).substr(0, protocol::scram_salt_size),
          .stored_key = protocol::random_bytes(32),
          .server_key = protocol::random_bytes(32)};
}

Verdict check_scram(Channel& channel, protocol::ScramVerifier verifier, const std::string& certificate_hash) {
  Buffer mechanisms;
  if (!certificate_hash.empty()) protocol::append_string(mechanisms, protocol::scram_plus_mechanism);
  protocol::append_string(mechanisms, protocol::scram_mechanism);
  mechanisms.append('\0');
  std::optional<std::string_view> response = ask(channel, Authentication::sasl, mechanisms.view());
  if (!response) return Verdict::abandoned;

  ByteReader reader(*response);
  const std::string mechanism(reader.read_string());
  if (const auto size = reader.read<std::int32_t>(); size != -1) {
    response = reader.take(static_cast<std::uint32_t>(size));
    reader.expect_end();
  } else {
    response = ask(channel, Authentication::sasl_continue);
  }
  protocol::ScramServer exchange(std::move(verifier), certificate_hash, protocol::make_scram_nonce());
  if (response) response = ask(channel, Authentication::sasl_continue, exchange.challenge(mechanism, *response));
  if (!response) return Verdict::abandoned;
  const std::optional<std::string> signature = exchange.conclude(*response);
  if (signature) protocol::write_authentication(channel.output(), Authentication::sasl_final, *signature);
  return verdict_of(signature.has_value());
}

Verdict check_md5(Channel& channel, std::string_view verifier) {
  const std::string salt = protocol::random_bytes(4);
  const std::optional<std::string_view> response = ask(channel, Authentication::md5_password, salt);
  if (!response) return Verdict::abandoned;
  return verdict_of(
      protocol::equal_secrets(protocol::decode_string(*response), protocol::md5_response(verifier, salt)));
}

Verdict check_cleartext(Channel& channel, std::string_view verifier, std::string_view user) {
  const std::optional<std::string_view> response = ask(channel, Authentication::cleartext_password);
  if (!response) return Verdict::abandoned;
  return verdict_of(protocol::password_matches(verifier, protocol::decode_string(*response), user));
}

/// The role's verifier, or a decoy if it has none that can be used.
std::string find_verifier(Instance& instance, std::string_view user, AuthMethod method) {
  const std::shared_ptr<const catalog::Role> role = instance.cluster().find_role(user);
  const bool has_expired = role && role->valid_until && *role->valid_until < current_timestamp();
  if (role && !role->password.empty() && !has_expired) return role->password;
  if (method == AuthMethod::md5) return protocol::make_md5_verifier(protocol::random_bytes(32), user);
  return decoy_verifier(user).text();
}

Verdict check_password(const ServerContext& server, Channel& channel, std::string_view user, AuthMethod method) {
  const std::string verifier = find_verifier(server.instance, user, method);
  if (method == AuthMethod::cleartext) return check_cleartext(channel, verifier, user);
  const std::optional<protocol::ScramVerifier> scram = protocol::ScramVerifier::parse(verifier);
  if (method == AuthMethod::md5 && !scram) return check_md5(channel, verifier);
  return check_scram(channel, scram.value_or(decoy_verifier(user)),
                     channel.tls() != nullptr ? server.tls->certificate_hash() : "");
}

AuthMethod method_for(const ServerContext& server, const Channel& channel) {
  if (!channel.socket().is_tcp()) return server.options.socket_auth;
  const std::string& address = channel.socket().client().address;
  return address == "127.0.0.1" || address == "::1" ? server.options.loopback_auth : server.options.auth;
}

}  // namespace

std::string_view authentication_method(const ServerContext& server, const Channel& channel) {
  constexpr std::string_view names[] = {"", "scram-sha-256", "md5", "password"};
  return names[static_cast<int>(method_for(server, channel))];
}

bool authenticate(const ServerContext& server, Channel& channel, std::string_view user) {
  const AuthMethod method = method_for(server, channel);
  const Verdict verdict =
      method == AuthMethod::trust ? Verdict::accepted : check_password(server, channel, user, method);
  if (verdict == Verdict::abandoned) return false;
  if (verdict == Verdict::rejected) {
    throw SqlError(SqlState::invalid_password, "password authentication failed for user \"{}\"", user);
  }
  protocol::write_authentication(channel.output(), Authentication::ok);
  return true;
}

}  // namespace pgwisp::server
