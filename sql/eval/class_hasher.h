#pragma once

#include <map>

#include "catalog/class_functions.h"

namespace pgwisp::eval {

/// Hashes the keys of one table under users' classes. Where a class can only order them, it numbers the distinct values
/// that it has seen, so that grouping takes O(n log n) comparisons.
class ClassHasher {
 public:
  std::uint64_t hash(const catalog::ClassOrder& order, Datum value) {
    if (order.hash_function != oid::none || order.compare_function == oid::none) return order.hash(value);
    Numbers& numbers = numbers_.try_emplace(&order, Precedes{&order}).first->second;
    return numbers.try_emplace(OwnedDatum(value), numbers.size()).first->second;
  }

 private:
  struct Precedes {
    bool operator()(const OwnedDatum& left, const OwnedDatum& right) const {
      return order->compare(left.get(), right.get()) < 0;
    }
    const catalog::ClassOrder* order;
  };
  using Numbers = std::map<OwnedDatum, std::uint64_t, Precedes>;

  std::map<const catalog::ClassOrder*, Numbers> numbers_;
};

}  // namespace pgwisp::eval
