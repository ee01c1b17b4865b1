#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>
#include <optional>
#include <string_view>

#include "base/ascii.h"

namespace pgwisp {

/// Reads the small pieces of a text, such as a date, from left to right.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }
  bool at_end() const { return rest_.empty(); }
  /// Zero at the end.
  char peek() const { return rest_.empty() ? '\0' : rest_.front(); }

  std::string_view take_bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  /// One character of UTF-8.
  std::string_view take_character() {
    return take_bytes(std::max(std::countl_one(static_cast<unsigned char>(peek())), 1));
  }
  bool take(std::string_view wanted) { return rest_.starts_with(wanted) && !take_bytes(wanted.size()).empty(); }
  bool take(char wanted) { return peek() == wanted && !take_bytes(1).empty(); }
  template <class Predicate>
  std::string_view take_while(Predicate wanted) {
    return take_bytes(std::ranges::find_if_not(rest_, wanted) - rest_.begin());
  }

  /// Digits with an optional sign. A number that is too large gives the type's extreme, and sets `overflowed`.
  template <std::signed_integral T>
  std::optional<T> take_integer() {
    const std::size_t sign = peek() == '+' || peek() == '-' ? 1 : 0;
    if (rest_.size() <= sign || !ascii::is_digit(rest_[sign])) return std::nullopt;
    T value = peek() == '-' ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
    take('+');
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), value);
    overflowed_ = overflowed_ || error != std::errc();
    take_bytes(end - rest_.begin());
    return value;
  }
  bool overflowed() const { return overflowed_; }

 private:
  std::string_view rest_;
  bool overflowed_ = false;
};

}  // namespace pgwisp
