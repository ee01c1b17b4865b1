#pragma once

#include <string_view>

#include "base/byte_order.h"

namespace pgwisp {

/// Reads the fields of a message or a binary value in order. Reading past the end raises 08P01.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) [[unlikely]]
      fail("insufficient data left in message");
    const std::string_view taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::string_view take_rest() { return take(rest_.size()); }

  /// A big-endian integer.
  template <std::integral T>
  T read() {
    return load_big_endian<T>(take(sizeof(T)).data());
  }

  /// The bytes up to a zero byte, which is skipped.
  std::string_view read_string() {
    const std::size_t size = rest_.find('\0');
    if (size == std::string_view::npos) fail("invalid string in message");
    return {take(size + 1).data(), size};
  }

  std::size_t remaining() const { return rest_.size(); }
  void expect_end() const {
    if (!rest_.empty()) fail("invalid message format");
  }

 private:
  [[noreturn]] static void fail(std::string_view message);

  std::string_view rest_;
};

}  // namespace pgwisp
