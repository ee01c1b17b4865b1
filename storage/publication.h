#pragma once

#include <atomic>
#include <memory>

namespace pgwisp::storage {

struct EndPublication {
  void operator()(std::atomic<int>* under_way) const noexcept { --*under_way; }
};

/// Lasts from before a new catalog is published until the stores have caught up with it. No fork is cut meanwhile.
using Publication = std::unique_ptr<std::atomic<int>, EndPublication>;

}  // namespace pgwisp::storage
