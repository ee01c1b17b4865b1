#pragma once

#include "catalog/kinds/dependencies.h"

/// Built-in objects are constants, so each database keeps the grants and comments on them apart.
namespace pgwisp::catalog {

class Transaction;

/// Whether the object is a constant of the server, rather than in a catalog.
bool is_built_in(const Transaction& catalog, const Object& object);
/// Null if nothing has been granted, revoked or said of it.
const Amendment* find_amendment(const Transaction& catalog, Oid subject);
/// The ACL of any object.
const std::optional<Acl>& acl_of(const Transaction& catalog, const Object& object);
/// The built-in object that it is about.
Address subject_of(const Amendment& amendment);

}  // namespace pgwisp::catalog
