#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

/// The quicksort of Bentley and McIlroy, "Engineering a Sort Function" (1993), after a check for sorted input. It is
/// not stable, and is here for the order in which it leaves ties: that is PostgreSQL's.
namespace pgwisp::exec {
namespace quicksort_detail {

inline constexpr std::size_t fewest_partitioned = 7;
inline constexpr std::size_t most_with_three_samples = 40;

template <class T, class Compare>
T* median(T* first, T* second, T* third, const Compare& compare) {
  if (compare(*first, *second) < 0) {
    if (compare(*second, *third) < 0) return second;
    return compare(*first, *third) < 0 ? third : first;
  }
  if (compare(*second, *third) > 0) return second;
  return compare(*first, *third) < 0 ? first : third;
}

template <class T, class Compare>
T* pivot_of(std::span<T> items, const Compare& compare) {
  T* const first = &items.front();
  T* const middle = &items[items.size() / 2];
  T* const last = &items.back();
  if (items.size() == fewest_partitioned) return middle;
  if (items.size() <= most_with_three_samples) return median(first, middle, last, compare);
  const std::size_t step = items.size() / 8;
  return median(median(first, first + step, first + 2 * step, compare),
                median(middle - step, middle, middle + step, compare),
                median(last - 2 * step, last - step, last, compare), compare);
}

/// Splits the items around the first, and gives those that are less and those that are greater. Equal ones gather at
/// both ends, and are then swapped to the middle.
template <class T, class Compare>
std::pair<std::span<T>, std::span<T>> partition(std::span<T> items, const Compare& compare) {
  T* const begin = items.data();
  T* const end = begin + items.size();
  T* less = begin + 1;
  T* low = less;
  T* greater_end = end;
  T* high = end;
  while (true) {
    for (int order = 0; low < high && (order = compare(*low, *begin)) <= 0; ++low) {
      if (order == 0) std::iter_swap(less++, low);
    }
    for (int order = 0; low < high && (order = compare(high[-1], *begin)) >= 0; --high) {
      if (order == 0) std::iter_swap(high - 1, --greater_end);
    }
    if (low >= high) break;
    std::iter_swap(low++, --high);
  }
  const std::ptrdiff_t less_count = low - less;
  const std::ptrdiff_t greater_count = greater_end - low;
  std::swap_ranges(begin, begin + std::min(less - begin, less_count), low - std::min(less - begin, less_count));
  const std::ptrdiff_t moved = std::min(end - greater_end, greater_count);
  std::swap_ranges(low, low + moved, end - moved);
  return {items.first(less_count), items.last(greater_count)};
}

}  // namespace quicksort_detail

/// `compare` gives a negative number, zero or a positive one. Some inputs take quadratic time.
template <class T, class Compare>
void quicksort(std::span<T> items, const Compare& compare) {
  const auto less = [&](const T& left, const T& right) { return compare(left, right) < 0; };
  while (items.size() >= quicksort_detail::fewest_partitioned) {
    if (std::is_sorted(items.begin(), items.end(), less)) return;
    std::iter_swap(items.data(), quicksort_detail::pivot_of(items, compare));
    auto [shorter, longer] = quicksort_detail::partition(items, compare);
    if (shorter.size() > longer.size()) std::swap(shorter, longer);
    quicksort(shorter, compare);
    items = longer;
  }
  for (std::size_t next = 1; next < items.size(); ++next) {
    for (std::size_t place = next; place > 0 && less(items[place], items[place - 1]); --place)
      std::swap(items[place], items[place - 1]);
  }
}

}  // namespace pgwisp::exec
