#pragma once

#include "sql/bind/scope.h"

/// The parts of values: fields of composite values, and subscripts.
namespace pgwisp::binding {

using Fields = std::vector<bound::SourceColumn>;

/// The fields of a composite value, dropped ones included. Those of a `record` are found by following the
/// expression to where it was made; there are none if that does not tell, or if it is no composite value.
std::optional<Fields> fields_of(Binder& binder, const Expr& value);
/// `(value).*`; raises 42809 if the fields are not known.
std::vector<bound::Target> expand_fields(Binder& binder, const ExprPtr& value);
/// `(value).name`, or the call `name(value)`; null if it is neither.
ExprPtr select_field_or_call(Scope& scope, const ExprPtr& value, std::string_view name, int location);
/// Null if the value has no such field.
ExprPtr select_field(Binder& binder, const ExprPtr& value, std::string_view name);

/// Applies selectors, of which none is a star.
ExprPtr bind_selectors(Scope& scope, ExprPtr value, syntax::List<syntax::Selector> selectors);
/// One `bound::Subscript` for consecutive subscripts.
ExprPtr bind_subscripts(Scope& scope, const ExprPtr& container, syntax::List<syntax::Selector> subscripts);
/// How many of the first selectors are subscripts.
std::size_t count_subscripts(syntax::List<syntax::Selector> selectors);

}  // namespace pgwisp::binding
