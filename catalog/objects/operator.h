#pragma once

#include "catalog/objects/object.h"
#include "types/operator_definition.h"

namespace pgwisp::catalog {

/// Its name is its symbol, which operators on other types may share. Its result is that of its function.
struct Operator : ObjectOf<ObjectKind::operator_>, OperatorDefinition {
  /// RESTRICT and JOIN, which are only recorded.
  Oid restriction_estimator = oid::none;
  Oid join_estimator = oid::none;

  /// It has only been named, as another's commutator or negator.
  bool is_shell() const { return function == oid::none; }
  std::vector<Oid> operand_types() const { return left != oid::none ? std::vector{left, right} : std::vector{right}; }
  bool has_operands_of(const Operator& other) const { return left == other.left && right == other.right; }
};

}  // namespace pgwisp::catalog
