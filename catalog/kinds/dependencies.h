#pragma once

#include <compare>

#include "catalog/objects/object.h"

namespace pgwisp::catalog {

/// The OID of the system table that lists objects of a class.
enum class ObjectClass : Oid {
  default_privileges = 826,
  type = 1247,
  routine = 1255,
  relation = 1259,
  role = 1260,
  database = 1262,
  column_default = 2604,
  cast = 2605,
  constraint = 2606,
  schema = 2615,
  operator_class = 2616,
  operator_ = 2617,
  rule = 2618,
  trigger = 2620,
  extension = 3079,
  collation = 3456,
};

ObjectClass class_of(ObjectKind kind);

/// An object, a part of one, or a column, as `pg_depend` names it.
struct Address {
  ObjectClass object_class = ObjectClass::relation;
  Oid oid = oid::none;
  int column = 0;
  auto operator<=>(const Address&) const = default;
};

inline Address address_of(const Object& object) { return {class_of(object.object_kind), object.oid}; }

/// As `pg_depend.deptype`.
enum class DependencyKind : char { normal = 'n', automatic = 'a', internal = 'i' };

struct Dependency {
  Address dependent;
  Address referenced;
  DependencyKind kind = DependencyKind::normal;
  bool operator==(const Dependency&) const = default;
};

/// What an object and its parts need: the rows of `pg_depend`, which are derived and never stored. Of the
/// built-in objects, only the public schema and the members of extensions are referenced.
std::vector<Dependency> dependencies_of(const Object& object);

}  // namespace pgwisp::catalog
