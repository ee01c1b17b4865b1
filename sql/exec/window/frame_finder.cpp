#include "sql/exec/window/frame_finder.h"

#include <algorithm>

#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/exec/operators/sort.h"

namespace pgwisp::exec {

using bound::FrameBound;
FramePlan::FramePlan(const bound::Window& window, Scratch offset_scratch, Scratch row_scratch, Compiler& compiler)
    : unit(window.unit),
      exclusion(window.exclusion),
      order(orders_of(window.order_by, compiler.context())),
      order_column(window.partition_by.size()) {
  const auto compile = [&](const FrameBound& source) {
    Bound compiled{.kind = source.kind, .has_offset = source.offset != nullptr};
    if (!compiled.has_offset) return compiled;
    compiled.offset = compiler.compile(*source.offset, offset_scratch);
    if (unit != bound::Window::range) return compiled;
    const bound::ValueType key = window.order_by[0].expr->type;
    bound::ExprList arguments;
    for (const bound::ValueType& type : {key, key, source.offset->type, {oid::boolean}, {oid::boolean}}) {
      arguments.push_back(bound::make_constant(Datum::null(), type));
    }
    compiled.in_range =
        compiler.compile_call(source.in_range_function, arguments, oid::boolean, key.collation, row_scratch);
    return compiled;
  };
  start = compile(window.start);
  end = compile(window.end);
}

Datum FrameFinder::offset_of(const FramePlan::Bound& bound, std::string_view side) {
  if (!bound.has_offset) return Datum::of_integer(0);
  const Datum offset = run_.evaluate(bound.offset);
  if (offset.is_null()) throw SqlError(SqlState::null_value_not_allowed, "frame {} offset must not be null", side);
  if (plan_.unit != bound::Window::range && offset.integer() < 0) {
    throw SqlError(SqlState::invalid_preceding_or_following_size, "frame {} offset must not be negative", side);
  }
  return offset;
}

void FrameFinder::start() { offsets_ = {offset_of(plan_.start, "starting"), offset_of(plan_.end, "ending")}; }

void FrameFinder::start_partition(const WindowPosition& at) {
  range_edges_ = {};
  group_starts_.assign(1, 0);
  for (std::int64_t row = 1; row < at.partition_size; ++row) {
    check_interrupts();
    if (!equal_keys(plan_.order, at.row(row - 1) + plan_.order_column, at.row(row) + plan_.order_column))
      group_starts_.push_back(row);
  }
  group_starts_.push_back(at.partition_size);
}

// Both edges only move forwards within a partition.
std::int64_t FrameFinder::find_range_edge(const WindowPosition& at, bool is_end) {
  const Datum base = at.row(at.current)[plan_.order_column];
  if (base.is_null()) return is_end ? at.peers.end : at.peers.begin;
  const FramePlan::Bound& bound = is_end ? plan_.end : plan_.start;
  const bound::SortOrder order = plan_.order[0].order;
  CallFrame& frame = run_.frame(bound.in_range.arguments.result);
  frame[1] = base;
  frame[2] = offsets_[is_end];
  frame[3] = Datum::of_bool((bound.kind == FrameBound::preceding) != order.descending);
  frame[4] = Datum::of_bool(is_end != order.descending);
  std::int64_t& edge = range_edges_[is_end];
  for (; edge < at.partition_size; ++edge) {
    frame[0] = at.row(edge)[plan_.order_column];
    const bool is_before_edge =
        frame[0].is_null() ? order.nulls_first : bound.in_range.function.call(frame).is_true() == is_end;
    if (!is_before_edge) break;
  }
  return edge;
}

std::int64_t FrameFinder::find_edge(const WindowPosition& at, bool is_end) {
  const FramePlan::Bound& bound = is_end ? plan_.end : plan_.start;
  if (bound.kind == FrameBound::unbounded_preceding) return 0;
  if (bound.kind == FrameBound::unbounded_following) return at.partition_size;
  if (plan_.unit == bound::Window::range && bound.has_offset) return find_range_edge(at, is_end);

  const std::int64_t distance = std::min(offsets_[is_end].integer(), at.partition_size);
  const std::int64_t shift = (bound.kind == FrameBound::preceding ? -distance : distance) + static_cast<int>(is_end);
  if (plan_.unit == bound::Window::rows) return std::clamp<std::int64_t>(at.current + shift, 0, at.partition_size);
  return group_starts_[std::clamp<std::int64_t>(at.peer_group + shift, 0, std::ssize(group_starts_) - 1)];
}

void FrameFinder::locate(WindowPosition& at) {
  if (at.current == 0) at.peer_group = 0;
  if (at.current == group_starts_[at.peer_group + 1]) ++at.peer_group;
  at.peers = {group_starts_[at.peer_group], group_starts_[at.peer_group + 1]};

  const std::int64_t begin = find_edge(at, false);
  const std::int64_t end = std::max(begin, find_edge(at, true));
  const auto within = [&](std::int64_t from, std::int64_t to) {
    return RowRange{std::clamp(from, begin, end), std::clamp(to, begin, end)};
  };
  const RowRange self{at.current, at.current + 1};
  const RowRange excluded = plan_.exclusion == bound::Window::current_row ? self : at.peers;
  if (plan_.exclusion == bound::Window::no_others) {
    at.frame = {RowRange{begin, end}, {}, {}};
  } else {
    at.frame = {within(begin, excluded.begin),
                plan_.exclusion == bound::Window::ties ? within(self.begin, self.end) : RowRange(),
                within(excluded.end, end)};
  }
}

}  // namespace pgwisp::exec
