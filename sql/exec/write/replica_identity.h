#pragma once

#include "catalog/objects/relation.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}

/// Null if it has none.
const catalog::Relation* find_replica_identity_index(const catalog::Transaction& catalog,
                                                     const catalog::Relation& table);

/// Raises 55000 or 42P10 if a publication has the updates or deletes that a statement makes, and a subscriber could
/// not tell which of the table's rows they change.
void require_replica_identity(const catalog::Transaction& catalog, const catalog::Relation& table, bool updates,
                              bool deletes);

}  // namespace pgwisp
