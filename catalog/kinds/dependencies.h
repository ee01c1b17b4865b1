#pragma once

#include <compare>

#include "catalog/objects/object.h"

namespace pgwisp::catalog {

/// An object, a part of one, or a column, as `pg_depend` names it.
struct Address {
  ObjectClass object_class = ObjectClass::relation;
  Oid oid = oid::none;
  int column = 0;
  auto operator<=>(const Address&) const = default;
};

inline Address address_of(const Object& object) { return {class_of(object.object_kind), object.oid}; }

/// As `pg_depend.deptype`. A partition's part of an index or a constraint goes with either the whole or the partition,
/// and never by itself.
enum class DependencyKind : char {
  normal = 'n',
  automatic = 'a',
  internal = 'i',
  partition_whole = 'P',
  partition_table = 'S',
  extension_member = 'e',
  goes_with_extension = 'x',
};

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
