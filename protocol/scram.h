#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Both sides of SCRAM-SHA-256 (RFC 5802, RFC 7677). A malformed message raises 08P01.
namespace pgwisp::protocol {

inline constexpr std::string_view scram_mechanism = "SCRAM-SHA-256";
inline constexpr std::string_view scram_plus_mechanism = "SCRAM-SHA-256-PLUS";
inline constexpr int scram_iterations = 4096;
inline constexpr std::size_t scram_salt_size = 16;

/// What a server keeps of a password.
struct ScramVerifier {
  static ScramVerifier derive(std::string_view password, std::string_view salt, int iterations);
  static std::optional<ScramVerifier> parse(std::string_view text);
  std::string text() const;

  int iterations = scram_iterations;
  std::string salt;
  std::string stored_key;
  std::string server_key;
};

std::string make_scram_nonce();

/// The server's side of one exchange.
class ScramServer {
 public:
  /// `certificate_hash` is the `tls-server-end-point` binding, or empty if the server offers none.
  ScramServer(ScramVerifier verifier, std::string certificate_hash, std::string nonce);

  /// Answers the client's first message.
  std::string challenge(std::string_view mechanism, std::string_view client_first);
  /// Answers the client's final message; none if its proof is wrong.
  std::optional<std::string> conclude(std::string_view client_final);

 private:
  void check_binding_flag(std::string_view mechanism, std::string_view flag) const;

  ScramVerifier verifier_;
  std::string certificate_hash_;
  std::string nonce_;
  std::string expected_binding_;
  std::string transcript_;
};

/// The client's side of one exchange, without channel binding.
class ScramClient {
 public:
  /// PostgreSQL ignores `user`, and goes by the name in the start-up packet.
  ScramClient(std::string password, std::string nonce, std::string_view user = "");

  std::string first_message() const;
  std::string final_message(std::string_view server_first);
  /// Whether the server's final message proves that it knows the password too.
  bool accepts(std::string_view server_final) const;

 private:
  std::string password_;
  std::string nonce_;
  std::string transcript_;
  std::string server_signature_;
};

}  // namespace pgwisp::protocol
