#include "sql/exec/window/block_totals.h"

#include <algorithm>
#include <array>

#include "runtime/interrupts.h"
#include "types/call_frame.h"

namespace pgwisp::exec {

BlockTotals* BlockTotals::of(const eval::Callable& function, Arena& arena) {
  return function.combines ? arena.make<BlockTotals>(*function.aggregate, arena) : nullptr;
}

void BlockTotals::start_partition(const WindowPosition& at, std::size_t column, bool has_filter) {
  at_ = &at;
  column_ = column;
  has_filter_ = has_filter;
  levels_.clear();
  values_.reset();
  for (std::int64_t blocks = at.partition_size >> level_bits; blocks > 0; blocks >>= level_bits)
    levels_.emplace_back(blocks);
}

void BlockTotals::add(RowRange rows, AggregateState& state, CallFrame& frame) {
  const auto size_at = [](int level) { return std::int64_t{1} << (level * level_bits); };
  while (rows.begin < rows.end) {
    check_interrupts();
    int level = 0;
    while ((rows.begin & (size_at(level + 1) - 1)) == 0 && rows.begin + size_at(level + 1) <= rows.end) ++level;
    const Datum total = total_of(level, rows.begin >> (level * level_bits), frame);
    frame[0] = total;
    state.add(frame);
    rows.begin += size_at(level);
  }
}

Datum BlockTotals::total_of(int level, std::int64_t block, CallFrame& frame) {
  if (level == 0) {
    const Datum* row = at_->row(block) + column_;
    return has_filter_ && !row[1].is_true() ? Datum::null() : row[0];
  }
  std::optional<Datum>& total = levels_[level - 1][block];
  if (total) return *total;
  std::array<Datum, 1 << level_bits> parts;
  check_interrupts(parts.size());
  for (std::int64_t part = 0; part < std::ssize(parts); ++part)
    parts[part] = total_of(level - 1, (block << level_bits) + part, frame);
  block_state_.restart();
  for (const Datum part : parts) {
    frame[0] = part;
    block_state_.add(frame);
  }
  return total.emplace(block_state_.result(frame).copy(values_));
}

}  // namespace pgwisp::exec
