#include "protocol/crypto.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <sys/random.h>

#include <array>
#include <memory>

#include "base/sql_error.h"
#include "runtime/interrupts.h"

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

// OpenSSL's own PBKDF2 cannot be interrupted, and a user who sets a verifier chooses its iteration count.
std::string pbkdf2_sha256(std::string_view password, std::string_view salt, int iterations) {
  const std::unique_ptr<EVP_MAC, void (*)(EVP_MAC*)> hmac(EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free);
  require(hmac != nullptr, "a salted password");
  const std::unique_ptr<EVP_MAC_CTX, void (*)(EVP_MAC_CTX*)> keyed(EVP_MAC_CTX_new(hmac.get()), EVP_MAC_CTX_free);
  std::string digest_name = "SHA256";
  const std::array settings{OSSL_PARAM_construct_utf8_string("digest", digest_name.data(), 0),
                            OSSL_PARAM_construct_end()};
  require(keyed && EVP_MAC_init(keyed.get(), input(password), password.size(), settings.data()) == 1,
          "a salted password");

  std::string link = hmac_sha256(password, std::string(salt).append("\0\0\0\1", 4));
  std::string result = link;
  for (int round = 1; round < iterations; ++round) {
    check_interrupts();
    require(EVP_MAC_init(keyed.get(), nullptr, 0, nullptr) == 1 &&
                EVP_MAC_update(keyed.get(), input(link), link.size()) == 1 &&
                EVP_MAC_final(keyed.get(), output(link), nullptr, link.size()) == 1,
            "a salted password");
    for (std::size_t index = 0; index < link.size(); ++index)
      result[index] = static_cast<char>(result[index] ^ link[index]);
  }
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
