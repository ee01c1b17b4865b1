#include "extensions/hstore/pairs.h"

#include <algorithm>

#include "base/arena.h"
#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"

namespace pgwisp::hstore {
namespace {

int compare_keys(std::string_view left, std::string_view right) {
  if (left.size() != right.size()) return left.size() < right.size() ? -1 : 1;
  return left.compare(right);
}

template <class T>
int order_of(const T& left, const T& right) {
  return static_cast<int>(left > right) - static_cast<int>(left < right);
}

}  // namespace

Pairs Pairs::make(Arena& arena, std::vector<Pair> pairs) {
  const auto is_before = [](const Pair& left, const Pair& right) {
    check_interrupts();
    return compare_keys(left.key, right.key) < 0;
  };
  if (!std::ranges::is_sorted(pairs, is_before)) std::ranges::stable_sort(pairs, is_before);
  pairs.erase(std::ranges::unique(pairs, {}, &Pair::key).begin(), pairs.end());
  return of_ordered(arena, pairs);
}

Pairs Pairs::of_ordered(Arena& arena, std::span<const Pair> pairs) {
  const std::size_t header_size = (1 + 2 * pairs.size()) * sizeof(mark);
  std::size_t size = header_size;
  for (const Pair& pair : pairs) size += pair.key.size() + pair.value.borrowed_size();
  check_value_size(size);
  char* const bytes = arena.allocate(size);
  char* words = store(bytes, static_cast<std::uint32_t>(pairs.size()) | mark);
  std::uint32_t end = 0;
  const auto add = [&](std::string_view text, std::uint32_t flags) {
    end += text.copy(bytes + header_size + end, text.size());
    words = store(words, end | flags);
  };
  for (const Pair& pair : pairs) {
    check_interrupts();
    add(pair.key, &pair == pairs.data() ? mark : 0);
    pair.value.is_null() ? add("", null_flag) : add(pair.value.bytes(), 0);
  }
  return Pairs({bytes, size});
}

std::vector<Pair> Pairs::list() const {
  std::vector<Pair> pairs;
  pairs.reserve(size());
  for (std::size_t index = 0; index < size(); ++index) pairs.push_back((*this)[index]);
  return pairs;
}

std::optional<Datum> Pairs::find(std::string_view wanted) const {
  check_interrupts();
  for (std::size_t low = 0, high = size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    const int order = compare_keys(key(middle), wanted);
    if (order == 0) return value(middle);
    order < 0 ? low = middle + 1 : high = middle;
  }
  return std::nullopt;
}

bool Pairs::contains(const Pair& pair) const {
  const std::optional<Datum> own = find(pair.key);
  return own && own->is_null() == pair.value.is_null() && (own->is_null() || own->bytes() == pair.value.bytes());
}

Pairs Pairs::merged(Arena& arena, Pairs newer) const {
  std::vector<Pair> pairs;
  pairs.reserve(size() + newer.size());
  for (std::size_t own = 0, theirs = 0; own < size() || theirs < newer.size();) {
    check_interrupts();
    const int order = own == size() ? 1 : theirs == newer.size() ? -1 : compare_keys(key(own), newer.key(theirs));
    pairs.push_back(order < 0 ? (*this)[own] : newer[theirs++]);
    if (order <= 0) ++own;
  }
  return of_ordered(arena, pairs);
}

int Pairs::compare(Pairs other) const {
  if (const int order = texts().compare(other.texts())) return order_of(order, 0);
  if (size() != other.size()) return order_of(size(), other.size());
  for (std::size_t place = 0; place < 2 * size(); ++place) {
    if (const int order =
            order_of(std::pair(end_of(place), is_null(place)), std::pair(other.end_of(place), other.is_null(place))))
      return order;
  }
  return 0;
}

std::string_view required_key(Datum key) {
  if (key.is_null()) throw SqlError(SqlState::null_value_not_allowed, "null value not allowed for hstore key");
  return key.bytes();
}

}  // namespace pgwisp::hstore
