#include "sql/exec/window/window.h"

#include <algorithm>

#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/exec/operators/aggregate_state.h"
#include "sql/exec/operators/sort.h"
#include "sql/exec/rows/saved_rows.h"
#include "sql/exec/rows/sorter.h"
#include "sql/exec/window/block_totals.h"
#include "sql/exec/window/frame_finder.h"
#include "sql/exec/window/lookahead.h"
#include "sql/exec/window/prefix_sums.h"

namespace pgwisp::exec {
namespace {

/// Each kept row has the partition and order keys, then each call's arguments and filter, then the
/// carried registers.
struct Window final : Operator {
  struct CompiledCall {
    const GroupCall& source;
    PlannedCall planned;
    std::size_t column;
    /// It takes the rows that leave the frame out of a user's aggregate.
    bool moves = false;
  };

  Window(OperatorPtr input, bound::Window window, std::vector<GroupCall> calls, bool is_presorted)
      : Operator({std::move(input)}), window(std::move(window)), calls(std::move(calls)), is_presorted(is_presorted) {}

  void prepare(Compiler& compiler) override {
    const Compiler::Mark mark = compiler.mark();
    scratch = compiler.new_scratch();
    row_scratch = compiler.new_scratch();
    offset_scratch = compiler.new_scratch();
    frame = FramePlan(window, offset_scratch, scratch, compiler);
    orders = equality_keys(window.partition_by, compiler.context());
    orders.insert(orders.end(), frame.order.begin(), frame.order.end());

    bound::ExprList values = window.partition_by;
    std::ranges::copy(exprs_of(window.order_by), std::back_inserter(values));
    for (const GroupCall& call : calls) {
      compiled.push_back({call, compile_open_call(call, scratch, compiler), values.size()});
      compiled.back().moves = uses_moving_state(call, compiled.back().planned.function, compiler.context());
      lookahead.include(window, call, compiled.back().planned.function.window);
      for (const bound::ExprPtr& argument : call.arguments)
        values.push_back(call.filter ? only_if(call.filter, argument) : argument);
      if (call.filter) values.push_back(call.filter);
    }
    row = compiler.compile_list(values, row_scratch);
    row_width = values.size();
    carried = compiler.prepare(*inputs[0], mark).carried;
    for (const GroupCall& call : calls) compiler.define(call.slot);
  }
  Cursor& make_cursor(Run& run) const override;

  bool uses_moving_state(const GroupCall& call, const eval::Callable& function, StatementContext& context) const {
    const auto is_volatile = [&](const bound::ExprPtr& expr) {
      return expr && volatility_of(*expr, context) == Volatility::is_volatile;
    };
    const bool moves = function.moving != nullptr &&
                       ((function.moving_repeats_result && !function.repeats_result) ||
                        (window.start.kind != bound::FrameBound::unbounded_preceding && !is_volatile(call.filter) &&
                         std::ranges::none_of(call.arguments, is_volatile)));
    if (moves ? function.moving_repeats_result : function.repeats_result) return moves;
    throw SqlError(SqlState::feature_not_supported, "aggregate function {} does not support use as a window function",
                   function.name);
  }

  /// The arguments of a row that FILTER rejects must not be evaluated.
  static bound::ExprPtr only_if(const bound::ExprPtr& condition, const bound::ExprPtr& value) {
    return bound::make_expr(bound::Case{}, value->type,
                            {condition, value, bound::make_constant(Datum::null(), value->type)});
  }

