#include "types/numbers/integers/integer_text.h"

namespace pgwisp::integer_text_detail {

constinit const std::array<std::uint32_t, 10'000> four_digits = [] {
  std::array<std::uint32_t, 10'000> all{};
  for (std::uint32_t value = 0; value < all.size(); ++value) {
    all[value] = value / 1000 | value / 100 % 10 << 8 | value / 10 % 10 << 16 | value % 10 << 24;
  }
  return all;
}();

}  // namespace pgwisp::integer_text_detail
