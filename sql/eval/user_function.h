#pragma once

#include "types/builtin.h"

/// The executor's entry points into a user's function, which they find by the call site's OID.
namespace pgwisp {

Datum call_user_function(CallFrame& frame);
/// Computes the whole set when it starts.
extern const SetOps user_set_function;

}  // namespace pgwisp
