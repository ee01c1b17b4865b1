#pragma once

#include "catalog/objects/object.h"
#include "types/builtin.h"

namespace pgwisp::catalog {

/// Classes of different index methods may share a name. See `BuiltinClass` for the members.
struct OperatorClass : ObjectOf<ObjectKind::operator_class> {
  Oid method = oid::none;
  Oid type = oid::none;
  Oid family = oid::none;
  /// Of a built-in.
  std::string family_name;
  bool is_default = false;
  KeyComparison comparison = KeyComparison::as_type;
  Oid stored_type = oid::none;
  const SearchSupport* search = nullptr;
};

/// Families of different index methods may share a name.
struct OperatorFamily : ObjectOf<ObjectKind::operator_family> {
  Oid method = oid::none;
};

/// An operator or a support function that a user has put in a family. Its name is `place_name`.
struct FamilyMember {
  Oid family = oid::none;
  Oid left = oid::none;
  Oid right = oid::none;
  /// The strategy, or the number of the support function.
  int number = 0;
  /// The operator or the function.
  Oid target = oid::none;
  /// Of an operator FOR ORDER BY.
  Oid sort_family = oid::none;
  /// The class that cannot do without it; none if it is loose in the family.
  Oid needed_by = oid::none;

  std::string place_name() const {
    return std::to_string(family) + ' ' + std::to_string(left) + ' ' + std::to_string(right) + ' ' +
           std::to_string(number);
  }
};

struct FamilyOperator : ObjectOf<ObjectKind::family_operator>, FamilyMember {};
struct FamilyFunction : ObjectOf<ObjectKind::family_function>, FamilyMember {};

}  // namespace pgwisp::catalog
