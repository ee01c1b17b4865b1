#pragma once

#include <vector>

#include "extensions/pgcrypto/pgp/algorithms.h"

namespace pgwisp::pgcrypto {

/// The one subkey of an OpenPGP key that can encrypt, by RSA or Elgamal. It borrows from the key and the arena.
class Subkey {
 public:
  static Subkey public_one(std::string_view key, Arena& arena);
  /// An empty password stands for none.
  static Subkey secret_one(std::string_view key, std::string_view password, Arena& arena);
  /// What `pgp_key_id` says of a key or a message.
  static std::string id_in(std::string_view data, Arena& arena);

  /// The body of a `Tag::key_for_recipient` packet, and the reverse.
  std::string seal(const SessionKey& session) const;
  SessionKey unseal(Fields body) const;

 private:
  /// Takes the public part off a packet's body.
  explicit Subkey(Fields& body);
  static Subkey find(std::string_view key, Tag wanted, std::string_view password, Arena& arena);
  void read_secret(Fields body, std::string_view password, Arena& arena);
  bool can_encrypt() const;

  std::uint32_t algorithm_ = 0;
  std::string id_;
  /// The modulus is the first.
  std::vector<std::string_view> numbers_;
  std::string_view secret_exponent_;
};

}  // namespace pgwisp::pgcrypto
