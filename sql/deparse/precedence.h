#pragma once

#include "catalog/bound/expression.h"

namespace pgwisp::catalog {
class Transaction;
}

/// What an expression looks like in SQL, as far as parentheses depend on it.
namespace pgwisp::deparse {

/// Whether it is a call that is written as an operator.
bool is_operator_call(const bound::Expr& expr);

/// Whether it is a conversion, by a function or not, and whether one that nobody wrote.
bool is_cast(const bound::Expr& expr);
bool is_implicit_cast(const bound::Expr& expr);

/// Whether it is written as `name(...)`, or as a keyword that stands for a value.
bool looks_like_call(const bound::Expr& expr);

/// Whether the operand can do without parentheses of its own in the pretty style.
bool stands_alone(const catalog::Transaction& catalog, const bound::Expr& operand, const bound::Expr& parent);

}  // namespace pgwisp::deparse
