#pragma once

#include <vector>

#include "base/memory_budget.h"

namespace pgwisp {

template <class T>
struct ChargedAllocator {
  using value_type = T;

  ChargedAllocator() = default;
  template <class Other>
  explicit ChargedAllocator(const ChargedAllocator<Other>&) noexcept {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_charged(count * sizeof(T))); }
  void deallocate(T* elements, std::size_t count) noexcept {
    free_charged(static_cast<void*>(elements), count * sizeof(T));
  }
  bool operator==(const ChargedAllocator&) const = default;
};

/// Its elements count against the memory budget, so growing it may raise 53200.
template <class T>
using ChargedVector = std::vector<T, ChargedAllocator<T>>;

}  // namespace pgwisp
