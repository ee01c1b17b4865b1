#pragma once

#include <span>
#include <string_view>

#include "types/type.h"

/// PostgreSQL's index methods and operator classes. Here they are only names that the catalog reports.
namespace pgwisp {

inline constexpr Oid btree_method = 403;
inline constexpr Oid hash_method = 405;

struct AccessMethod {
  Oid oid;
  std::string_view name;
};

struct OperatorClass {
  Oid oid;
  Oid method;
  std::string_view name;
  Oid type;
  Oid family;
  /// Empty if it is the class's own.
  std::string_view family_name = {};
  bool is_default = true;
};

std::span<const AccessMethod> all_access_methods();
/// None for an unknown name.
Oid access_method_oid(std::string_view name);

std::span<const OperatorClass> operator_classes();
/// Of exactly this type; null if there is none.
const OperatorClass* default_operator_class(Oid method, Oid type);
/// The class of this name, or with none the default for the type, which is no domain; none if there is no such class.
Oid operator_class_oid(std::string_view method_name, const Type& type, std::string_view name = {});
/// The type that PostgreSQL keeps in an index in place of a key's, such as its hash; none if it keeps the key.
Oid stored_key_type(std::string_view method_name, const Type& type, std::string_view operator_class);

}  // namespace pgwisp
