#include "sql/eval/user_aggregate.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/objects/aggregate.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/eval/inner_call.h"
#include "sql/eval/key_order.h"
#include "types/containers/array.h"
#include "types/value_io.h"

namespace pgwisp::eval {
namespace {

struct Accumulation {
  OwnedDatum value;
  /// What `array_append` has yet to add to it. Copying the array for each row would take quadratic time.
  std::unique_ptr<ArrayBuilder> appended;
  /// How many rows it has taken in. With none, `value` is not set yet.
  std::int64_t rows = 0;
};

/// One of an aggregate's functions, whose first argument is the state.
struct StateFunction {
  StateFunction(Oid oid, std::span<const Oid> arguments, Oid result, CallFrame& outer, Arena& results)
      : function(describe_function(oid, statement_context(outer))),
        call(oid, arguments, result, PlannedCallSite::of(outer).input_collation, statement_context(outer), results) {
    // PostgreSQL's own VARIADIC "any" functions expect to be told.
    call.site().variadic_array = outer.site().variadic_array;
  }

  /// Any further arguments are NULL.
  Datum operator()(Datum state, std::span<const Datum> arguments) {
    CallFrame& frame = call.frame();
    std::fill_n(&frame[0], frame.arity(), Datum::null());
    frame[0] = state;
    std::ranges::copy(arguments, &frame[1]);
    return function.call(frame);
  }

  Callable function;
  InnerCall call;
};

/// What one call site of an aggregate keeps, for all its groups.
class Accumulator {
 public:
  Accumulator(CallFrame& frame, bool moves) : moves_(moves) {
    StatementContext& context = statement_context(frame);
    const PlannedCallSite& site = PlannedCallSite::of(frame);
    const catalog::Routine& routine = context.catalog().routine(site.function);
    const catalog::AggregateSteps& steps = moves ? routine.aggregate->moving : routine.aggregate->plain;
    if (steps.transition == oid::none || routine.wrapped != nullptr)
      throw SqlError(SqlState::object_in_use, "aggregate {} was replaced while it was in use", routine.name);
    direct_count_ = routine.is_ordered_set ? frame.arity() - site.order.size() : 0;

    std::vector<Oid> all(frame.arity());
    std::ranges::transform(site.argument_types, all.begin(), &Type::oid);
    state_type_ = &context.base_type(
        actual_type(steps.state_type, routine, std::span(all).first(routine.input_types.size()), context));
    all.insert(all.begin(), state_type_->oid);
    std::vector<Oid> aggregated = all;
    aggregated.erase(aggregated.begin() + 1, aggregated.begin() + 1 + static_cast<std::ptrdiff_t>(direct_count_));
    if (!steps.final_extra) all.resize(1 + direct_count_);
    if (steps.initial_state) {
      const Oid declared =
          context.type(steps.state_type).kind == TypeKind::pseudo ? state_type_->oid : steps.state_type;
      initial_.assign(ValueIo(context, scratch_, declared).input(*steps.initial_state));
    }

    // It is the aggregate's owner who must be allowed to execute them.
    const ActingAs owner(routine.owner, context);
    transition_.emplace(steps.transition, aggregated, state_type_->oid, frame, scratch_);
    if (moves) inverse_.emplace(steps.inverse, aggregated, state_type_->oid, frame, scratch_);
    if (steps.final_function != oid::none)
      final_.emplace(steps.final_function, all, site.result_type->oid, frame, scratch_);
    if (!moves && transition_->function.intrinsic == Intrinsic::array_append && is_plain_list(initial_.get()))
      appended_type_ = ElementType::inside(context, *state_type_);
  }

  void add(Accumulation& state, CallFrame& frame) {
    const std::span<const Datum> row = frame.arguments().subspan(direct_count_);
    const bool is_strict = transition_->function.strict;
    if (is_strict && std::ranges::any_of(row, &Datum::is_null)) return;
    const Datum before = state.rows++ == 0 ? initial_.get() : state.value.get();
    if (appended_type_) return append(state, row.front());
    if (is_strict && before.is_null()) {
      // With no initial state the first row is the state, and a state that has become NULL stays so.
      if (state.rows == 1) state.value.assign(row.front());
      return;
    }
    scratch_.reset();
    const Datum after = (*transition_)(before, row);
    if (moves_ && after.is_null())
      throw SqlError(SqlState::null_value_not_allowed, "moving-aggregate transition function must not return null");
    state.value.assign(after);
  }

  bool remove(Accumulation& state, CallFrame& frame) {
    if (inverse_->function.strict && std::ranges::any_of(frame.arguments(), &Datum::is_null)) return true;
    if (--state.rows == 0) return true;
    scratch_.reset();
    state.value.assign((*inverse_)(state.value.get(), frame.arguments()));
    return !state.value.get().is_null();
  }

  Datum result(const Accumulation& state, CallFrame& frame) {
    scratch_.reset();
    Datum value = state.rows == 0 ? initial_.get() : state.value.get();
    if (state.appended) value = state.appended->finish(frame.arena(), appended_type_.value());
    return final_ ? (*final_)(value, frame.arguments().first(direct_count_)).copy(frame.arena()) : value;
  }

 private:
  static bool is_plain_list(Datum value) {
    if (value.is_null()) return true;
    const Array array(value);
    return array.empty() || (array.rank() == 1 && array.dimension(0).lower == 1);
  }

  void append(Accumulation& state, Datum element) const {
    if (!state.appended) {
      state.appended = std::make_unique<ArrayBuilder>();
      if (!initial_.get().is_null()) {
        for (const Datum first : Array(initial_.get())) state.appended->add(first);
      }
    }
    state.appended->add(element);
  }

  bool moves_;
  std::size_t direct_count_ = 0;
  const Type* state_type_ = nullptr;
  Arena scratch_;
  OwnedDatum initial_;
  std::optional<StateFunction> transition_;
  std::optional<StateFunction> inverse_;
  std::optional<StateFunction> final_;
  std::optional<ElementType> appended_type_;
};

Accumulation& accumulation_at(void* state) { return *static_cast<Accumulation*>(state); }

template <bool Moves>
constexpr AggregateOps accumulating_ops{
    .state = {sizeof(Accumulation), [](void* state) { std::destroy_at(&accumulation_at(state)); }},
    .start = [](void* state) { new (state) Accumulation; },
    .add = [](void* state,
              CallFrame& frame) { frame.cache<Accumulator>(frame, Moves).add(accumulation_at(state), frame); },
    .result =
        [](void* state, CallFrame& frame) {
          return frame.cache<Accumulator>(frame, Moves).result(accumulation_at(state), frame);
        }};

bool remove_accumulated(void* state, CallFrame& frame) {
  return frame.cache<Accumulator>(frame, true).remove(accumulation_at(state), frame);
}

}  // namespace

constinit const AggregateOps user_aggregate = accumulating_ops<false>;
constinit const MovingOps user_moving_aggregate{accumulating_ops<true>, remove_accumulated};

}  // namespace pgwisp::eval
