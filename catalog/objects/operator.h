#pragma once

#include "catalog/objects/object.h"
#include "types/operator_definition.h"

namespace pgwisp::catalog {

/// Its name is its symbol, which operators on other types may share. Its result is that of its function.
struct Operator : ObjectOf<ObjectKind::operator_>, OperatorDefinition {
  std::vector<Oid> operand_types() const { return left != oid::none ? std::vector{left, right} : std::vector{right}; }
  bool has_operands_of(const Operator& other) const { return left == other.left && right == other.right; }
};

}  // namespace pgwisp::catalog
