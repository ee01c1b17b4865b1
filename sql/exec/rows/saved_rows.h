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

/// For an operator that has read a row too far, and gives earlier rows in the same registers before it reads on. Its
/// input, such as a join, may rely on finding them as it left them.
class HeldRegisters {
 public:
  HeldRegisters(Run& run, std::span<const Slot> slots)
      : run_(run), slots_(slots), values_(run.arena().make_array<Datum>(slots.size()).data()) {}

  /// It copies no bytes, which last until the input moves.
  void hold() {
    for (std::size_t index = 0; index < slots_.size(); ++index) values_[index] = run_[slots_[index]];
  }
  void put_back() { restore_row(run_, slots_, values_); }
  const Datum* values() const { return values_; }

 private:
  Run& run_;
  std::span<const Slot> slots_;
  Datum* values_;
};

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
