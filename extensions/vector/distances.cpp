// Distances and norms. Each takes its steps in the order, and at the precision, that gives pgvector's last digits.
#include <algorithm>
#include <array>
#include <numbers>

#include "base/sql_error.h"
#include "extensions/vector/kernels.h"
#include "extensions/vector/values.h"
#include "types/define_comparisons.h"
#include "types/text/bit_string.h"

namespace pgwisp::pgvector {
namespace {

float sum_of_squares(Sparse vector) {
  std::array<float, 4> lanes{};
  std::int32_t place = 0;
  for (; place < vector.size() / 4 * 4; ++place) lanes[place % 4] += vector[place] * vector[place];
  float sum = (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
  for (; place < vector.size(); ++place) sum += vector[place] * vector[place];
  return sum;
}

/// Walks the axes on which either has an element.
template <Term Added>
Sums sums_of(Sparse left, Sparse right) {
  Sums sums;
  for (std::int32_t here = 0, there = 0; here < left.size() || there < right.size();) {
    const std::int32_t left_axis = here < left.size() ? left.axis(here) : Sparse::max_dimensions;
    const std::int32_t right_axis = there < right.size() ? right.axis(there) : Sparse::max_dimensions;
    const float one = left_axis <= right_axis ? left[here++] : 0;
    const float other = right_axis <= left_axis ? right[there++] : 0;
    sums.terms += Added == Term::squared_difference    ? (one - other) * (one - other)
                  : Added == Term::absolute_difference ? std::abs(one - other)
                                                       : one * other;
  }
  if (Added == Term::product_and_squares) return {sums.terms, sum_of_squares(left), sum_of_squares(right)};
  return sums;
}

template <Term Added, class Value>
double total(Value left, Value right) {
  require_alike(left, right);
  return sums_of<Added>(left, right).terms;
}

template <class Value>
double l2_distance(Value left, Value right) {
  return std::sqrt(total<Term::squared_difference>(left, right));
}

template <class Value>
double negative_inner_product(Value left, Value right) {
  return -total<Term::product>(left, right);
}

/// NaN if either is zero.
template <class Value>
double cosine_distance(Value left, Value right) {
  require_alike(left, right);
  const Sums sums = sums_of<Term::product_and_squares>(left, right);
  return 1 - std::clamp(sums.terms / std::sqrt(double{sums.left_squares} * sums.right_squares), -1.0, 1.0);
}

/// The angle between unit vectors, in half turns.
template <class Value>
double spherical_distance(Value left, Value right) {
  return std::acos(std::clamp(total<Term::product>(left, right), -1.0, 1.0)) / std::numbers::pi;
}

template <class Value>
double norm(Value vector) {
  const auto square = [&](std::int32_t place) { return double{vector[place]} * vector[place]; };
  std::array<double, 2> lanes{};
  std::int32_t place = 0;
  for (; place + 4 <= vector.size(); place += 4) {
    lanes[0] += square(place) + square(place + 2);
    lanes[1] += square(place + 1) + square(place + 3);
  }
  double sum = lanes[0] + lanes[1];
  for (; place < vector.size(); ++place) sum += square(place);
  return std::sqrt(sum);
}

template <class Value>
Value normalized(Arena& arena, Value vector) {
  const double length = norm(vector);
  Builder<Value> builder(arena, vector.dimensions());
  for (std::int32_t place = 0; length > 0 && place < vector.size(); ++place)
    builder.set(vector.axis(place), static_cast<float>(vector[place] / length));
  return builder.finish();
}

BitCounts counts_of(BitString left, BitString right) {
  if (left.size != right.size)
    throw SqlError(SqlState::data_exception, "different bit lengths {} and {}", left.size, right.size);
  return count_bits(left.bytes, right.bytes);
}

double hamming_distance(BitString left, BitString right) {
  const BitCounts counts = counts_of(left, right);
  return static_cast<double>(counts.either - counts.both);
}

double jaccard_distance(BitString left, BitString right) {
  const BitCounts counts = counts_of(left, right);
  return counts.both == 0 ? 1 : 1 - static_cast<double>(counts.both) / static_cast<double>(counts.either);
}

template <auto Function>
constexpr Builtin distance(std::string_view name, std::string_view symbol) {
  return function<Function>(name).as_operator(symbol).commuted_by(symbol);
}

template <FixedName Prefix, class Value>
constexpr auto functions_of(std::string_view norm_name) {
  return builtins(distance<l2_distance<Value>>("l2_distance", "<->"),
                  distance<negative_inner_product<Value>>(joined_name<Prefix, "negative_inner_product">, "<#>"),
                  distance<cosine_distance<Value>>("cosine_distance", "<=>"),
                  distance<total<Term::absolute_difference, Value>>("l1_distance", "<+>"),
                  function<total<Term::product, Value>>("inner_product"),
                  function<total<Term::squared_difference, Value>>(joined_name<Prefix, "l2_squared_distance">),
                  function<norm<Value>>(norm_name), function<normalized<Value>>("l2_normalize"));
}

constexpr auto functions = builtins(
    functions_of<"vector_", Vector>("vector_norm"), functions_of<"halfvec_", HalfVector>("l2_norm"),
    functions_of<"sparsevec_", Sparse>("l2_norm"), function<spherical_distance<Vector>>("vector_spherical_distance"),
    function<spherical_distance<HalfVector>>("halfvec_spherical_distance"),
    distance<hamming_distance>("hamming_distance", "<~>"), distance<jaccard_distance>("jaccard_distance", "<%>"));

}  // namespace

constinit const Module distance_module{.functions = functions};

}  // namespace pgwisp::pgvector
