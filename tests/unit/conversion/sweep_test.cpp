#include <gtest/gtest.h>

#include <boost/crc.hpp>

#include "base/buffer.h"
#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "conversion/utf8.h"

namespace pgwisp {
namespace {

/// Checksums of what PostgreSQL 15 answers for every code, and for every code point.
struct Digest {
  std::string_view encoding;
  std::uint32_t decoding;
  std::uint32_t encoding_to;
};

constexpr Digest digests[] = {
#include "postgres_digests.inc"
};

std::uint32_t checksum(const Buffer& bytes) {
  boost::crc_32_type sum;
  sum.process_bytes(bytes.view().data(), bytes.size());
  return sum.checksum();
}

/// Appends the UTF-8 of each code, or the SQLSTATE that it raises.
void decode_range(const Encoding& encoding, std::uint32_t first, std::uint32_t last, std::size_t size, Buffer& out) {
  for (std::uint32_t number = first; number <= last; ++number) {
    char bytes[sizeof number];
    store_big_endian(bytes, number);
    const std::string_view code(std::end(bytes) - size, size);
    const std::size_t before = out.size();
    try {
      encoding.validate(code);
      encoding.decode(code, out);
    } catch (const SqlError& error) {
      out.truncate(before);
      out.append(sql_state_code(error.state()));
    }
  }
}

TEST(EncodingSweep, EveryCodeDecodesAsInPostgres) {
  for (const Digest& digest : digests) {
    const Encoding& encoding = *Encoding::find(digest.encoding);
    Buffer answers;
    decode_range(encoding, 0, 0xFF, 1, answers);
    if (encoding.max_character_size() > 1) decode_range(encoding, 0x8000, 0xFFFF, 2, answers);
    if (encoding.name() == "EUC_JP") decode_range(encoding, 0x8F0000, 0x8FFFFF, 3, answers);
    EXPECT_EQ(checksum(answers), digest.decoding) << digest.encoding;
  }
}

TEST(EncodingSweep, EveryCodePointEncodesAsInPostgres) {
  std::string all;
  for (char32_t code_point = 1; code_point <= 0x10FFFF; ++code_point) {
    if (utf8::is_scalar_value(code_point)) utf8::append(all, code_point);
  }
  for (const Digest& digest : digests) {
    Buffer answers;
    Encoding::find(digest.encoding)->encode_replacing(all, answers);
    EXPECT_EQ(checksum(answers), digest.encoding_to) << digest.encoding;
  }
}

TEST(EncodingSweep, CoversEveryEncodingThatHasATable) {
  std::size_t count = 0;
  for (int id = 0; Encoding::find(id) != nullptr; ++id) {
    count += Encoding::find(id)->is_supported() && !Encoding::find(id)->passes_through() ? 1 : 0;
  }
  EXPECT_EQ(count, std::size(digests));
}

}  // namespace
}  // namespace pgwisp
