#include "extensions/pgcrypto/pgp/algorithms.h"

#include <algorithm>

#include "types/controlled_sources.h"

namespace pgwisp::pgcrypto {
namespace {

constexpr Cipher ciphers[] = {
    {"3des", 2, 24, 8, EVP_des_ede3_cfb64},
    {"cast5", 3, 16, 8, EVP_cast5_cfb64},
    {"bf", 4, 16, 8, EVP_bf_cfb64},
    {"blowfish", 4, 16, 8, EVP_bf_cfb64},
    {"aes", 7, 16, 16, EVP_aes_128_cfb128},
    {"aes128", 7, 16, 16, EVP_aes_128_cfb128},
    {"aes192", 8, 24, 16, EVP_aes_192_cfb128},
    {"aes256", 9, 32, 16, EVP_aes_256_cfb128},
};

struct Hash {
  std::string_view name;
  std::uint32_t number;
  const EVP_MD* (*find)();
};

constexpr Hash hashes[] = {
    {"md5", 1, EVP_md5},       {"sha1", 2, EVP_sha1},     {"sha-1", 2, EVP_sha1},    {"ripemd160", 3, EVP_ripemd160},
    {"sha256", 8, EVP_sha256}, {"sha384", 9, EVP_sha384}, {"sha512", 10, EVP_sha512}};

constexpr std::size_t salt_size = 8;

template <class Row, std::size_t Count, class Key>
const Row& row_with(const Row (&rows)[Count], Key Row::* member, Key key, std::string_view kind) {
  const Row* found = std::ranges::find(rows, key, member);
  if (found == std::end(rows)) throw failure(fmt::format("Unsupported {} algorithm", kind));
  return *found;
}

}  // namespace

int cipher_number(std::string_view name) {
  return static_cast<int>(row_with(ciphers, &Cipher::name, name, "cipher").number);
}

int hash_number(std::string_view name) {
  return static_cast<int>(row_with(hashes, &Hash::name, name, "digest").number);
}

const Cipher& Cipher::of(std::uint32_t number) { return row_with(ciphers, &Cipher::number, number, "cipher"); }

const Cipher* Cipher::find_number(std::uint32_t number) {
  const Cipher* found = std::ranges::find(ciphers, number, &Cipher::number);
  return found != std::end(ciphers) ? found : nullptr;
}

std::string Cipher::run(Direction direction, std::string_view key, std::string_view data,
                        std::string_view vector) const {
  if (key.size() != key_size) throw corrupt_data();
  return CipherRun{find(), direction, key, vector}.over(data);
}

KeyRecipe KeyRecipe::read(Fields& fields) {
  KeyRecipe recipe;
  recipe.mode = fields.number();
  recipe.hash = fields.number();
  if (recipe.mode != simple && recipe.mode != salted && recipe.mode != iterated) throw failure("Bad S2K mode");
  if (recipe.mode != simple) recipe.salt = fields.take(salt_size);
  if (recipe.mode == iterated) recipe.coded_count = fields.number();
  return recipe;
}

KeyRecipe KeyRecipe::make(int mode, int hash, int count) {
  KeyRecipe recipe{static_cast<std::uint32_t>(mode), static_cast<std::uint32_t>(hash),
                   mode == simple ? "" : controlled_bytes(salt_size)};
  if (count < 0) recipe.coded_count = 96 + controlled_word() % 32;
  while (recipe.count() < count) ++recipe.coded_count;
  return recipe;
}

std::string KeyRecipe::bytes() const {
  return big_endian(mode, 1) + big_endian(hash, 1) + salt + big_endian(coded_count, mode == iterated ? 1 : 0);
}

std::string KeyRecipe::key_from(std::string_view password, std::size_t size) const {
  std::string repeated = salt + std::string(password);
  const std::size_t total = std::max<std::size_t>(repeated.size(), mode == iterated ? count() : 0);
  while (repeated.size() < std::min<std::size_t>(total, 4 << 10)) repeated += repeated;
  std::string key;
  for (std::string zeros; key.size() < size; zeros.push_back('\0')) {
    Hasher hasher(row_with(hashes, &Hash::number, hash, "digest").find());
    hasher.add(zeros);
    for (std::size_t done = 0; done < total; done += repeated.size())
      hasher.add(std::string_view(repeated).substr(0, total - done));
    key += hasher.finish();
  }
  key.resize(size);
  return key;
}

}  // namespace pgwisp::pgcrypto
