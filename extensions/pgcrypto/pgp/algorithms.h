#pragma once

#include "extensions/pgcrypto/pgp/packets.h"

/// OpenPGP's ciphers, hashes and keys from passwords, by their numbers. An unknown one raises 39000.
namespace pgwisp::pgcrypto {

int cipher_number(std::string_view name);
int hash_number(std::string_view name);

struct Cipher {
  static const Cipher& of(std::uint32_t number);
  /// Null if there is none.
  static const Cipher* find_number(std::uint32_t number);
  /// In CFB mode.
  std::string run(Direction direction, std::string_view key, std::string_view data, std::string_view vector = {}) const;

  std::string_view name;
  std::uint32_t number;
  std::size_t key_size;
  std::size_t block_size;
  const EVP_CIPHER* (*find)();
};

struct SessionKey {
  const Cipher* cipher = nullptr;
  std::string key;
};

/// How a password becomes a key: an S2K specifier.
struct KeyRecipe {
  enum Mode : std::uint8_t { simple = 0, salted = 1, iterated = 3 };

  static KeyRecipe read(Fields& fields);
  /// With a new salt. It hashes at least `count` bytes, or a random usual number if that is negative.
  static KeyRecipe make(int mode, int hash, int count);

  std::string bytes() const;
  int count() const { return static_cast<int>((16 + (coded_count & 15)) << ((coded_count >> 4) + 6)); }
  std::string key_from(std::string_view password, std::size_t size) const;

  std::uint32_t mode = simple;
  std::uint32_t hash = 0;
  std::string salt;
  std::uint32_t coded_count = 0;
};

}  // namespace pgwisp::pgcrypto
