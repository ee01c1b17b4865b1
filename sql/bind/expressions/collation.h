#pragma once

#include "sql/bind/scope.h"

/// Derives collations, as the manual's "Collation Support" describes. An expression of a collatable type
/// with no collation has operands whose implicit collations clash.
namespace pgwisp::binding {

/// The collation that operands have together; none if none is collatable, or if they clash.
Oid common_collation(Binder& binder, std::span<const ExprPtr> operands);
/// The type with the collation that a result computed from these operands has.
ValueType derived_type(Binder& binder, Oid type, std::int32_t typmod, std::span<const ExprPtr> operands);
/// Whether the operands are collatable but have no collation in common.
bool collations_clash(Binder& binder, std::span<const ExprPtr> operands);
/// Raises 42P21 if they clash.
void require_collation(Binder& binder, std::span<const ExprPtr> operands);

}  // namespace pgwisp::binding
