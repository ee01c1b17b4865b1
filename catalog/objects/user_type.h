#pragma once

#include "catalog/objects/relation.h"
#include "types/type.h"

namespace pgwisp::catalog {

/// What CREATE TYPE says of a base type, whose values are those of a built-in one.
struct BaseType {
  /// That built-in type.
  Oid lender = oid::none;
  Oid input = oid::none;
  Oid output = oid::none;
  Oid receive = oid::none;
  Oid send = oid::none;
  Oid modifier_input = oid::none;
  Oid modifier_output = oid::none;
  bool by_value = false;
  char alignment = 'i';
  char storage = 'p';
  std::optional<std::string> default_text;
};

/// A type that is not in the registry: an enum, a domain, a range, a multirange, a base type, a relation's row, or an
/// array of one.
struct UserType : ObjectOf<ObjectKind::type> {
  struct Label {
    std::string name;
    Oid oid = oid::none;
    /// What values carry, so it never changes.
    float sort_order = 0;
    /// As `pg_enum.enumsortorder`, which is renumbered when it runs out of room.
    float listed_order = 0;
  };

  /// Its OID, name, fields and labels follow this object's, and are valid once it is sealed.
  Type type;
  /// Of an enum, in their sort order.
  std::vector<Label> labels;
  /// Whose rows it describes. Only the relation's name, kind and columns are sure to be up to date.
  std::shared_ptr<const Relation> relation;

  /// It has only been named, and is a pseudo-type with no array until it is defined.
  bool is_shell = false;
  std::shared_ptr<const BaseType> base;

  /// Of a domain. Its checks read the value as `bound::Subject`.
  bool not_null = false;
  bound::ExprPtr default_value;
  std::vector<Constraint> constraints;

  /// Of a range: what its bounds are compared under, and its difference function.
  Oid range_collation = oid::none;
  Oid range_difference = oid::none;

  /// Points `type` at this object's own data. Call it once the object has stopped changing and moving.
  void seal();
  /// Only for that to use.
  std::vector<Field> field_views;
  std::vector<EnumLabel> label_views;
};

/// Those of a table or a domain; none for any other object.
inline std::span<const Constraint> constraints_of(const Object& object) {
  if (const auto* relation = object.as<Relation>()) return relation->constraints;
  if (const auto* type = object.as<UserType>()) return type->constraints;
  return {};
}

/// The sealed type of a relation's rows, whose OID is `relation->row_type`.
std::shared_ptr<UserType> make_row_type(std::shared_ptr<const Relation> relation, Oid array_type);
/// The sealed type whose OID is `element.type.array`.
std::shared_ptr<UserType> make_array_type(const UserType& element, std::string name);

}  // namespace pgwisp::catalog
