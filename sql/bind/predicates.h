#pragma once

#include <functional>

#include "sql/bind/scope.h"

/// Simple proofs about conditions. False means only that none was found.
namespace pgwisp::binding {

/// Whether the condition cannot be true when every expression that passes the test is NULL.
bool fails_on_null(const Binder& binder, const Expr& condition, const std::function<bool(const Expr&)>& is_null);

/// Whether `conclusion` holds for every row for which `premise` does.
bool implies(const Binder& binder, const Expr& premise, const Expr& conclusion);

}  // namespace pgwisp::binding
