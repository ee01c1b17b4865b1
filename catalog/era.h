#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/latch.h"

namespace pgwisp::catalog {

/// One state of a set of objects. It lasts for as long as any database or transaction has them in that state, so
/// forks share an era until they change. Any thread may use it.
class Era {
 public:
  explicit Era(std::uint64_t version) : version_(version) {}

  /// Unique in the server.
  std::uint64_t version() const { return version_; }

  /// Holds `dependent` until the era ends. That may be on any thread, and under the cluster's latch.
  void keep(std::shared_ptr<const void> dependent) {
    const Hold hold(latch_);
    dependents_.push_back(std::move(dependent));
  }

 private:
  const std::uint64_t version_;
  Latch<LatchRank::leaf> latch_;
  std::vector<std::shared_ptr<const void>> dependents_ PGWISP_GUARDED_BY(latch_);
};

}  // namespace pgwisp::catalog
