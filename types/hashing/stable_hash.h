#pragma once

#include "types/type.h"

namespace pgwisp {

/// PostgreSQL's hash of a value that is not NULL, which places rows in hash partitions. With a seed of 0, its low half
/// is that of `hashtext` and its relatives. Raises 0A000 for a type whose hash is not known.
std::uint64_t stable_hash(const TypeOps& ops, Datum value, std::uint64_t seed, const Collation* collation);
/// Whether it is known for the type, leaving aside the types inside it.
bool has_stable_hash(const TypeOps& ops);

}  // namespace pgwisp
