#pragma once

#include <functional>

#include "catalog/bound/expression.h"

/// Proofs about what becomes of NULLs. False means only that none was found.
namespace pgwisp {

class StatementContext;

/// Picks the expressions that are taken to be NULL.
using NullTest = std::function<bool(const bound::Expr&)>;

bool gives_null(const bound::Expr& value, const NullTest& is_null, StatementContext& context);

/// Whether the condition cannot be true.
bool fails_on_null(const bound::Expr& condition, const NullTest& is_null, StatementContext& context);

}  // namespace pgwisp
