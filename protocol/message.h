#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "base/byte_reader.h"

/// The parts that messages in both directions are made of.
namespace pgwisp::protocol {

/// A type byte and a length.
inline constexpr std::size_t header_size = 5;

struct Message {
  char type = 0;
  std::string_view body;
};

/// Starts a message in place and returns its offset. Append the body, then call `end_message`.
template <class Type>
std::size_t begin_message(Buffer& out, Type type) {
  const std::size_t start = out.size();
  char* cursor = out.reserve(header_size);
  *cursor = static_cast<char>(type);
  out.commit(cursor + header_size);
  return start;
}

inline void end_message(Buffer& out, std::size_t start) {
  store_big_endian(out.data() + start + 1, static_cast<std::uint32_t>(out.size() - start - 1));
}

/// Appends a whole message, or nothing if memory runs out.
template <class Type>
void write_message(Buffer& out, Type type, std::string_view body = {}) {
  out.reserve(header_size + body.size());
  const std::size_t start = begin_message(out, type);
  out.append(body);
  end_message(out, start);
}

inline void append_string(Buffer& out, std::string_view text) {
  out.append(text);
  out.append('\0');
}

/// A view of a 16-bit count and that many big-endian integers.
template <class T>
class IntegerList {
 public:
  IntegerList() = default;
  explicit IntegerList(ByteReader& reader) : bytes_(reader.take(reader.read<std::uint16_t>() * sizeof(T))) {}

  std::size_t size() const { return bytes_.size() / sizeof(T); }
  bool empty() const { return bytes_.empty(); }
  T operator[](std::size_t index) const { return load_big_endian<T>(bytes_.data() + index * sizeof(T)); }

 private:
  std::string_view bytes_;
};

/// A view of a 16-bit count and that many values, each a length and bytes, or NULL. Iterate over it.
class ValueList {
 public:
  class Iterator {
   public:
    explicit Iterator(const char* cursor) : cursor_(cursor) {}
    std::optional<std::string_view> operator*() const {
      if (length() < 0) return std::nullopt;
      return std::string_view(cursor_ + 4, static_cast<std::size_t>(length()));
    }
    Iterator& operator++() {
      cursor_ += length() < 0 ? 4 : 4 + length();
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    std::int32_t length() const { return load_big_endian<std::int32_t>(cursor_); }
    const char* cursor_;
  };

  ValueList() = default;
  /// Checks every length against the message.
  explicit ValueList(ByteReader& reader) : size_(reader.read<std::uint16_t>()), begin_(reader.take(0).data()) {
    for (std::size_t index = 0; index < size_; ++index) {
      const auto length = reader.read<std::int32_t>();
      if (length != -1) reader.take(static_cast<std::uint32_t>(length));
    }
    end_ = reader.take(0).data();
  }

  std::size_t size() const { return size_; }
  Iterator begin() const { return Iterator(begin_); }
  Iterator end() const { return Iterator(end_); }

 private:
  std::size_t size_ = 0;
  const char* begin_ = nullptr;
  const char* end_ = nullptr;
};

}  // namespace pgwisp::protocol
