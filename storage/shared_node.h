#pragma once

#include <atomic>
#include <cstdint>

namespace pgwisp::storage {

/// A part of a copy-on-write tree. It may be written when it and all its ancestors have a single reference;
/// otherwise other databases may be reading it, under latches of their own.
class SharedNode {
 public:
  bool is_private() const { return references_.load(std::memory_order_acquire) == 1; }
  void retain() { references_.fetch_add(1, std::memory_order_relaxed); }
  /// Whether that was the last reference.
  [[nodiscard]] bool release() { return references_.fetch_sub(1, std::memory_order_acq_rel) == 1; }

 private:
  std::atomic<std::uint32_t> references_{1};
};

}  // namespace pgwisp::storage
