#pragma once

#include <string>
#include <string_view>

/// The forms in which a role's password is stored, which are those of `pg_authid.rolpassword`.
namespace pgwisp::protocol {

enum class PasswordForm { plain, md5, scram };

/// A password that is given in a hashed form is stored as it is.
PasswordForm password_form(std::string_view text);

/// `SCRAM-SHA-256$iterations:salt$stored key:server key`, with a fresh salt.
std::string make_scram_verifier(std::string_view password);
std::string make_scram_verifier(std::string_view password, int iterations);
/// `md5` and 32 hexadecimal digits.
std::string make_md5_verifier(std::string_view password, std::string_view user);
/// What a client that knows the password answers to AuthenticationMD5Password.
std::string md5_response(std::string_view md5_verifier, std::string_view salt);

/// Whether `password` is the one that the verifier, in either form, was made from.
bool password_matches(std::string_view verifier, std::string_view password, std::string_view user);

}  // namespace pgwisp::protocol
