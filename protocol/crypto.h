#pragma once

#include <optional>
#include <string>
#include <string_view>

/// The primitives of password authentication, over strings of bytes.
namespace pgwisp::protocol {

std::string random_bytes(std::size_t count);
std::string sha256(std::string_view bytes);
std::string hmac_sha256(std::string_view key, std::string_view bytes);
/// It calls `check_interrupts`.
std::string pbkdf2_sha256(std::string_view password, std::string_view salt, int iterations);
/// In lower-case hexadecimal.
std::string md5_hex(std::string_view bytes);
/// Takes a time that depends on the sizes alone.
bool equal_secrets(std::string_view left, std::string_view right);

std::string encode_base64(std::string_view bytes);
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace pgwisp::protocol
