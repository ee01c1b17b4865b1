#include "sql/exec/window/lookahead.h"

#include <algorithm>

#include "sql/exec/window/window_position.h"

namespace pgwisp::exec {
namespace {

/// How far ahead an offset in this direction leads.
std::int64_t rows_ahead(const bound::Expr& offset, int direction) {
  const auto* known = offset.as<bound::Constant>();
  if (known == nullptr) return Lookahead::whole_partition;
  return std::min(direction * known->value.get().integer(), Lookahead::whole_partition);
}

}  // namespace

void Lookahead::include(const bound::Window& window, const GroupCall& call, const WindowOps* ops) {
  const WindowOps::Reach reach = ops != nullptr ? ops->reach : WindowOps::frame;
  if (reach == WindowOps::partition) {
    rows = whole_partition;
  } else if (reach == WindowOps::offset_behind || reach == WindowOps::offset_ahead) {
    const int direction = reach == WindowOps::offset_ahead ? 1 : -1;
    rows = std::max(rows, call.arguments.size() > 1 ? rows_ahead(*call.arguments[1], direction) : direction);
  } else if (reach == WindowOps::frame) {
    const bool counts_rows = window.unit == bound::Window::rows;
    if (window.end.kind <= bound::FrameBound::current_row) {
      peers = peers || !counts_rows;
    } else {
      rows = counts_rows && window.end.offset ? std::max(rows, rows_ahead(*window.end.offset, 1)) : whole_partition;
    }
  }
}

}  // namespace pgwisp::exec
