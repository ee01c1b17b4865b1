#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace pgwisp::server {

/// A client's bytes, plain or encrypted. No call blocks. Each returns the bytes moved, or `closed`, or 0, after
/// which the connection's fiber is woken when it is worth calling again.
class Stream {
 public:
  static constexpr std::ptrdiff_t closed = -1;

  virtual std::ptrdiff_t read(std::span<char> space) = 0;
  /// Sends some of `first`, which is not empty, and of `second` after it.
  virtual std::ptrdiff_t write(std::string_view first, std::string_view second) = 0;

 protected:
  ~Stream() = default;
};

}  // namespace pgwisp::server
