#include "extensions/pgcrypto/primitives.h"

#include <openssl/err.h>

#include "runtime/interrupts.h"

namespace pgwisp::pgcrypto {
namespace {

constexpr std::size_t piece_size = 16 << 10;
constexpr std::size_t bytes_per_step = 64;

/// Takes the next piece off the bytes.
std::string_view next_piece(std::string_view& bytes) {
  const std::string_view piece = bytes.substr(0, piece_size);
  bytes.remove_prefix(piece.size());
  check_interrupts(static_cast<int>(piece.size() / bytes_per_step));
  return piece;
}

void require_digest(bool works) {
  if (!works) throw failure("Unsupported digest algorithm");
}

}  // namespace

SqlError failure(std::string_view message) {
  // TLS reads the same queue of this thread.
  ERR_clear_error();
  return {static_cast<SqlState>(pack_sql_state("39000")), "{}", message};
}

Hasher::Hasher(const EVP_MD* algorithm) : state_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  require_digest(state_ != nullptr && EVP_DigestInit_ex(state_.get(), algorithm, nullptr) == 1);
}

Hasher& Hasher::add(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view piece = next_piece(bytes);
    require_digest(EVP_DigestUpdate(state_.get(), piece.data(), piece.size()) == 1);
  }
  return *this;
}

std::string Hasher::finish() {
  std::string code(EVP_MAX_MD_SIZE, '\0');
  unsigned size = 0;
  require_digest(EVP_DigestFinal_ex(state_.get(), reinterpret_cast<unsigned char*>(code.data()), &size) == 1);
  code.resize(size);
  return code;
}

std::string CipherRun::over(std::string_view data) const {
  const bool encrypts = direction == Direction::encrypt;
  const auto require = [&](bool works, std::string_view otherwise) {
    if (!works) throw failure(fmt::format("{} error: {}", encrypts ? "encrypt" : "decrypt", otherwise));
  };
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> owner(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  EVP_CIPHER_CTX* const state = owner.get();
  std::string full_vector(vector.substr(0, EVP_MAX_IV_LENGTH));
  full_vector.resize(EVP_MAX_IV_LENGTH);
  require(state != nullptr && EVP_CipherInit_ex(state, cipher, nullptr, nullptr, nullptr, encrypts ? 1 : 0) == 1 &&
              EVP_CIPHER_CTX_set_key_length(state, static_cast<int>(key.size())) == 1 &&
              EVP_CipherInit_ex(state, nullptr, nullptr, unsigned_bytes(key), unsigned_bytes(full_vector), -1) == 1 &&
              EVP_CIPHER_CTX_set_padding(state, pads ? 1 : 0) == 1,
          "Cipher cannot be initialized");

  const std::string_view refusal = encrypts ? "Encryption failed" : "Decryption failed";
  std::string result(data.size() + EVP_MAX_BLOCK_LENGTH, '\0');
  auto* const start = reinterpret_cast<unsigned char*>(result.data());
  unsigned char* cursor = start;
  int written = 0;
  while (!data.empty()) {
    const std::string_view piece = next_piece(data);
    require(EVP_CipherUpdate(state, cursor, &written, unsigned_bytes(piece), static_cast<int>(piece.size())) == 1,
            refusal);
    cursor += written;
  }
  require(EVP_CipherFinal_ex(state, cursor, &written) == 1, refusal);
  result.resize(cursor + written - start);
  return result;
}

}  // namespace pgwisp::pgcrypto
