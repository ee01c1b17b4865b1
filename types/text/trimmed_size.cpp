#include <array>
#include <bit>

#include "base/byte_order.h"
#include "types/text/padded_char.h"

// On x86-64 the kernel alone is compiled for AVX2, and runs after a CPU check. Arm always has NEON.
#if defined(__x86_64__)
#define HWY_BASELINE_TARGETS (HWY_AVX2 | HWY_SCALAR)
#endif
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pgwisp::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
constexpr std::size_t widest_vector = 32;
using Tag = simd::CappedTag<std::uint8_t, widest_vector>;

HWY_INLINE auto blanks_at(const char* bytes) {
  return simd::Eq(simd::LoadU(Tag(), reinterpret_cast<const std::uint8_t*>(bytes)), simd::Set(Tag(), ' '));
}

/// Whether the two vectors at each end of a block of two to four vectors are all blank.
HWY_INLINE bool is_blank(const char* begin, const char* end) {
  const std::size_t lanes = simd::Lanes(Tag());
  return simd::AllTrue(Tag(), simd::And(simd::And(blanks_at(begin), blanks_at(begin + lanes)),
                                        simd::And(blanks_at(end - 2 * lanes), blanks_at(end - lanes))));
}

/// The trimmed size of one vector.
HWY_INLINE std::size_t trim_vector(const char* bytes) {
  std::array<std::uint8_t, 8> bits{};
  simd::StoreMaskBits(Tag(), simd::Not(blanks_at(bytes)), bits.data());
  return std::bit_width(load<std::uint32_t>(bits.data()));
}

/// For at least one vector of text. The loads at its start overlap others, so nothing before it is read.
std::size_t trim_by_vector(const char* bytes, std::size_t size) {
  const std::size_t lanes = simd::Lanes(Tag());
  while (size > 4 * lanes && is_blank(bytes + size - 4 * lanes, bytes + size)) size -= 4 * lanes;
  if (size >= 2 * lanes && size <= 4 * lanes && is_blank(bytes, bytes + size)) return 0;
  for (; size > lanes; size -= lanes) {
    if (const std::size_t found = trim_vector(bytes + size - lanes)) return size - lanes + found;
  }
  return trim_vector(bytes);
}

}  // namespace
}  // namespace pgwisp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace pgwisp {
namespace {

bool has_vectors() {
#if defined(__x86_64__)
  // Every processor with AVX2 also has the other extensions that Highway's target for it assumes.
  return __builtin_cpu_supports("avx2");
#else
  return true;
#endif
}

std::size_t trim_by_word(const char* bytes, std::size_t size) {
  constexpr std::uint64_t blanks = 0x2020'2020'2020'2020;
  for (; size >= sizeof blanks; size -= sizeof blanks) {
    const std::uint64_t marks = load<std::uint64_t>(bytes + size - sizeof blanks) ^ blanks;
    if (marks != 0) return size - std::countl_zero(marks) / 8;
  }
  while (size > 0 && bytes[size - 1] == ' ') --size;
  return size;
}

}  // namespace

std::size_t trimmed_size(std::string_view text) {
  if (text.size() < HWY_NAMESPACE::widest_vector || !has_vectors()) return trim_by_word(text.data(), text.size());
  return HWY_NAMESPACE::trim_by_vector(text.data(), text.size());
}

}  // namespace pgwisp
