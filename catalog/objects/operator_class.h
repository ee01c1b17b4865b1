#pragma once

#include "catalog/objects/object.h"
#include "types/builtin.h"

namespace pgwisp::catalog {

/// Classes of different index methods may share a name. See `BuiltinClass` for the members.
struct OperatorClass : ObjectOf<ObjectKind::operator_class> {
  Oid method = oid::none;
  Oid type = oid::none;
  Oid family = oid::none;
  std::string family_name;
  bool is_default = false;
  KeyComparison comparison = KeyComparison::as_type;
  Oid stored_type = oid::none;
  const SearchSupport* search = nullptr;
};

}  // namespace pgwisp::catalog
