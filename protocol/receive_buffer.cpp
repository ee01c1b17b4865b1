#include "protocol/receive_buffer.h"

#include <algorithm>

#include "base/memory_budget.h"

namespace pgwisp::protocol {
namespace {

/// A steady stream is read in pieces of up to this size; only a larger message needs more.
constexpr std::size_t streaming_capacity = 256 << 10;

}  // namespace

std::span<char> ReceiveBuffer::free_space() {
  const std::size_t used = end_ - begin_;
  if (end_ == capacity_ && (capacity_ < streaming_capacity || used > capacity_ / 2)) {
    reallocate(std::max(2 * capacity_, initial_capacity));
  } else if (used == 0 || end_ == capacity_) {
    if (used > 0) std::memmove(bytes_, bytes_ + begin_, used);
    begin_ = 0;
    end_ = used;
  }
  return {bytes_ + end_, capacity_ - end_};
}

void ReceiveBuffer::shrink() {
  if (begin_ == end_ && has_grown()) release();
}

void ReceiveBuffer::retire_to(ReceiveBuffer& keeper) {
  const std::string_view rest = pending();
  keeper.release();
  keeper.reallocate(rest.size() + initial_capacity);
  keeper.end_ = rest.copy(keeper.bytes_, rest.size());
  std::swap(bytes_, keeper.bytes_);
  std::swap(begin_, keeper.begin_);
  std::swap(end_, keeper.end_);
  std::swap(capacity_, keeper.capacity_);
}

void ReceiveBuffer::release() noexcept {
  if (bytes_ != nullptr) free_charged(bytes_, capacity_);
  bytes_ = nullptr;
  begin_ = end_ = capacity_ = 0;
}

void ReceiveBuffer::reallocate(std::size_t capacity) {
  auto* bytes = static_cast<char*>(allocate_charged(capacity));
  if (bytes_ != nullptr) {
    std::memcpy(bytes, bytes_ + begin_, end_ - begin_);
    free_charged(bytes_, capacity_);
  }
  bytes_ = bytes;
  end_ -= begin_;
  begin_ = 0;
  capacity_ = capacity;
}

}  // namespace pgwisp::protocol
