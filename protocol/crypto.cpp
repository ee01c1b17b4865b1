#include "protocol/crypto.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <sys/random.h>

#include "base/sql_error.h"

namespace pgwisp::protocol {
namespace {

constexpr int sha256_size = 32;

const unsigned char* input(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.empty() ? "" : bytes.data());
}
unsigned char* output(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }
int length(std::string_view bytes) { return static_cast<int>(bytes.size()); }

void require(bool succeeded, std::string_view what) {
  if (!succeeded) throw SqlError(SqlState::internal_error, "could not compute {}", what);
}

std::string digest(std::string_view bytes, const EVP_MD* algorithm) {
  std::string result(EVP_MD_get_size(algorithm), '\0');
  require(EVP_Digest(input(bytes), bytes.size(), output(result), nullptr, algorithm, nullptr) == 1, "a digest");
  return result;
}

}  // namespace

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  require(getentropy(bytes.data(), count) == 0, "random bytes");
  return bytes;
}

std::string sha256(std::string_view bytes) { return digest(bytes, EVP_sha256()); }

std::string hmac_sha256(std::string_view key, std::string_view bytes) {
  std::string result(sha256_size, '\0');
  require(HMAC(EVP_sha256(), input(key), length(key), input(bytes), bytes.size(), output(result), nullptr) != nullptr,
          "an HMAC");
  return result;
}

std::string pbkdf2_sha256(std::string_view password, std::string_view salt, int iterations) {
  std::string result(sha256_size, '\0');
  require(PKCS5_PBKDF2_HMAC(password.data(), length(password), input(salt), length(salt), iterations, EVP_sha256(),
                            sha256_size, output(result)) == 1,
          "a salted password");
  return result;
}

std::string md5_hex(std::string_view bytes) {
  std::string hex;
  for (const char byte : digest(bytes, EVP_md5())) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return hex;
}

bool equal_secrets(std::string_view left, std::string_view right) {
  return left.size() == right.size() && CRYPTO_memcmp(input(left), input(right), left.size()) == 0;
}

std::string encode_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(output(text), input(bytes), length(bytes)));
  return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
  if (text.size() % 4 != 0) return std::nullopt;
  std::string bytes(text.size() / 4 * 3, '\0');
  if (EVP_DecodeBlock(output(bytes), input(text), length(text)) != length(bytes)) return std::nullopt;
  bytes.resize(bytes.size() - text.ends_with('=') - text.ends_with("=="));
  if (encode_base64(bytes) != text) return std::nullopt;  // OpenSSL lets misplaced padding through
  return bytes;
}

}  // namespace pgwisp::protocol