  bound::Window window;
  std::vector<GroupCall> calls;
  bool is_presorted;
  Lookahead lookahead;
  Scratch scratch = 0;
  Scratch row_scratch = 0;
  Scratch offset_scratch = 0;
  FramePlan frame;
  KeyOrders orders;
  std::vector<CompiledCall> compiled;
  Program row;
  std::size_t row_width = 0;
  SlotList carried;
};

class WindowCursor final : public Cursor {
 public:
  WindowCursor(const Window& plan, Run& run)
      : plan_(plan),
        run_(run),
        input_(plan.inputs[0]->open(run)),
        held_(run, plan.carried),
        sorter_(plan.orders),
        finder_(plan.frame, run) {
    totals_.reserve(plan.compiled.size());
    for (const Window::CompiledCall& call : plan.compiled) {
      const AggregateOps* ops = call.moves ? call.planned.function.moving : call.planned.function.aggregate;
      totals_.push_back({ops == nullptr ? nullptr : run.arena().make<AggregateState>(*ops, run.arena()),
                         {},
                         PrefixSums::of(call.planned.function),
                         BlockTotals::of(call.planned.function, run.arena())});
    }
  }

  void start() override {
    run_.scratch(plan_.offset_scratch).reset();
    finder_.start();
    sorter_.reset();
    rows_.reset();
    at_ = {.rows = &sorter_, .current = -1};
    decided_ = 0;
    has_whole_partition_ = true;
    input_.start();
    if (plan_.is_presorted) {
      read_row();
      held_.hold();
      return;
    }
    while (read_row()) keep_row();
    sorter_.sort();
  }

  bool next() override {
    has_new_rows_ = ++at_.current == decided_;
    if (has_new_rows_) {
      if (!(plan_.is_presorted ? read_further() : start_partition())) return false;
      finder_.start_partition(at_);
    }
    check_interrupts();
    run_.scratch(plan_.scratch).reset();
    finder_.locate(at_);
    restore_row(run_, plan_.carried, at_.row(at_.current) + plan_.row_width);
    for (std::size_t index = 0; index < totals_.size(); ++index) {
      const Window::CompiledCall& call = plan_.compiled[index];
      const WindowOps* ops = call.planned.function.window;
      run_[call.source.slot] = ops != nullptr ? ops->compute(at_, call.column) : aggregate(call, totals_[index]);
    }
    return true;
  }

 private:
  static constexpr std::int64_t fewest_rows_by_blocks = 24;
  static constexpr std::size_t fewest_read_rows = 32;

  /// An aggregate, and the rows that it has seen; it goes on from there while the frame only grows.
  struct RunningTotal {
    AggregateState* state;
    RowRange seen;
    std::optional<PrefixSums> sums;
    BlockTotals* blocks;
    bool has_sums = false;
  };

  bool read_row() {
    has_row_ = input_.next();
    if (!has_row_) return false;
    run_.scratch(plan_.row_scratch).reset();
    run_.execute(plan_.row);
    return true;
  }
  std::span<const Datum> row_read() const { return {&run_[plan_.row.result], plan_.row_width}; }
  void keep_row() { sorter_.add(save_row(run_, plan_.carried, rows_, row_read())); }
  std::span<const KeyOrder> partition_keys() const {
    return std::span(plan_.orders).first(plan_.window.partition_by.size());
  }

  /// Of presorted input. The rows so far pass for the partition, and are multiplied each time that they run out.
  bool read_further() {
    if (has_whole_partition_) {
      if (!has_row_) return false;
      sorter_.reset();
      rows_.reset();
      at_ = {.rows = &sorter_};
    }
    held_.put_back();
    do {
      const std::size_t wanted = std::max(fewest_read_rows, 4 * sorter_.size());
      do {
        keep_row();
        has_whole_partition_ = !read_row() || !equal_keys(partition_keys(), sorter_[0], row_read().data());
      } while (!has_whole_partition_ && sorter_.size() < wanted);
      at_.partition_size = static_cast<std::int64_t>(sorter_.size());
      decided_ = has_whole_partition_ ? at_.partition_size : count_decided_rows();
    } while (decided_ <= at_.current);
    held_.hold();
    return true;
  }

  /// How many of the kept rows have all that their calls look at.
  std::int64_t count_decided_rows() const {
    std::int64_t count = at_.partition_size - plan_.lookahead.rows;
    for (; plan_.lookahead.peers && count > 0 && equal_keys(plan_.orders, at_.row(count - 1), row_read().data());
         --count)
      check_interrupts();
    return count;
  }

