#pragma once

#include "types/builtin.h"
#include "types/call_frame.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::eval {

/// An aggregate whose state can give rows up again.
struct MovingOps : AggregateOps {
  /// Takes out the oldest row. False if it cannot, and the state must start anew.
  bool (*remove)(void* state, CallFrame& frame);
};

/// What the planner and the executor know of a function, built in or not; `Builtin` describes the members. The entry
/// points of a user's routine are those of its language.
struct Callable {
  std::string_view name;
  Oid result = oid::none;
  std::span<const Oid> parameters;
  Volatility volatility = Volatility::is_volatile;
  bool strict = false;
  bool leakproof = false;
  bool is_ordered_set = false;
  bool combines = false;
  /// A user's ordered-set aggregate gets its rows as they come.
  bool takes_unsorted_rows = false;
  Comparison comparison = Comparison::none;
  Intrinsic intrinsic = Intrinsic::none;

  Datum (*call)(CallFrame& frame) = nullptr;
  const AggregateOps* aggregate = nullptr;
  const SetOps* set = nullptr;
  const WindowOps* window = nullptr;
  const MovingOps* moving = nullptr;
  /// Which of `aggregate` and `moving` may be asked for a result more than once, as a window does.
  bool repeats_result = true;
  bool moving_repeats_result = true;

  /// Of a built-in alone: a user's routine gives its outputs as one row.
  std::string_view output_names;
  std::span<const Oid> output_types;
};

/// Those who made an operator class answer for its functions.
enum class Privilege : bool { unchecked, checked };

/// Raises 42501 unless the current user may execute it.
Callable describe_function(Oid function, StatementContext& context, Privilege privilege = Privilege::checked);

/// Whether a user wrote it, so that its label of volatility is only a claim.
bool is_user_function(Oid function);

struct KeyOrder;

/// The call sites that the executor makes, which tell its own built-ins more.
struct PlannedCallSite : CallSite {
  Oid function = oid::none;
  Oid input_collation = oid::none;
  /// For an ordered-set aggregate, its WITHIN GROUP order.
  std::span<const KeyOrder> order;

  static const PlannedCallSite& of(const CallFrame& frame) { return static_cast<const PlannedCallSite&>(frame.site()); }
};

}  // namespace pgwisp::eval
