#include "extensions/vector/kernels.h"

#include <array>
#include <bit>
#include <cmath>

// On x86-64 the kernels alone are compiled for AVX2, and run after a CPU check. Arm always has NEON. Wider vectors
// would change the order of the additions, and a scan waits for memory anyway.
#if defined(__x86_64__)
#define HWY_BASELINE_TARGETS (HWY_AVX2 | HWY_SCALAR)
#endif
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

namespace pgwisp::pgvector {
namespace {

/// The elements are dealt out to this many running sums.
constexpr std::int32_t lane_count = 8;
using Lanes = std::array<float, lane_count>;

struct LaneSums {
  Lanes terms{};
  Lanes left_squares{};
  Lanes right_squares{};
};

}  // namespace
}  // namespace pgwisp::pgvector

HWY_BEFORE_NAMESPACE();
namespace pgwisp::pgvector::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;
using Floats = simd::CappedTag<float, lane_count>;
using Words = simd::CappedTag<std::uint64_t, 4>;

template <class Tag>
HWY_INLINE auto load_anywhere(Tag tag, const char* bytes) {
  const simd::Repartition<std::uint8_t, Tag> byte_tag;
  return simd::BitCast(tag, simd::LoadU(byte_tag, reinterpret_cast<const std::uint8_t*>(bytes)));
}

HWY_INLINE auto load_elements(Vector vector, std::size_t axis) {
  return load_anywhere(Floats(), vector.data() + axis * sizeof(float));
}

HWY_INLINE auto load_elements(HalfVector vector, std::size_t axis) {
  const simd::Rebind<hwy::float16_t, Floats> halves;
  return simd::PromoteTo(Floats(), load_anywhere(halves, vector.data() + axis * sizeof(Half::Stored)));
}

/// Up to `end`, a multiple of `lane_count`. Narrower vectors take the lanes in several passes.
template <Term Added, class Kind>
void add_by_vector(Dense<Kind> left, Dense<Kind> right, std::size_t end, LaneSums& sums) {
  for (std::size_t lane = 0; lane < lane_count; lane += simd::Lanes(Floats())) {
    auto terms = simd::Zero(Floats());
    auto left_squares = terms;
    auto right_squares = terms;
    for (std::size_t axis = lane; axis < end; axis += lane_count) {
      const auto one = load_elements(left, axis);
      const auto other = load_elements(right, axis);
      if constexpr (Added == Term::squared_difference) {
        terms = simd::MulAdd(simd::Sub(one, other), simd::Sub(one, other), terms);
      } else if constexpr (Added == Term::absolute_difference) {
        terms = simd::Add(simd::Abs(simd::Sub(one, other)), terms);
      } else {
        terms = simd::MulAdd(one, other, terms);
      }
      if constexpr (Added == Term::product_and_squares) {
        left_squares = simd::MulAdd(one, one, left_squares);
        right_squares = simd::MulAdd(other, other, right_squares);
      }
    }
    simd::StoreU(terms, Floats(), sums.terms.data() + lane);
    simd::StoreU(left_squares, Floats(), sums.left_squares.data() + lane);
    simd::StoreU(right_squares, Floats(), sums.right_squares.data() + lane);
  }
}

/// Returns how many bytes it has counted.
std::size_t count_by_vector(std::string_view left, std::string_view right, BitCounts& counts) {
  const std::size_t step = simd::Lanes(Words()) * sizeof(std::uint64_t);
  auto both = simd::Zero(Words());
  auto either = both;
  std::size_t done = 0;
  for (; done + step <= left.size(); done += step) {
    const auto one = load_anywhere(Words(), left.data() + done);
    const auto other = load_anywhere(Words(), right.data() + done);
    both = simd::Add(both, simd::PopulationCount(simd::And(one, other)));
    either = simd::Add(either, simd::PopulationCount(simd::Or(one, other)));
  }
  counts.both = simd::GetLane(simd::SumOfLanes(Words(), both));
  counts.either = simd::GetLane(simd::SumOfLanes(Words(), either));
  return done;
}

}  // namespace
}  // namespace pgwisp::pgvector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace pgwisp::pgvector {
namespace {

bool has_vectors() {
#if defined(__x86_64__)
  // Every processor with AVX2 also has the other extensions that Highway's target for it assumes.
  return __builtin_cpu_supports("avx2");
#else
  return true;
#endif
}

template <Term Added>
void add_one(float left, float right, std::int32_t lane, LaneSums& sums) {
  float& terms = sums.terms[lane];
  if constexpr (Added == Term::squared_difference) {
    terms = std::fma(left - right, left - right, terms);
  } else if constexpr (Added == Term::absolute_difference) {
    terms += std::abs(left - right);
  } else {
    terms = std::fma(left, right, terms);
  }
  if constexpr (Added == Term::product_and_squares) {
    sums.left_squares[lane] = std::fma(left, left, sums.left_squares[lane]);
    sums.right_squares[lane] = std::fma(right, right, sums.right_squares[lane]);
  }
}

/// Adds the second `width` lanes to the first.
void fold(LaneSums& sums, std::int32_t width) {
  for (std::int32_t lane = 0; lane < width; ++lane) {
    sums.terms[lane] += sums.terms[lane + width];
    sums.left_squares[lane] += sums.left_squares[lane + width];
    sums.right_squares[lane] += sums.right_squares[lane + width];
  }
}

}  // namespace

template <Term Added, class Kind>
Sums sums_of(Dense<Kind> left, Dense<Kind> right) {
  constexpr bool has_one_lane = std::is_same_v<Kind, Half> && Added == Term::absolute_difference;
  constexpr std::int32_t half_count = lane_count / 2;
  LaneSums sums;
  std::int32_t axis = 0;
  const auto add_until = [&](std::int32_t end, std::int32_t lanes) {
    for (; axis < end; ++axis) add_one<Added>(left[axis], right[axis], axis % lanes, sums);
  };
  const std::int32_t dealt = has_one_lane ? 0 : left.size() / lane_count * lane_count;
  if (has_vectors()) {
    HWY_NAMESPACE::add_by_vector<Added>(left, right, dealt, sums);
    axis = dealt;
  }
  add_until(dealt, lane_count);
  fold(sums, half_count);
  if (std::is_same_v<Kind, Single>) add_until(left.size() / half_count * half_count, half_count);
  fold(sums, 2);
  fold(sums, 1);
  add_until(left.size(), 1);
  return {sums.terms[0], sums.left_squares[0], sums.right_squares[0]};
}

template Sums sums_of<Term::product>(Vector, Vector);
template Sums sums_of<Term::product_and_squares>(Vector, Vector);
template Sums sums_of<Term::squared_difference>(Vector, Vector);
template Sums sums_of<Term::absolute_difference>(Vector, Vector);
template Sums sums_of<Term::product>(HalfVector, HalfVector);
template Sums sums_of<Term::product_and_squares>(HalfVector, HalfVector);
template Sums sums_of<Term::squared_difference>(HalfVector, HalfVector);
template Sums sums_of<Term::absolute_difference>(HalfVector, HalfVector);

BitCounts count_bits(std::string_view left, std::string_view right) {
  BitCounts counts;
  for (std::size_t at = has_vectors() ? HWY_NAMESPACE::count_by_vector(left, right, counts) : 0; at < left.size();
       ++at) {
    counts.both += std::popcount(static_cast<std::uint8_t>(left[at] & right[at]));
    counts.either += std::popcount(static_cast<std::uint8_t>(left[at] | right[at]));
  }
  return counts;
}

}  // namespace pgwisp::pgvector
