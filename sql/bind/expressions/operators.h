#pragma once

#include "sql/bind/scope.h"

/// Operators, and the constructs that are made of them.
namespace pgwisp::binding {

ExprPtr bind_operation(Scope& scope, const syntax::Operation& operation);

/// `left` is null for a prefix operator.
ExprPtr apply_operator(Scope& scope, const syntax::QualifiedName& symbol, const ExprPtr& left, const ExprPtr& right);
/// `(a, b) op (c, d)`, and the same for one pair. The result is boolean.
ExprPtr compare_rows(Scope& scope, const syntax::QualifiedName& symbol, const ExprList& left, const ExprList& right);
/// `value op ANY (array)`, or ALL.
ExprPtr compare_with_array(Scope& scope, const syntax::QualifiedName& symbol, bool all, const ExprPtr& value,
                           const ExprPtr& array);

/// Joins one or more conditions; a null one is left out, and if all are null so is the result.
ExprPtr make_logic(bound::Logic::Kind kind, ExprList conditions, int location = -1);
ExprPtr make_null_test(Binder& binder, ExprPtr value, bool negated, int location);
/// The operand of a boolean construct, which may not return a set; `before` is `last_set_call` from before it.
ExprPtr require_boolean(Scope& scope, const ExprPtr& value, const ExprPtr& before, std::string_view construct);

}  // namespace pgwisp::binding
