#pragma once

#include <string_view>

#include "catalog/objects/operator_class.h"
#include "types/index_method.h"
#include "types/index_support.h"

/// Which operator class serves a type, and what follows from that. No `Type` here is a domain.
namespace pgwisp::catalog {

class Transaction;
struct IndexKey;
struct QualifiedName;

/// The type's own, or else that of its kind or of a type that holds values alike; null if there is none.
const OperatorClass* default_operator_class(const Transaction& catalog, Oid method, const Type& type);
/// The class of an index's key: the one that it names, or with none the default.
const OperatorClass& class_of_key(const Transaction& catalog, Oid method, const Type& type, Oid named);
/// A key names a user's class even if that is the default, so as to depend on it.
bool has_other_than_default_class(const Transaction& catalog, const IndexKey& key);
/// Null if the search path shows none.
const OperatorClass* find_operator_class(const Transaction& catalog, Oid method, const QualifiedName& name);
/// Raises 42704 unless the name finds a class, and 3F000 for a missing schema.
const OperatorClass& named_operator_class(const Transaction& catalog, std::string_view method_name,
                                          const QualifiedName& name);
/// Whether the database has the access method, which may be an extension's or none at all.
bool has_access_method(const Transaction& catalog, Oid method);
/// Null if the search path shows none.
const OperatorFamily* find_operator_family(const Transaction& catalog, Oid method, const QualifiedName& name);
/// Whether PostgreSQL hands it values of the type with no conversion.
bool class_accepts(const Transaction& catalog, const OperatorClass& operator_class, const Type& type);
/// The type that PostgreSQL keeps in an index in place of a key's, such as its hash; none if it keeps the key.
Oid stored_key_type(const OperatorClass& operator_class, const Type& type);
/// What orders the entries of an index's key; null if that is bytewise, as under a pattern class.
const Collation* key_collation(const Transaction& catalog, const IndexKey& key);

/// What may follow the class's name in the definition of an index.
std::span<const ClassOption> options_of(const OperatorClass& operator_class);

/// How an index of the class searches by the operator, with its key on the left; null if it cannot.
const SearchOperator* search_operator(const Transaction& catalog, const OperatorClass& operator_class,
                                      Oid operator_oid);
/// Whether the operator is the equality of a B-tree or hash class.
bool is_equality_of(const Transaction& catalog, const OperatorClass& operator_class, Oid operator_oid);

/// The operator that makes this comparison in a built-in B-tree or hash class, between exactly these types; or none.
Oid comparison_operator(Comparison comparison, Oid left, Oid right);

/// Whether the type, which may be a domain, and every type inside it has a default B-tree class, a hash class, or
/// either. The executor can hash more types than have a class.
bool is_sortable(const Transaction& catalog, Oid type);
bool is_hashable(const Transaction& catalog, Oid type);
bool is_groupable(const Transaction& catalog, Oid type);

}  // namespace pgwisp::catalog
