#include "base/buffer.h"

#include <algorithm>

#include "base/gradual_copy.h"
#include "base/memory_budget.h"

namespace pgwisp {

void Buffer::grow(std::size_t size) {
  const std::size_t used = this->size();
  check_value_size(used / 2 + size / 2);  // a message's length must fit in 31 bits
  const std::size_t capacity = std::max({used + size, 2 * used, std::size_t{256}});
  auto* bytes = static_cast<char*>(allocate_charged(capacity));
  copy_gradually(view(), bytes);
  release();
  begin_ = bytes;
  cursor_ = bytes + used;
  end_ = bytes + capacity;
}

void Buffer::release() noexcept {
  if (begin_ != nullptr) free_charged(begin_, static_cast<std::size_t>(end_ - begin_));
  begin_ = cursor_ = end_ = nullptr;
}

}  // namespace pgwisp
