#include "types/network/network.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <array>

#include <charconv>
#include <tuple>

#include "base/arena.h"
#include "base/ascii.h"
#include "base/sql_error.h"

namespace pgwisp {
namespace {

Address address_of(std::string_view bytes) {
  Address address = 0;
  for (const unsigned char byte : bytes) address = address << 8 | byte;
  return address;
}

std::string bytes_of(const Network& network) {
  std::string bytes;
  for (int shift = network.width - 8; shift >= 0; shift -= 8) bytes += static_cast<char>(network.address >> shift);
  return bytes;
}

/// The bytes that `covered` bits reach into, at least one, and the mask.
std::string short_dotted(std::string_view bytes, int covered, int mask_length) {
  std::string text;
  for (int index = 0; index == 0 || 8 * index < covered; ++index)
    text += fmt::format("{}{}", index == 0 ? "" : ".", static_cast<unsigned char>(bytes[index]));
  return fmt::format("{}/{}", text, mask_length);
}

std::optional<int> decimal(std::string_view digits, int greatest) {
  int value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
  return error == std::errc() && end == digits.end() && !digits.starts_with('-') && value <= greatest
             ? std::optional(value)
             : std::nullopt;
}

/// One to four bytes.
std::optional<std::string> read_octets(std::string_view text, bool is_cidr) {
  std::string bytes;
  if (is_cidr && text.size() > 2 && text[0] == '0' && ascii::to_lower(text[1]) == 'x') {
    for (std::size_t at = 2; at < text.size(); at += 2) {
      const int low = at + 1 < text.size() ? ascii::hex_value(text[at + 1]) : 0;
      if (ascii::hex_value(text[at]) < 0 || low < 0) return std::nullopt;
      bytes += static_cast<char>(ascii::hex_value(text[at]) << 4 | low);
    }
    return bytes.size() <= 4 ? std::optional(bytes) : std::nullopt;
  }
  while (bytes.size() < 4) {
    const std::size_t dot = text.find('.');
    const std::optional<int> octet = decimal(text.substr(0, dot), 255);
    if (!octet) break;
    bytes += static_cast<char>(*octet);
    if (dot == std::string_view::npos) return bytes;
    text.remove_prefix(dot + 1);
  }
  return std::nullopt;
}

/// The mask of the address's old class, widened to the bytes that were written.
int classful_mask(std::string_view bytes) {
  const auto first = static_cast<unsigned char>(bytes[0]);
  if (first == 224 && bytes.size() == 1) return 4;
  const int of_class = first >= 240 ? 32 : first >= 224 ? 8 : first >= 192 ? 24 : first >= 128 ? 16 : 8;
  return std::max(of_class, 8 * static_cast<int>(bytes.size()));
}

std::optional<Network> read_network(std::string_view text, bool is_cidr) {
  const std::size_t slash = text.find('/');
  const std::string host(text.substr(0, slash));
  const int width = host.find(':') == std::string::npos ? 32 : 128;
  const std::optional<int> mask = slash == std::string_view::npos ? width : decimal(text.substr(slash + 1), width);
  if (!mask) return std::nullopt;
  if (width == 128) {
    std::array<char, 16> bytes{};
    if (inet_pton(AF_INET6, host.c_str(), bytes.data()) != 1) return std::nullopt;
    return Network{address_of({bytes.data(), bytes.size()}), width, *mask};
  }
  const std::optional<std::string> bytes = read_octets(host, is_cidr);
  if (!bytes || (!is_cidr && *mask / 8 > std::ssize(*bytes))) return std::nullopt;
  return Network{address_of(*bytes) << 8 * (4 - bytes->size()), width,
                 is_cidr && slash == std::string_view::npos ? classful_mask(*bytes) : *mask};
}

}  // namespace

Network Network::from(Datum value) {
  return {address_of(value.bytes()), 8 * static_cast<int>(value.bytes().size()), static_cast<int>(value.extra())};
}

Datum Network::stored(Arena& arena) const { return Datum::of_bytes(arena.copy(bytes_of(*this)), mask_length); }

Network Network::parse(std::string_view text, bool is_cidr) {
  const std::optional<Network> network = read_network(text, is_cidr);
  if (!network)
    throw SqlError(SqlState::invalid_text_representation, "invalid input syntax for type {}: \"{}\"",
                   is_cidr ? "cidr" : "inet", text);
  if (is_cidr && network->prefix() != network->address) {
    throw SqlError(SqlState::invalid_text_representation, "invalid cidr value: \"{}\"", text)
        .detail("Value has bits set to right of mask.");
  }
  return *network;
}

std::string Network::host_text() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(width == 32 ? AF_INET : AF_INET6, bytes_of(*this).data(), text.data(), text.size());
}

std::string Network::text(bool hides_whole_mask) const {
  return hides_whole_mask && mask_length == width ? host_text() : fmt::format("{}/{}", host_text(), mask_length);
}

std::string Network::short_text() const {
  if (width == 32) return short_dotted(bytes_of(*this), mask_length, mask_length);
  if (mask_length == 0) return "::/0";
  const int words = std::max(2, (mask_length + 15) / 16);
  const auto word = [&](int index) { return static_cast<unsigned>(address >> (112 - 16 * index) & 0xffff); };
  int gap = 0;
  int gap_size = 0;
  for (int index = 0, run = 0; index < words; ++index) {
    run = word(index) == 0 ? run + 1 : 0;
    if (run > gap_size) std::tie(gap, gap_size) = std::pair(index + 1 - run, run);
  }
  const bool embeds_ipv4 = gap == 0 && gap_size != words && (gap_size == 6 || (gap_size == 5 && word(5) == 0xffff));
  if (embeds_ipv4)
    return (gap_size == 5 ? "::ffff:" : "::") + short_dotted(bytes_of(*this).substr(12), mask_length - 96, mask_length);
  std::string text;
  for (int index = 0; index < words; ++index) {
    if (index >= gap && index < gap + gap_size) {
      text.append(static_cast<int>(index == gap) + static_cast<int>(index == words - 1), ':');
    } else {
      text += fmt::format("{}{:x}", text.empty() ? "" : ":", word(index));
    }
  }
  return fmt::format("{}/{}", text, mask_length);
}

}  // namespace pgwisp
