#pragma once

#include <span>

#include "protocol/message.h"

namespace pgwisp::protocol {

/// Bytes received from a peer and not yet consumed. Its size follows the bytes that arrive, never the length
/// that a message claims. Views into it last until the next `free_space` or `shrink`.
class ReceiveBuffer {
 public:
  ReceiveBuffer() = default;
  ReceiveBuffer(const ReceiveBuffer&) = delete;
  ReceiveBuffer& operator=(const ReceiveBuffer&) = delete;
  ~ReceiveBuffer() { release(); }

  std::string_view pending() const { return {bytes_ + begin_, end_ - begin_}; }
  void consume(std::size_t size) { begin_ += size; }

  /// Where to receive next; never empty. Reads that fill it make it grow.
  std::span<char> free_space();
  void received(std::size_t size) { end_ += size; }

  /// Gives the memory back if nothing is pending and it has grown.
  void shrink();
  bool has_grown() const { return capacity_ > initial_capacity; }
  /// Carries on in fresh memory, and hands the present memory to `keeper` so that views into it stay valid.
  void retire_to(ReceiveBuffer& keeper);
  /// Discards everything.
  void release() noexcept;

  /// The body size that the next message claims, once its header is here. It is huge if the length is invalid.
  std::optional<std::size_t> next_body_size() const {
    if (end_ - begin_ < header_size) return std::nullopt;
    return std::size_t{load_big_endian<std::uint32_t>(bytes_ + begin_ + 1)} - 4;
  }

  /// Consumes the next message, if all of it is here.
  std::optional<Message> take_message() {
    const std::optional<std::size_t> size = next_body_size();
    if (!size || *size > end_ - begin_ - header_size) return std::nullopt;
    const Message message{bytes_[begin_], {bytes_ + begin_ + header_size, *size}};
    begin_ += header_size + *size;
    return message;
  }

 private:
  static constexpr std::size_t initial_capacity = 8 << 10;

  void reallocate(std::size_t capacity);

  char* bytes_ = nullptr;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace pgwisp::protocol
