#include "sql/exec/rows/saved_rows.h"

namespace pgwisp::exec {

Datum* save_row(const Run& run, std::span<const Slot> slots, Arena& arena, std::span<const Datum> leading) {
  const std::span<Datum> row = arena.make_array<Datum>(leading.size() + slots.size());
  Datum* next = row.data();
  const auto keep = [&](Datum value) {
    assert_set(value);
    *next++ = value.borrows() ? value.copy(arena) : value;
  };
  for (const Datum value : leading) keep(value);
  for (const Slot slot : slots) keep(run[slot]);
  return row.data();
}

bool OuterValues::have_changed(const Run& run) {
  bool is_same = is_known_;
  for (std::size_t index = 0; is_same && index < slots_.size(); ++index)
    is_same = values_[index].identical(run[slots_[index]]);
  if (is_same) return false;
  arena_.reset();
  values_ = save_row(run, slots_, arena_);
  is_known_ = true;
  return true;
}

}  // namespace pgwisp::exec
