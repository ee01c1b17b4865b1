#pragma once

#include <atomic>

#include "catalog/catalog.h"
#include "runtime/latch.h"

namespace pgwisp::catalog {

/// The latest committed catalog. Any thread may use it; readers poll `version`, which takes no lock.
class PublishedCatalog {
 public:
  explicit PublishedCatalog(std::shared_ptr<const Catalog> first)
      : version_(first->version()), latest_(std::move(first)) {}

  std::uint64_t version() const { return version_.load(std::memory_order_acquire); }

  std::shared_ptr<const Catalog> latest() const {
    const Hold guard(mutex_);
    return latest_;
  }

  /// Publishes `next` unless somebody has published since `expected`.
  bool replace(const Catalog& expected, std::shared_ptr<const Catalog> next) {
    const Hold guard(mutex_);
    if (latest_.get() != &expected) return false;
    latest_.swap(next);
    version_.store(latest_->version(), std::memory_order_release);
    return true;
  }

 private:
  std::atomic<std::uint64_t> version_;
  mutable Latch<LatchRank::published_catalog> mutex_;
  std::shared_ptr<const Catalog> latest_ PGWISP_GUARDED_BY(mutex_);
};

}  // namespace pgwisp::catalog
