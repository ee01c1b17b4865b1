#pragma once

#include "types/builtin.h"

/// The executor's entry points into a LANGUAGE sql function, which they find by the call site's OID.
namespace pgwisp {

Datum call_sql_function(CallFrame& frame);
/// Computes the whole set when it starts.
extern const SetOps sql_set_function;

}  // namespace pgwisp
