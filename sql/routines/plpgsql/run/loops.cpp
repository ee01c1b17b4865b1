#include "sql/routines/plpgsql/run/interpreter.h"
#include "types/containers/array.h"

namespace pgwisp::plpgsql {
namespace {

/// Hands a row straight from the executor to a loop's variables.
class LoopRow final : public RowSink {
 public:
  LoopRow(Frame& frame, const Targets& targets, ShapePtr shape)
      : frame_(frame), targets_(targets), shape_(std::move(shape)) {}
  void accept(std::span<const Datum* const> rows) override { frame_.assign(targets_, shape_, rows[0]); }

 private:
  Frame& frame_;
  const Targets& targets_;
  ShapePtr shape_;
};

}  // namespace

bool Interpreter::run_turn(const Labelled& loop, Flow& flow) {
  flow = run(loop.body);
  if (flow == Flow::returns || (flow != Flow::next && jump_label_ != loop.label)) return false;
  frame_.scratch.reset();
  return std::exchange(flow, Flow::next) != Flow::exits;
}

Interpreter::Flow Interpreter::run(const Loop& loop) {
  Flow flow = Flow::next;
  while (loop.condition == nullptr || holds(*loop.condition)) {
    if (!run_turn(loop, flow)) break;
  }
  return flow;
}

Interpreter::Flow Interpreter::run(const ForRange& loop) {
  const auto number = [&](const Sql& sql, std::string_view role) {
    const Datum value = evaluate_as(sql, oid::int4);
    if (value.is_null()) throw SqlError(SqlState::null_value_not_allowed, "{} of FOR loop cannot be null", role);
    return value.integer();
  };
  const std::int64_t first = number(*loop.first, "lower bound");
  const std::int64_t last = number(*loop.last, "upper bound");
  const std::int64_t step = loop.step != nullptr ? number(*loop.step, "BY value") : 1;
  if (step <= 0) throw SqlError(SqlState::invalid_parameter_value, "BY value of FOR loop must be greater than zero");
  const auto is_within = [&](std::int64_t value) { return loop.is_reversed ? value >= last : value <= last; };
  Flow flow = Flow::next;
  for (std::int64_t value = first; is_within(value); value += loop.is_reversed ? -step : step) {
    frame_.cell(loop.variable).borrow(Datum::of_integer(value));
    if (!run_turn(loop, flow)) break;
  }
  if (flow != Flow::returns) set_found(is_within(first));
  return flow;
}

Interpreter::Flow Interpreter::run(const ForQuery& loop) {
  Flow flow = Flow::next;
  for_each_statement(loop.query, true, [&](Runnable runnable) {
    Arena parameter_arena;
    Arena run_arena;
    runnable.parameters = {copy_row(runnable.parameters, parameter_arena), runnable.parameters.size()};
    StatementRun query(std::move(runnable), program_.routine(), run_arena, session_);
    require_rows(query.statement(), query.returns_rows());
    routines_.skip_portal_name();
    const OpenLoop open{&query, {}, open_loop_};
    const Restored<const OpenLoop*> innermost(open_loop_, &open);
    LoopRow row(frame_, loop.targets, query.shape());
    activity_ = {};
    const bool has_rows = query.run(row, 1) == 1;
    if (!has_rows) frame_.assign(loop.targets, query.shape(), nullptr);
    for (bool has_row = has_rows; has_row;) has_row = run_turn(loop, flow) && query.run(row, 1) == 1;
    if (flow != Flow::returns) set_found(has_rows);
  });
  return flow;
}

Interpreter::Flow Interpreter::run(const ForCursor& loop) {
  Cell& variable = frame_.cell(loop.open.variable);
  const bool is_unnamed = variable.get().is_null();
  run(loop.open);
  const std::string name(variable.get().bytes());
  const OpenLoop open{nullptr, name, open_loop_};
  const Restored<const OpenLoop*> innermost(open_loop_, &open);
  Flow flow = Flow::next;
  bool has_rows = false;
  try {
    while (fetch_into(cursor_named(name), {}, loop.targets, !has_rows)) {
      has_rows = true;
      if (!run_turn(loop, flow)) break;
    }
  } catch (...) {
    // A COMMIT in the loop has put the cursor out of a rollback's reach.
    if (Portal* cursor = session_.portals().find(name)) session_.portals().drop(*cursor);
    throw;
  }
  session_.portals().drop(cursor_named(name));
  if (flow == Flow::returns) return flow;
  if (is_unnamed) variable.borrow(Datum::null());
  set_found(has_rows);
  return flow;
}

void Interpreter::assign_element(const Targets& targets, const TypedValue& element) {
  if (targets.list.size() == 1) {
    frame_.assign(targets.list[0], element);
  } else if (element.value.is_null()) {
    for (const Target& target : targets.list) frame_.assign(target, {element.value, {oid::text}});
  } else if (session_.type(element.type.oid).ops->representation == oid::record) {
    const RowView row = frame_.unpack(element);
    frame_.assign(targets, row.shape, row.values->data());
  } else {
    throw SqlError(SqlState::datatype_mismatch, "cannot assign non-composite value to a row variable");
  }
}

Interpreter::Flow Interpreter::run(const ForEach& loop) {
  const TypedValue source = evaluate(*loop.array);
  if (source.value.is_null()) throw SqlError(SqlState::null_value_not_allowed, "FOREACH expression must not be null");
  const Type& type = session_.type(source.type.oid);
  if (!type.is_array()) {
    throw SqlError(SqlState::datatype_mismatch, "FOREACH expression must yield an array, not type {}",
                   session_.type_name(type.oid, -1));
  }
  Arena arena;
  const Array array(source.value.copy(arena));
  if (loop.slice > array.rank()) {
    throw SqlError(SqlState::array_subscript_error, "slice dimension ({}) is out of the valid range 0..{}", loop.slice,
                   array.rank());
  }
  const bool is_sliced = loop.slice > 0;
  if (is_sliced !=
      (loop.targets.list.size() == 1 && session_.type(frame_.type_of(loop.targets.list[0]).oid).is_array())) {
    throw SqlError(SqlState::datatype_mismatch, "{}",
                   is_sliced ? "FOREACH ... SLICE loop variable must be of an array type"
                             : "FOREACH loop variable must not be of an array type");
  }
  const bound::ValueType part_type{is_sliced ? type.oid : type.element, source.type.typmod};
  ArrayShape slice = array.shape();
  while (slice.rank > loop.slice) slice = slice.inner();
  const std::size_t stride = is_sliced ? slice.checked_size() : 1;
  const std::span<const Datum> elements = is_sliced ? array.unpack(arena) : std::span<Datum>();

  Flow flow = Flow::next;
  for (std::size_t start = 0; start < array.size(); start += stride) {
    const Datum part = is_sliced
                           ? make_array(frame_.scratch, array.element_type(), elements.subspan(start, stride), slice)
                           : array[start];
    assign_element(loop.targets, {part, part_type});
    if (!run_turn(loop, flow)) break;
  }
  if (flow != Flow::returns) set_found(!array.empty());
  return flow;
}

}  // namespace pgwisp::plpgsql
