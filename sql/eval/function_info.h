#pragma once

#include "types/builtin.h"
#include "types/call_frame.h"

namespace pgwisp {
class StatementContext;
}

namespace pgwisp::eval {

/// How the executor calls a function. For a user's routine, the entry points are those of its language,
/// and only the name, volatility, strictness and outputs say anything about the routine itself.
Builtin describe_function(Oid function, StatementContext& context);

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
