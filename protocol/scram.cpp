#include "protocol/scram.h"

#include <algorithm>
#include <charconv>

#include "base/sql_error.h"
#include "protocol/crypto.h"
#include "protocol/saslprep.h"

namespace pgwisp::protocol {
namespace {

constexpr std::size_t key_size = 32;
constexpr std::string_view unbound_header = "n,,";

[[noreturn]] void fail(std::string_view detail) {
  throw SqlError(SqlState::protocol_violation, "malformed SCRAM message").detail("{}", detail);
}

/// Removes and returns the text before the next `separator`, or all of it.
std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view part = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(part.size() + 1, rest.size()));
  return part;
}

std::string_view take_attribute(std::string_view& rest, char name) {
  const std::string_view part = take_until(rest, ',');
  if (part.size() < 2 || part[0] != name || part[1] != '=') fail(fmt::format("Attribute \"{}\" is missing.", name));
  return part.substr(2);
}

/// 0 unless `text` is a positive number.
int parse_iterations(std::string_view text) {
  int count = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, count).ptr == end ? std::max(count, 0) : 0;
}

std::string exclusive_or(std::string left, std::string_view right) {
  for (std::size_t index = 0; index < left.size(); ++index) left[index] = static_cast<char>(left[index] ^ right[index]);
  return left;
}

struct Keys {
  std::string client;
  std::string server;
};

Keys derive_keys(std::string_view password, std::string_view salt, int iterations) {
  const std::string salted = pbkdf2_sha256(saslprep(password), salt, iterations);
  return {hmac_sha256(salted, "Client Key"), hmac_sha256(salted, "Server Key")};
}

}  // namespace

ScramVerifier ScramVerifier::derive(std::string_view password, std::string_view salt, int iterations) {
  Keys keys = derive_keys(password, salt, iterations);
  return {iterations, std::string(salt), sha256(keys.client), std::move(keys.server)};
}

std::optional<ScramVerifier> ScramVerifier::parse(std::string_view text) {
  if (take_until(text, '$') != scram_mechanism) return std::nullopt;
  ScramVerifier verifier{parse_iterations(take_until(text, ':')), decode_base64(take_until(text, '$')).value_or(""),
                         decode_base64(take_until(text, ':')).value_or(""), decode_base64(text).value_or("")};
  const bool has_keys = verifier.stored_key.size() == key_size && verifier.server_key.size() == key_size;
  if (verifier.iterations == 0 || verifier.salt.empty() || !has_keys) return std::nullopt;
  return verifier;
}

std::string ScramVerifier::text() const {
  return fmt::format("{}${}:{}${}:{}", scram_mechanism, iterations, encode_base64(salt), encode_base64(stored_key),
                     encode_base64(server_key));
}

std::string make_scram_nonce() { return encode_base64(random_bytes(18)); }

ScramServer::ScramServer(ScramVerifier verifier, std::string certificate_hash, std::string nonce)
    : verifier_(std::move(verifier)), certificate_hash_(std::move(certificate_hash)), nonce_(std::move(nonce)) {}

void ScramServer::check_binding_flag(std::string_view mechanism, std::string_view flag) const {
  const bool offered = !certificate_hash_.empty();
  if (offered && mechanism == scram_plus_mechanism) {
    if (flag != "p=tls-server-end-point") fail("SCRAM-SHA-256-PLUS needs the binding type tls-server-end-point.");
  } else if (mechanism != scram_mechanism) {
    throw SqlError(SqlState::protocol_violation, "client selected an invalid SASL authentication mechanism");
  } else if (offered && flag == "y") {
    throw SqlError(SqlState::invalid_authorization_specification, "SCRAM channel binding negotiation error")
        .detail("The server offered channel binding, but that offer did not reach the client.");
  } else if (flag != "n" && flag != "y") {
    fail("The channel binding flag does not suit the mechanism.");
  }
}

std::string ScramServer::challenge(std::string_view mechanism, std::string_view client_first) {
  std::string_view rest = client_first;
  check_binding_flag(mechanism, take_until(rest, ','));
  if (!take_until(rest, ',').empty()) throw not_supported("a SCRAM authorization identity");
  if (rest.starts_with("m=")) throw not_supported("a mandatory SCRAM extension");
  expected_binding_ = client_first.substr(0, client_first.size() - rest.size());
  if (mechanism == scram_plus_mechanism) expected_binding_ += certificate_hash_;

  const std::string_view bare = rest;
  take_attribute(rest, 'n');
  const std::string_view client_nonce = take_attribute(rest, 'r');
  if (!std::ranges::all_of(client_nonce, [](char c) { return c > ' ' && c <= '~'; }))
    fail("The nonce is not printable.");
  nonce_.insert(0, client_nonce);
  std::string reply = fmt::format("r={},s={},i={}", nonce_, encode_base64(verifier_.salt), verifier_.iterations);
  transcript_ = fmt::format("{},{},", bare, reply);
  return reply;
}

std::optional<std::string> ScramServer::conclude(std::string_view client_final) {
  const std::size_t proof_start = client_final.rfind(",p=");
  if (proof_start == client_final.npos) fail("The proof is missing.");
  const std::string proof = decode_base64(client_final.substr(proof_start + 3)).value_or("");
  if (proof.size() != key_size) fail("The proof is malformed.");

  std::string_view rest = client_final.substr(0, proof_start);
  transcript_ += rest;
  if (take_attribute(rest, 'c') != encode_base64(expected_binding_)) {
    throw SqlError(SqlState::invalid_authorization_specification, "SCRAM channel binding check failed");
  }
  if (take_attribute(rest, 'r') != nonce_) fail("The nonce does not match.");
  const std::string client_key = exclusive_or(proof, hmac_sha256(verifier_.stored_key, transcript_));
  if (!equal_secrets(sha256(client_key), verifier_.stored_key)) return std::nullopt;
  return "v=" + encode_base64(hmac_sha256(verifier_.server_key, transcript_));
}

ScramClient::ScramClient(std::string password, std::string nonce, std::string_view user)
    : password_(std::move(password)), nonce_(std::move(nonce)), transcript_(fmt::format("n={},r={}", user, nonce_)) {}

std::string ScramClient::first_message() const { return std::string(unbound_header) + transcript_; }

std::string ScramClient::final_message(std::string_view server_first) {
  std::string_view rest = server_first;
  const std::string_view nonce = take_attribute(rest, 'r');
  const std::optional<std::string> salt = decode_base64(take_attribute(rest, 's'));
  const int iterations = parse_iterations(take_attribute(rest, 'i'));
  if (!nonce.starts_with(nonce_)) fail("The nonce does not match.");
  if (!salt || iterations == 0) fail("The salt or the iteration count is invalid.");

  const std::string unproven = fmt::format("c={},r={}", encode_base64(unbound_header), nonce);
  transcript_ += fmt::format(",{},{}", server_first, unproven);
  const Keys keys = derive_keys(password_, *salt, iterations);
  server_signature_ = hmac_sha256(keys.server, transcript_);
  return unproven + ",p=" + encode_base64(exclusive_or(keys.client, hmac_sha256(sha256(keys.client), transcript_)));
}

bool ScramClient::accepts(std::string_view server_final) const {
  return !server_signature_.empty() &&
         equal_secrets(take_attribute(server_final, 'v'), encode_base64(server_signature_));
}

}  // namespace pgwisp::protocol
