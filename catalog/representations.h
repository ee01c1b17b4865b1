#pragma once

#include "types/type.h"

/// Which types can stand for each other with no conversion.
namespace pgwisp::catalog {

class Transaction;

/// The type under any domains; or, if that is a user's base type, the built-in one whose values it borrows.
const Type& stored_as(const Transaction& catalog, Oid type);
bool is_shell_type(const Transaction& catalog, Oid type);

/// Whether PostgreSQL passes a value of `source` for a parameter of `target`, which may be polymorphic, as it is.
bool is_binary_coercible(const Transaction& catalog, Oid source, Oid target);
/// Whether every `Datum` of `source` is one of `target`, which is more than the above says.
bool is_held_alike(const Transaction& catalog, Oid source, Oid target);
/// Whether the `TypeOps` of the two have one order.
bool is_ordered_alike(const Transaction& catalog, Oid one, Oid other);

}  // namespace pgwisp::catalog
