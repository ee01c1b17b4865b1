#pragma once

#include "sql/bind/scope.h"

namespace pgwisp::binding {

/// Binds an expression in the scope's current clause. A literal or a parameter may still be of unknown type.
ExprPtr bind_value(Scope& scope, const syntax::Expr& expr);
ExprPtr bind_value(Scope& scope, const syntax::Expr& expr, const Clause& clause);
/// A boolean; null for null. `construct` names it in a type error where the clause's name would not do.
ExprPtr bind_condition(Scope& scope, const syntax::Expr* expr, const Clause& clause, std::string_view construct = {});
/// Binds each expression, with stars written out.
ExprList bind_list(Scope& scope, syntax::ExprList exprs);
/// ROW(...), whose literals are left without a type.
ExprPtr make_row(ExprList fields, int location = -1);

/// Raises 0A000 if a set-returning function was called since `last_set_call` was `before`.
void refuse_sets_since(const Scope& scope, const ExprPtr& before, std::string_view construct);

/// Bounds a tree that a flat list makes deep, which no check of the stack would notice until it is freed.
inline constexpr std::size_t max_chain_length = 2000;
SqlError too_deep();

}  // namespace pgwisp::binding
