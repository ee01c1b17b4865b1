#pragma once

#include <openssl/evp.h>

#include <memory>
#include <string>
#include <string_view>

#include "base/sql_error.h"

/// OpenSSL's hashes and ciphers, over input of any size. They serve interrupts.
namespace pgwisp::pgcrypto {

/// The 39000 error, which pgcrypto raises for nearly everything.
SqlError failure(std::string_view message);

/// Never null.
inline const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.empty() ? "" : bytes.data());
}

class Hasher {
 public:
  explicit Hasher(const EVP_MD* algorithm);
  Hasher& add(std::string_view bytes);
  std::string finish();

 private:
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> state_;
};

enum class Direction : bool { decrypt, encrypt };

struct CipherRun {
  const EVP_CIPHER* cipher;
  Direction direction;
  /// Of a size that the cipher takes.
  std::string_view key;
  /// It is cut, or filled with zeros, to the cipher's size.
  std::string_view vector = {};
  bool pads = false;

  std::string over(std::string_view data) const;
};

}  // namespace pgwisp::pgcrypto
