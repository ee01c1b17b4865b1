#pragma once

#include <span>
#include <string_view>

#include "types/type.h"

/// PostgreSQL's index methods and operator classes. Here they only decide what an index may be made on.
namespace pgwisp {

namespace catalog {
class Transaction;
struct QualifiedName;
}  // namespace catalog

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
/// Null if there is none. No two classes of one method have the same name.
const OperatorClass* find_operator_class(std::string_view method_name, std::string_view name);
/// The class that a key of the type, which is no domain, has under this name, or with none by default; or null.
const OperatorClass* class_of_key(std::string_view method_name, const Type& type, std::string_view name = {});
/// Raises 42704 unless the name finds a class, and 3F000 for a missing schema.
const OperatorClass& named_operator_class(const catalog::Transaction& catalog, std::string_view method_name,
                                          const catalog::QualifiedName& name);
/// That of its type; none if the type's extension is not installed.
Oid schema_of_class(const catalog::Transaction& catalog, const OperatorClass& operator_class);
/// Whether PostgreSQL hands it values of the type, which is no domain, with no conversion.
bool class_accepts(const OperatorClass& operator_class, const Type& type);
/// The type that PostgreSQL keeps in an index in place of a key's, such as its hash; none if it keeps the key.
Oid stored_key_type(std::string_view method_name, const Type& type, std::string_view operator_class);

}  // namespace pgwisp
