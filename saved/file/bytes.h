#pragma once

#include <cstdint>
#include <string_view>

#include "base/buffer.h"

/// Numbers and strings of bytes as a saved state holds them: see docs/saved-state.md.
namespace pgwisp::saved {

/// Throws the error for a file that is not as it was written.
[[noreturn, gnu::cold]] void damaged(std::string_view cause);

inline void expect(bool condition, const char* otherwise) {
  if (!condition) [[unlikely]]
    damaged(otherwise);
}

inline void put_number(Buffer& out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) out.append(static_cast<char>(number | 0x80));
  out.append(static_cast<char>(number));
}

inline void put_signed(Buffer& out, std::int64_t number) {
  put_number(out, static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63));
}

inline void put_bytes(Buffer& out, std::string_view bytes) {
  put_number(out, bytes.size());
  out.append(bytes);
}

/// Reads what those have written. Whatever else it finds is damage.
class Input {
 public:
  explicit Input(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::uint64_t size) {
    expect(size <= rest_.size(), "a part ends too soon");
    const std::string_view taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint64_t number() {
    std::uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(take(1).front());
      expect(shift < 64, "a number is too long");
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return number;
    }
  }
  /// One that is less than the limit.
  std::size_t number_below(std::size_t limit) {
    const std::uint64_t found = number();
    expect(found < limit, "a number is out of range");
    return found;
  }
  template <class T>
  T signed_number() {
    const std::uint64_t folded = number();
    const auto wide = static_cast<std::int64_t>(folded >> 1 ^ -(folded & 1));
    expect(static_cast<std::int64_t>(static_cast<T>(wide)) == wide, "a number is out of range");
    return static_cast<T>(wide);
  }
  /// The length of a list whose items take at least a byte each.
  std::size_t count() { return number_below(rest_.size()); }
  std::string_view bytes() { return take(number()); }

  std::size_t remaining() const { return rest_.size(); }
  void expect_end() const { expect(rest_.empty(), "a part goes on past its end"); }

 private:
  std::string_view rest_;
};

}  // namespace pgwisp::saved
