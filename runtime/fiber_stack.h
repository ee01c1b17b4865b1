#pragma once

#include <cstddef>

namespace pgwisp {

/// A fiber's stack, above a guard region. Only the pages that are touched take memory, and a finished
/// fiber's stack is pooled for the next one.
class FiberStack {
 public:
#ifdef __SANITIZE_ADDRESS__
  // AddressSanitizer makes each frame several times as large.
  static constexpr std::size_t size = 24 << 20;
#else
  static constexpr std::size_t size = 8 << 20;
#endif

  /// Raises 53200 if the address space is exhausted.
  FiberStack();
  FiberStack(const FiberStack&) = delete;
  FiberStack& operator=(const FiberStack&) = delete;
  ~FiberStack();

  char* bottom() const { return bottom_; }
  char* top() const { return bottom_ + size; }
  /// Gives back the pages that deep recursion touched. Only the topmost few may be in use.
  void trim() const noexcept;

 private:
  char* bottom_ = nullptr;
};

}  // namespace pgwisp
