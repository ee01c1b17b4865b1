#pragma once

#include <functional>

#include "sql/eval/run.h"

namespace pgwisp::eval {

/// The parts of a condition that read only registers which hold still for many of its runs, as those of a join's outer
/// row do. Each part is computed when it is first needed, and again only once it has been forgotten.
struct KeptValues {
  /// Call it before the condition first runs, and whenever those registers have changed.
  void forget(Run& run) const {
    if (slots.empty()) return;
    run.scratch(scratch).reset();
    for (const Slot slot : slots) run[slot] = Datum::of_bool(true);
  }

  /// For each part: whether it is yet to be computed, and its value.
  SlotList slots;
  Scratch scratch = lasting_scratch;
};

/// Asks the compiler for such parts.
struct Keeping {
  std::function<bool(Slot)> holds_still;
  KeptValues& values;
};

}  // namespace pgwisp::eval