  bool start_partition() {
    const std::size_t first = at_.partition_start + at_.partition_size;
    if (first == sorter_.size()) return false;
    std::size_t end = first + 1;
    while (end < sorter_.size() && equal_keys(partition_keys(), sorter_[first], sorter_[end])) ++end;
    at_ = {.rows = &sorter_, .partition_start = first, .partition_size = static_cast<std::int64_t>(end - first)};
    decided_ = at_.partition_size;
    return true;
  }

  Datum aggregate(const Window::CompiledCall& call, RunningTotal& total) {
    if (has_new_rows_) total.has_sums = total.sums && total.sums->load(at_, call.column, call.source.filter != nullptr);
    if (total.has_sums) return total.sums->result(at_, run_.scratch(plan_.scratch));
    if (has_new_rows_ && total.blocks != nullptr)
      total.blocks->start_partition(at_, call.column, call.source.filter != nullptr);
    const RowRange first = at_.frame[0];
    CallFrame& frame = run_.frame(call.planned.arguments.result);
    const bool goes_on =
        !has_new_rows_ && plan_.frame.exclusion == bound::Window::no_others && first.end >= total.seen.end;
    const bool overlaps = first.begin > total.seen.begin && first.begin < total.seen.end;
    if (goes_on &&
        (first.begin == total.seen.begin ||
         (call.moves && overlaps && remove_rows(call, *total.state, {total.seen.begin, first.begin}, frame)))) {
      add_rows(call, *total.state, {total.seen.end, first.end}, frame);
    } else {
      total.state->restart();
      for (const RowRange& piece : at_.frame) {
        if (total.blocks != nullptr && at_.current > 0 && piece.end - piece.begin >= fewest_rows_by_blocks) {
          total.blocks->add(piece, *total.state, frame);
        } else {
          add_rows(call, *total.state, piece, frame);
        }
      }
    }
    total.seen = first;
    return total.state->result(frame);
  }

  /// False if FILTER rejects the row.
  bool load_row(const Window::CompiledCall& call, std::int64_t position, CallFrame& frame) const {
    check_interrupts();
    const Datum* arguments = at_.row(position) + call.column;
    if (call.source.filter && !arguments[frame.arity()].is_true()) return false;
    std::copy_n(arguments, frame.arity(), &frame[0]);
    return true;
  }

  void add_rows(const Window::CompiledCall& call, AggregateState& state, RowRange rows, CallFrame& frame) const {
    for (std::int64_t position = rows.begin; position < rows.end; ++position) {
      if (load_row(call, position, frame)) state.add(frame);
    }
  }

  bool remove_rows(const Window::CompiledCall& call, AggregateState& state, RowRange rows, CallFrame& frame) const {
    for (std::int64_t position = rows.begin; position < rows.end; ++position) {
      if (load_row(call, position, frame) && !state.remove(frame)) return false;
    }
    return true;
  }

  const Window& plan_;
  Run& run_;
  Cursor& input_;
  HeldRegisters held_;
  Arena rows_;
  Sorter sorter_;
  FrameFinder finder_;
  WindowPosition at_;
  std::vector<RunningTotal> totals_;
  /// How many rows of the partition can be given before more must be read.
  std::int64_t decided_ = 0;
  /// The partition has begun or grown since the row before.
  bool has_new_rows_ = false;
  bool has_whole_partition_ = true;
  /// The input stands on a row that has not been kept.
  bool has_row_ = false;
};

Cursor& Window::make_cursor(Run& run) const { return *run.arena().make<WindowCursor>(*this, run); }

}  // namespace

OperatorPtr make_window(OperatorPtr input, bound::Window window, std::vector<GroupCall> calls, bool is_presorted) {
  return std::make_shared<Window>(std::move(input), std::move(window), std::move(calls), is_presorted);
}

}  // namespace pgwisp::exec
