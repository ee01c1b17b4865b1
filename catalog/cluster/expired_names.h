#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <string_view>
#include <vector>

#include "types/hash.h"

namespace pgwisp::catalog {

/// The names of the last forks that expired, as hashes.
class ExpiredNames {
 public:
  static constexpr std::uint32_t capacity = 50'000;

  void add(std::string_view name) {
    if (ring_.size() == next_) ring_.emplace_back();
    // The oldest name may have been taken, and have expired again since.
    const auto oldest = places_.find(ring_[next_]);
    if (oldest != places_.end() && oldest->second == next_) places_.erase(oldest);
    ring_[next_] = hash_bytes(name);
    places_[ring_[next_]] = next_;
    next_ = (next_ + 1) % capacity;
  }

  /// Forgets the name, and returns whether it was there.
  bool take(std::string_view name) { return places_.erase(hash_bytes(name)) != 0; }

 private:
  std::vector<std::uint64_t> ring_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> places_;
  std::uint32_t next_ = 0;
};

}  // namespace pgwisp::catalog
