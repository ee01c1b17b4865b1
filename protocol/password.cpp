#include "protocol/password.h"

#include "protocol/crypto.h"
#include "protocol/scram.h"

namespace pgwisp::protocol {

PasswordForm password_form(std::string_view text) {
  if (text.size() == 35 && text.starts_with("md5") && text.find_first_not_of("0123456789abcdef", 3) == text.npos) {
    return PasswordForm::md5;
  }
  return ScramVerifier::parse(text) ? PasswordForm::scram : PasswordForm::plain;
}

std::string make_scram_verifier(std::string_view password) { return make_scram_verifier(password, scram_iterations); }

std::string make_scram_verifier(std::string_view password, int iterations) {
  return ScramVerifier::derive(password, random_bytes(scram_salt_size), iterations).text();
}

std::string make_md5_verifier(std::string_view password, std::string_view user) {
  return "md5" + md5_hex(std::string(password).append(user));
}

std::string md5_response(std::string_view md5_verifier, std::string_view salt) {
  return "md5" + md5_hex(std::string(md5_verifier.substr(3)).append(salt));
}

bool password_matches(std::string_view verifier, std::string_view password, std::string_view user) {
  const std::optional<ScramVerifier> scram = ScramVerifier::parse(verifier);
  if (!scram) return equal_secrets(verifier, make_md5_verifier(password, user));
  return equal_secrets(scram->server_key, ScramVerifier::derive(password, scram->salt, scram->iterations).server_key);
}

}  // namespace pgwisp::protocol
