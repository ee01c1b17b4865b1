#pragma once

#include "types/oid.h"

/// Keys of indexes that a user's functions compare. Storage compares under latches and so cannot call those: it takes
/// all values of such a key as equal, and a writer tests the rows that it finds. No query searches such an index.
namespace pgwisp::catalog {

class Transaction;
struct IndexDefinition;
struct IndexKey;

/// Whether the key's class, or its type's default one, has an order of its own.
bool is_function_key(const Transaction& catalog, const IndexKey& key);
bool has_function_key(const Transaction& catalog, const IndexDefinition& index);
/// What tells whether two values of such a key are equal; none if its class has no such operator, or is built in.
Oid equality_of_function_key(const Transaction& catalog, const IndexKey& key);

}  // namespace pgwisp::catalog
