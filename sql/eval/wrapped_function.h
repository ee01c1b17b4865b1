#pragma once

#include "types/builtin.h"

namespace pgwisp {
class StatementContext;
}

/// Users' functions in the languages internal and c, whose work a built-in does. PostgreSQL trusts their declarations;
/// here a built-in never sees a value that is not held as it expects.
namespace pgwisp::eval {

/// Whether the built-in can take values of these types, and give one of that type. None of them is polymorphic.
bool can_wrap(const Builtin& code, std::span<const Oid> inputs, Oid result, StatementContext& context);

Datum call_wrapped_function(CallFrame& frame);
extern const SetOps wrapped_set_function;

}  // namespace pgwisp::eval
