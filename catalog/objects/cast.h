#pragma once

#include "catalog/objects/object.h"
#include "types/operator_definition.h"

namespace pgwisp::catalog {

/// It is in no schema, and its name is `name_for` its types.
struct Cast : ObjectOf<ObjectKind::cast>, CastDefinition {
  static std::string name_for(Oid from, Oid to) { return std::to_string(from) + ' ' + std::to_string(to); }

  /// It is that of a range to its multirange, and goes only with those types.
  bool is_part_of_target = false;
};

}  // namespace pgwisp::catalog
