#include "extensions/pgcrypto/pgp/keys.h"

#include <openssl/bn.h>

#include "base/ascii.h"
#include "runtime/time_slice.h"
#include "types/controlled_sources.h"
#include "types/text/binary_text.h"

namespace pgwisp::pgcrypto {
namespace {

enum Algorithm : std::uint8_t { rsa = 1, rsa_encrypting = 2, rsa_signing = 3, elgamal = 16, dsa = 17 };

/// Arithmetic cannot be cancelled, and takes a second or two at this size.
constexpr std::size_t most_key_bits = 16384;
constexpr std::size_t id_size = 8;
constexpr std::size_t least_padding = 8;

using Number = std::unique_ptr<BIGNUM, void (*)(BIGNUM*)>;

void require_math(bool works) {
  if (!works) throw failure("Math operation failed");
}

Number number_of(std::string_view bytes = {}) {
  if (bytes.size() * 8 > most_key_bits)
    throw SqlError(SqlState::program_limit_exceeded, "a PGP key can have at most {} bits", most_key_bits);
  Number number(BN_bin2bn(unsigned_bytes(bytes), static_cast<int>(bytes.size()), nullptr), BN_clear_free);
  require_math(number != nullptr);
  return number;
}

std::string bytes_of(const Number& number) {
  std::string bytes(BN_num_bytes(number.get()), '\0');
  BN_bn2bin(number.get(), reinterpret_cast<unsigned char*>(bytes.data()));
  return bytes;
}

std::string field_of(const Number& number) { return big_endian(BN_num_bits(number.get()), 2) + bytes_of(number); }

/// Arithmetic by one odd modulus.
class Modulus {
 public:
  explicit Modulus(std::string_view bytes) : modulus_(number_of(bytes)), scratch_(BN_CTX_new(), BN_CTX_free) {
    require_math(scratch_ != nullptr && BN_is_odd(modulus_.get()) == 1);
  }

  std::size_t size() const { return BN_num_bytes(modulus_.get()); }

  Number power(std::string_view base, std::string_view exponent) const {
    Number result = number_of();
    const Number raised = number_of(base);
    const Number times = number_of(exponent);
    int status = 0;
    run_off_thread([&] {
      status =
          BN_mod_exp_mont_consttime(result.get(), raised.get(), times.get(), modulus_.get(), scratch_.get(), nullptr);
    });
    require_math(status == 1);
    return result;
  }
  Number product(const Number& left, std::string_view right) const {
    Number result = number_of();
    require_math(BN_mod_mul(result.get(), left.get(), number_of(right).get(), modulus_.get(), scratch_.get()) == 1);
    return result;
  }
  Number inverse(const Number& number) const {
    Number result = number_of();
    require_math(BN_mod_inverse(result.get(), number.get(), modulus_.get(), scratch_.get()) != nullptr);
    return result;
  }

