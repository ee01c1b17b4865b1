#pragma once

#include "sql/eval/function_info.h"

/// The executor's entry points into a user's aggregate, which they find by the call site's OID.
namespace pgwisp::eval {

extern const AggregateOps user_aggregate;
extern const MovingOps user_moving_aggregate;

}  // namespace pgwisp::eval
