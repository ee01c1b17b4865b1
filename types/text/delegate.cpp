#include "types/text/delegate.h"

#include <algorithm>

#include "base/sql_error.h"
#include "types/registry.h"

namespace pgwisp {

Delegate::Delegate(CallFrame& outer, std::string_view name, std::size_t arity) : site_(outer.site()) {
  for (const registry::Function& function : registry::functions_named(name)) {
    const std::span<const Oid> parameters = function.builtin->parameters;
    if (parameters.size() == arity && std::ranges::all_of(parameters, [](Oid type) { return type == oid::text; })) {
      builtin_ = function.builtin;
    }
  }
  if (builtin_ == nullptr) throw SqlError(SqlState::internal_error, "no built-in {} of {} texts", name, arity);
  const std::span<const Type*> types = arena_.make_array<const Type*>(arity);
  std::ranges::fill(types, registry::find_type(oid::text));
  site_.argument_types = types;
  frame_ = &CallFrame::make(site_, outer.context(), arena_, outer.arena());
}

CallFrame& Delegate::with(std::span<const Datum> arguments) {
  std::ranges::copy(arguments, &(*frame_)[0]);
  return *frame_;
}

}  // namespace pgwisp