 private:
  Number modulus_;
  std::unique_ptr<BN_CTX, void (*)(BN_CTX*)> scratch_;
};

/// As PKCS #1 version 1.5 has it, without the leading zero.
std::string padded(std::string_view message, std::size_t modulus_size) {
  if (modulus_size < message.size() + least_padding + 3) throw failure("Public key too short");
  const std::size_t size = modulus_size - message.size() - 2;
  std::string block = "\2";
  while (block.size() < size) {
    block += controlled_bytes(size - block.size());
    std::erase(block, '\0');
  }
  block.push_back('\0');
  block += message;
  return block;
}

/// Whether the packet describes a key without being one.
bool is_annotation(Tag tag) {
  return tag == Tag::signature || tag == Tag::marker || tag == Tag::trust || tag == Tag::user_id ||
         tag == Tag::user_attribute || tag == Tag::comment;
}

bool is_primary(Tag tag) { return tag == Tag::public_key || tag == Tag::secret_key; }
bool is_subkey(Tag tag) { return tag == Tag::public_subkey || tag == Tag::secret_subkey; }

SqlError no_key() { return failure("No encryption key found"); }
SqlError several_keys() { return failure("Several keys given - pgcrypto does not handle keyring"); }

/// Takes the header off a `Tag::key_for_recipient` packet.
std::string_view take_recipient(Fields& body) {
  if (body.number() != 3) throw corrupt_data();
  return body.take(id_size);
}

bool is_anybody(std::string_view id) { return id.find_first_not_of('\0') == std::string_view::npos; }

}  // namespace

Subkey::Subkey(Fields& body) {
  const std::string_view whole = body.rest;
  if (body.number() != 4) throw failure("Only V4 key packets are supported");
  body.take(4);
  algorithm_ = body.number();
  if (!can_encrypt() && algorithm_ != rsa_signing && algorithm_ != dsa)
    throw failure("Unknown public-key encryption algorithm");
  numbers_.resize(algorithm_ == dsa ? 4 : algorithm_ == elgamal ? 3 : 2);
  for (std::string_view& number : numbers_) number = body.big_number();
  const std::string_view public_part = whole.substr(0, whole.size() - body.rest.size());
  const std::string fingerprint =
      Hasher(EVP_sha1()).add("\x99").add(big_endian(public_part.size(), 2)).add(public_part).finish();
  id_ = fingerprint.substr(fingerprint.size() - id_size);
}

bool Subkey::can_encrypt() const { return algorithm_ == rsa || algorithm_ == rsa_encrypting || algorithm_ == elgamal; }

void Subkey::read_secret(Fields body, std::string_view password, Arena& arena) {
  constexpr std::uint32_t locked_with_hash = 254;
  const std::uint32_t protection = body.number();
  if (protection >= locked_with_hash) {
    if (password.empty()) throw failure("Need password for secret key");
    const Cipher& cipher = Cipher::of(body.number());
    const std::string key = KeyRecipe::read(body).key_from(password, cipher.key_size);
    const std::string_view vector = body.take(cipher.block_size);
    body.rest = arena.copy(cipher.run(Direction::decrypt, key, body.rest, vector));
  } else if (protection != 0) {
    throw failure("Corrupt key packet");
  }
  const std::string_view whole = body.rest;
  secret_exponent_ = body.big_number();
  // RSA's factors, which only make it faster.
  for (int count = algorithm_ < elgamal ? 3 : 0; count > 0; --count) body.big_number();
  const std::string_view secret = whole.substr(0, whole.size() - body.rest.size());
  if (body.rest != (protection == locked_with_hash ? Hasher(EVP_sha1()).add(secret).finish() : sum_of_bytes(secret)))
    throw failure("Corrupt key packet");
}

Subkey Subkey::find(std::string_view key, Tag wanted, std::string_view password, Arena& arena) {
  std::optional<Subkey> found;
  bool has_primary = false;
  Fields stream{key};
  while (std::optional<Packet> packet = take_packet(stream, arena)) {
    if (is_annotation(packet->tag)) continue;
    if (is_primary(packet->tag)) {
      if (std::exchange(has_primary, true)) throw several_keys();
      continue;
    }
    if (!is_subkey(packet->tag)) throw failure("Unexpected packet in key data");
    if (packet->tag != wanted)
      throw failure(wanted == Tag::public_subkey ? "Refusing to encrypt with secret key"
                                                 : "Supplied key is not a secret key");
    Subkey subkey(packet->body);
    if (wanted == Tag::secret_subkey) subkey.read_secret(packet->body, password, arena);
    if (!subkey.can_encrypt()) continue;
    if (found) throw failure("Several subkeys not supported");
    found = std::move(subkey);
  }
  if (!found) throw no_key();
  return std::move(*found);
}

Subkey Subkey::public_one(std::string_view key, Arena& arena) { return find(key, Tag::public_subkey, {}, arena); }

Subkey Subkey::secret_one(std::string_view key, std::string_view password, Arena& arena) {
  return find(key, Tag::secret_subkey, password, arena);
}

std::string Subkey::id_in(std::string_view data, Arena& arena) {
  std::string id;
  const auto note = [&](std::string_view one) {
    if (!id.empty()) throw several_keys();
    id = one;
  };
  bool has_password = false;
  Fields stream{data};
  while (std::optional<Packet> packet = take_packet(stream, arena)) {
    if (packet->tag == Tag::encrypted || packet->tag == Tag::encrypted_with_check) break;
    if (packet->tag == Tag::key_from_password) {
      has_password = true;
    } else if (packet->tag == Tag::key_for_recipient) {
      note(take_recipient(packet->body));
    } else if (is_subkey(packet->tag)) {
      if (const Subkey subkey(packet->body); subkey.can_encrypt()) note(subkey.id_);
    } else if (!is_primary(packet->tag) && !is_annotation(packet->tag)) {
      throw corrupt_data();
    }
  }
  if (!id.empty()) return is_anybody(id) ? "ANYKEY" : ascii::to_upper(encode_hex(arena, id));
  if (!has_password) throw no_key();
  return "SYMKEY";
}

std::string Subkey::seal(const SessionKey& session) const {
  const Modulus modulus(numbers_[0]);
  const std::string block =
      padded(big_endian(session.cipher->number, 1) + session.key + sum_of_bytes(session.key), modulus.size());
  const std::string header = big_endian(3, 1) + id_ + big_endian(algorithm_, 1);
  if (algorithm_ != elgamal) return header + field_of(modulus.power(block, numbers_[1]));
  const std::string exponent = controlled_bytes(modulus.size() - 1);
  return header + field_of(modulus.power(numbers_[1], exponent)) +
         field_of(modulus.product(modulus.power(numbers_[2], exponent), block));
}

SessionKey Subkey::unseal(Fields body) const {
  const std::string_view recipient = take_recipient(body);
  if ((recipient != id_ && !is_anybody(recipient)) || (body.number() == elgamal) != (algorithm_ == elgamal))
    throw failure("Wrong key");
  const Modulus modulus(numbers_[0]);
  Number value = modulus.power(body.big_number(), secret_exponent_);
  if (algorithm_ == elgamal) value = modulus.product(modulus.inverse(value), body.big_number());
  const std::string block = bytes_of(value);
  const std::size_t end = block.find('\0');
  if (!block.starts_with('\2') || end == std::string::npos || end <= least_padding) throw failure("Wrong key");
  Fields message{std::string_view(block).substr(end + 1)};
  const Cipher& cipher = Cipher::of(message.number());
  const std::string_view key = message.take(cipher.key_size);
  if (message.rest != sum_of_bytes(key)) throw failure("Wrong key");
  return {&cipher, std::string(key)};
}

}  // namespace pgwisp::pgcrypto
