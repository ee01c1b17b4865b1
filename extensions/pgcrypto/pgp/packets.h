#pragma once

#include <optional>

#include "base/arena.h"
#include "extensions/pgcrypto/primitives.h"

/// The framing of OpenPGP, as in RFC 4880.
namespace pgwisp::pgcrypto {

SqlError corrupt_data();

enum class Tag : std::uint8_t {
  key_for_recipient = 1,
  signature = 2,
  key_from_password = 3,
  secret_key = 5,
  public_key = 6,
  secret_subkey = 7,
  compressed = 8,
  encrypted = 9,
  marker = 10,
  literal = 11,
  trust = 12,
  user_id = 13,
  public_subkey = 14,
  user_attribute = 17,
  encrypted_with_check = 18,
  check = 19,
  comment = 61,
};

/// Takes fields off some bytes, and raises `corrupt_data` at their end.
struct Fields {
  std::string_view take(std::size_t size);
  /// Big-endian.
  std::uint32_t number(std::size_t size = 1);
  /// The bytes of a multiprecision integer.
  std::string_view big_number();

  std::string_view rest;
};

struct Packet {
  Tag tag;
  Fields body;
};

/// Nothing at the end. A body that came in parts is joined in the arena.
std::optional<Packet> take_packet(Fields& stream, Arena& arena);

std::string packet(Tag tag, std::string_view body);
std::string big_endian(std::uint32_t number, std::size_t size);
/// The two bytes that follow a key.
std::string sum_of_bytes(std::string_view bytes);

/// The body of a compressed packet, and the reverse.
std::string compress_packets(std::string_view data, int algorithm, int level);
std::string expand_packets(Fields body);

}  // namespace pgwisp::pgcrypto
