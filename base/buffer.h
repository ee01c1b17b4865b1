#pragma once

#include <cstddef>
#include <string_view>

#include "base/byte_order.h"

namespace pgwisp {

/// Growable bytes that are written at a cursor: the send buffer, and the target of every value writer.
/// Growth moves the bytes, so hold offsets across a write, not pointers.
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { release(); }

  /// The cursor, with at least `size` writable bytes after it. Finish with `commit`.
  char* reserve(std::size_t size) {
    if (size > room()) [[unlikely]]
      grow(size);
    return cursor_;
  }
  void commit(char* cursor) { cursor_ = cursor; }

  void append(char byte) {
    *reserve(1) = byte;
    ++cursor_;
  }
  void append(std::string_view bytes) {
    if (bytes.empty()) return;
    std::memcpy(reserve(bytes.size()), bytes.data(), bytes.size());
    cursor_ += bytes.size();
  }
  void append(std::size_t count, char byte) {
    if (count == 0) return;
    std::memset(reserve(count), byte, count);
    cursor_ += count;
  }
  template <std::integral T>
  void append_big_endian(T value) {
    cursor_ = store_big_endian(reserve(sizeof value), value);
  }

  char* data() { return begin_; }
  std::size_t size() const { return static_cast<std::size_t>(cursor_ - begin_); }
  bool empty() const { return cursor_ == begin_; }
  std::size_t room() const { return static_cast<std::size_t>(end_ - cursor_); }
  std::string_view view() const { return {begin_, size()}; }

  void truncate(std::size_t size) { cursor_ = begin_ + size; }
  void clear() { cursor_ = begin_; }
  /// Empties the buffer and gives its memory back.
  void release() noexcept;

 private:
  void grow(std::size_t size);

  char* begin_ = nullptr;
  char* cursor_ = nullptr;
  char* end_ = nullptr;
};

}  // namespace pgwisp
