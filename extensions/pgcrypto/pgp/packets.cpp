#include "extensions/pgcrypto/pgp/packets.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>

#include "base/memory_budget.h"
#include "runtime/interrupts.h"

namespace pgwisp::pgcrypto {
namespace {

constexpr std::uint32_t first_long_length = 192;
constexpr std::uint32_t first_partial_length = 224;
constexpr std::uint32_t first_longest_length = 8384;

std::string_view take_new_body(Fields& stream, Arena& arena) {
  std::string parts;
  std::uint32_t size = stream.number();
  for (; size >= first_partial_length && size < 255; size = stream.number()) {
    check_interrupts();
    parts.append(stream.take(std::size_t{1} << (size & 31)));
  }
  if (size == 255) {
    size = stream.number(4);
  } else if (size >= first_long_length) {
    size = ((size - first_long_length) << 8) + stream.number() + first_long_length;
  }
  return parts.empty() ? stream.take(size) : arena.copy(parts.append(stream.take(size)));
}

/// As zlib takes it: negative for a stream with no header.
int window_bits(std::uint32_t algorithm) {
  if (algorithm != 1 && algorithm != 2) throw failure("Unsupported compression algorithm");
  return algorithm == 1 ? -MAX_WBITS : MAX_WBITS;
}

/// Runs a started stream to its end, in short steps.
void pump(z_stream& stream, int (*step)(z_streamp, int), std::string_view input, int last_flush, std::string& output) {
  std::array<char, 8 << 10> piece{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    check_interrupts(piece.size() / 16);
    const std::size_t offered = std::min(input.size(), piece.size());
    stream.next_in = unsigned_bytes(input);
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<unsigned char*>(piece.data());
    stream.avail_out = piece.size();
    status = step(&stream, offered == input.size() ? last_flush : Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) throw corrupt_data();
    input.remove_prefix(offered - stream.avail_in);
    check_value_size(output.size() + piece.size());
    output.append(piece.data(), piece.size() - stream.avail_out);
  }
}

using StreamEnd = std::unique_ptr<z_stream, int (*)(z_streamp)>;

}  // namespace

SqlError corrupt_data() { return failure("Wrong key or corrupt data"); }

std::string_view Fields::take(std::size_t size) {
  if (size > rest.size()) throw corrupt_data();
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(size);
  return taken;
}

std::uint32_t Fields::number(std::size_t size) {
  std::uint32_t value = 0;
  for (const char byte : take(size)) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

std::string_view Fields::big_number() { return take((number(2) + 7) / 8); }

std::optional<Packet> take_packet(Fields& stream, Arena& arena) {
  check_interrupts();
  if (stream.rest.empty()) return std::nullopt;
  const std::uint32_t first = stream.number();
  if ((first & 0x80) == 0) throw corrupt_data();
  if ((first & 0x40) != 0) return Packet{static_cast<Tag>(first & 0x3F), {take_new_body(stream, arena)}};
  const std::size_t size = (first & 3) == 3 ? stream.rest.size() : stream.number(std::size_t{1} << (first & 3));
  return Packet{static_cast<Tag>(first >> 2 & 0x0F), {stream.take(size)}};
}

std::string packet(Tag tag, std::string_view body) {
  std::string out = big_endian(0xC0U | static_cast<std::uint8_t>(tag), 1);
  const auto size = static_cast<std::uint32_t>(body.size());
  if (size < first_long_length) {
    out += big_endian(size, 1);
  } else if (size < first_longest_length) {
    out += big_endian(size - first_long_length + (first_long_length << 8), 2);
  } else {
    out += big_endian(255, 1) + big_endian(size, 4);
  }
  out += body;
  return out;
}

std::string big_endian(std::uint32_t number, std::size_t size) {
  std::string bytes;
  while (size-- > 0) bytes.push_back(static_cast<char>(number >> 8 * size));
  return bytes;
}

std::string sum_of_bytes(std::string_view bytes) {
  std::uint32_t sum = 0;
  for (const char byte : bytes) sum += static_cast<unsigned char>(byte);
  return big_endian(sum, 2);
}

std::string compress_packets(std::string_view data, int algorithm, int level) {
  z_stream stream{};
  if (deflateInit2(&stream, level, Z_DEFLATED, window_bits(algorithm), 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw failure("Compression error");
  const StreamEnd end(&stream, deflateEnd);
  std::string body = big_endian(algorithm, 1);
  pump(stream, deflate, data, Z_FINISH, body);
  return body;
}

std::string expand_packets(Fields body) {
  const std::uint32_t algorithm = body.number();
  if (algorithm == 0) return std::string(body.rest);
  z_stream stream{};
  if (inflateInit2(&stream, window_bits(algorithm)) != Z_OK) throw failure("Compression error");
  const StreamEnd end(&stream, inflateEnd);
  std::string data;
  pump(stream, inflate, body.rest, Z_NO_FLUSH, data);
  return data;
}

}  // namespace pgwisp::pgcrypto
