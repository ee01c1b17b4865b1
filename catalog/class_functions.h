#pragma once

#include <span>

#include "types/datum.h"
#include "types/oid.h"

namespace pgwisp::catalog {

/// Calls the functions of users' operator classes. Keys are compared where no context is at hand, so this is found
/// through the running task. A call may wait or fail, and no latch may be held.
class ClassFunctions {
 public:
  static ClassFunctions& of_running_session();
  /// Makes it the one that the running task finds.
  void attach();

  /// The first argument has the type, and so has a second one unless the function takes a seed. Never gives NULL.
  virtual Datum call(Oid function, Oid type, Oid collation, std::span<const Datum> arguments) = 0;

 protected:
  ~ClassFunctions() = default;
};

/// How a user's class compares values of one type. The functions that it lacks are none.
struct ClassOrder {
  Oid type = oid::none;
  Oid collation = oid::none;
  Oid compare_function = oid::none;
  Oid equal_function = oid::none;
  Oid hash_function = oid::none;
  Oid seeded_hash_function = oid::none;

  /// False where values compare as their `TypeOps` say.
  explicit operator bool() const { return type != oid::none; }

  int compare(Datum left, Datum right) const;
  bool equal(Datum left, Datum right) const;
  /// The same for all values if there is no function.
  std::uint64_t hash(Datum value) const;
  std::uint64_t seeded_hash(Datum value, std::uint64_t seed) const;
};

}  // namespace pgwisp::catalog
