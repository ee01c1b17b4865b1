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

/// Zero in each lane that holds a blank.
HWY_INLINE auto load_marks(const char* bytes) {
  return simd::Xor(simd::LoadU(Tag(), reinterpret_cast<const std::uint8_t*>(bytes)), simd::Set(Tag(), ' '));
}

/// The number of lanes up to and including the last one that is not zero.
template <class Vector>
HWY_INLINE std::size_t marked_size(Vector marks) {
  std::array<std::uint8_t, 8> bits{};
  simd::StoreMaskBits(Tag(), simd::Ne(marks, simd::Zero(Tag())), bits.data());
  return std::bit_width(load<std::uint32_t>(bits.data()));
}

/// For at least one vector of text. The load at its start overlaps blanks, so nothing before it is read.
std::size_t trim_by_vector(const char* bytes, std::size_t size) {
  const std::size_t lanes = simd::Lanes(Tag());
  for (; size > 2 * lanes; size -= 2 * lanes) {
    const auto marks = simd::Or(load_marks(bytes + size - lanes), load_marks(bytes + size - 2 * lanes));
    if (!simd::AllTrue(Tag(), simd::Eq(marks, simd::Zero(Tag())))) break;
  }
  const std::size_t upper = size > lanes ? size - lanes : 0;
  if (const std::size_t found = marked_size(load_marks(bytes + upper))) return upper + found;
  const std::size_t lower = upper > lanes ? upper - lanes : 0;
  return lower + marked_size(load_marks(bytes + lower));
}

}  // namespace
}  // namespace pgwisp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace pgwisp {
namespace {

bool has_vectors() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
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
