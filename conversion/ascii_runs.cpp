#include "conversion/ascii_runs.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/byte_order.h"

// On x86-64 the kernels are compiled for SSSE3, Highway's lowest target there, and run after a CPU check.
#if defined(__x86_64__)
#define HWY_WANT_SSSE3 1
#endif
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pgwisp::ascii_runs::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

/// The last step overlaps the one before it, so that nothing past the end is touched.
template <bool Copies>
std::size_t scan(const char* from, std::size_t size, char* to) {
  const simd::CappedTag<std::int8_t, vector_size> tag;
  const std::size_t last = size - simd::Lanes(tag);
  for (std::size_t offset = 0;; offset = std::min(offset + simd::Lanes(tag), last)) {
    const auto bytes = simd::LoadU(tag, reinterpret_cast<const std::int8_t*>(from + offset));
    if constexpr (Copies) simd::StoreU(bytes, tag, reinterpret_cast<std::int8_t*>(to + offset));
    const auto unplain = simd::Lt(bytes, simd::Set(tag, 1));
    if (!simd::AllFalse(tag, unplain)) return offset + simd::FindKnownFirstTrue(tag, unplain);
    if (offset == last) return size;
  }
}

}  // namespace
}  // namespace pgwisp::ascii_runs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace pgwisp::ascii_runs {
namespace {

bool has_vectors() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("ssse3");
#else
  return true;
#endif
}

std::size_t measure_by_word(const char* bytes, std::size_t size) {
  std::size_t count = 0;
  for (; count + sizeof(std::uint64_t) <= size; count += sizeof(std::uint64_t)) {
    const std::uint64_t marks = mark_unplain(load<std::uint64_t>(bytes + count));
    if (marks != 0) return count + std::countr_zero(marks) / 8;
  }
  while (count < size && is_plain(bytes[count])) ++count;
  return count;
}

}  // namespace

std::size_t measure(const char* bytes, std::size_t size) {
  if (size < vector_size || !has_vectors()) return measure_by_word(bytes, size);
  return HWY_NAMESPACE::scan<false>(bytes, size, nullptr);
}

std::size_t copy_by_vector(const char* from, std::size_t size, char* to) {
  if (has_vectors()) return HWY_NAMESPACE::scan<true>(from, size, to);
  const std::size_t count = measure_by_word(from, size);
  std::memcpy(to, from, count);
  return count;
}

}  // namespace pgwisp::ascii_runs
