#pragma once

#include "sql/exec/vocabulary.h"

/// Keeping rows of registers, and putting them back.
namespace pgwisp::exec {

/// A self-contained row of `leading` and then the values of `slots`.
Datum* save_row(const Run& run, std::span<const Slot> slots, Arena& arena, std::span<const Datum> leading = {});

inline void restore_row(Run& run, std::span<const Slot> slots, const Datum* row) {
  for (const Slot slot : slots) run[slot] = *row++;
}

inline void set_null(Run& run, std::span<const Slot> slots) {
  for (const Slot slot : slots) run[slot] = Datum::null();
}

/// Rows in an arena, in order of arrival.
struct RowList {
  struct Link {
    Link* next;
    const Datum* row;
    bool is_marked;
  };

  void append(const Datum* row, Arena& arena) {
    Link* link = arena.make<Link>(Link{nullptr, row, false});
    (last == nullptr ? first : last->next) = link;
    last = link;
  }

  Link* first = nullptr;
  Link* last = nullptr;
};

/// Tells whether what was computed from some outer registers can be used again.
class OuterValues {
 public:
  explicit OuterValues(std::span<const Slot> slots) : slots_(slots) {}

  /// True at the first call, and whenever a value differs from the call before.
  bool have_changed(const Run& run);

 private:
  std::span<const Slot> slots_;
  Arena arena_;
  const Datum* values_ = nullptr;
  bool is_known_ = false;
};

}  // namespace pgwisp::exec
