#include "types/numbers/integers/integer_text.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace pgwisp {
namespace {

/// Checks the digits, and that nothing past the stated room was touched.
template <class T>
void expect_written(char* (*write)(char*, T), std::size_t room, T value) {
  std::string buffer(room + 8, '#');
  const char* end = write(buffer.data(), value);
  EXPECT_EQ(std::string_view(buffer.data(), end), std::to_string(value));
  EXPECT_EQ(buffer.substr(room), "########") << value;
}

void expect_written_at_every_width(std::uint64_t bits) {
  expect_written(write_int64, int64_text_room, static_cast<std::int64_t>(bits));
  expect_written(write_uint64, int64_text_room, bits);
  expect_written(write_int32, int32_text_room, static_cast<std::int32_t>(bits));
  expect_written(write_uint32, int32_text_room, static_cast<std::uint32_t>(bits));
}

TEST(IntegerText, WritesTheValuesAroundEveryPowerOfTenAndTwo) {
  for (const std::uint64_t base : {2, 10}) {
    std::uint64_t power = 1;
    for (int exponent = 0; exponent < 64; ++exponent, power *= base) {
      for (const std::uint64_t value : {power - 1, power, power + 1}) {
        expect_written_at_every_width(value);
        expect_written_at_every_width(0 - value);
      }
    }
  }
}

TEST(IntegerText, WritesRandomValuesOfEveryLength) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 20'000; ++round)
    expect_written_at_every_width(static_cast<std::int64_t>(random()) >> round % 64);
}

TEST(IntegerText, PadsWithZeros) {
  char buffer[8];
  EXPECT_EQ(std::string_view(buffer, write_padded(buffer, 7, 1)), "7");
  EXPECT_EQ(std::string_view(buffer, write_padded(buffer, 42, 6)), "000042");
  EXPECT_EQ(std::string_view(buffer, write_padded(buffer, 99'999'999, 8)), "99999999");
}

}  // namespace
}  // namespace pgwisp
