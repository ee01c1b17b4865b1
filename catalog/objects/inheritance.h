#pragma once

#include <functional>
#include "catalog/objects/relation.h"

namespace pgwisp::storage {
enum class LockMode : std::uint8_t;
}

/// Following the links between parents and children, which inheritance and partitions share.
namespace pgwisp::catalog {

class Transaction;

/// Whether the relation is a child of the other, at any distance.
bool inherits_from(const Transaction& catalog, const Relation& relation, Oid ancestor);

/// Locks a child of the relation that the caller has locked. Null if it has been dropped meanwhile, or is a temporary
/// table of another session, whose rows no statement here may reach.
const Relation* open_child(Transaction& catalog, Oid child, storage::LockMode mode);

/// The descendants level by level, each once. `open` gives a child's description, or null to leave it out.
std::vector<const Relation*> descendants_of(const Relation& relation, const std::function<const Relation*(Oid)>& open);

/// By the number of a column in one relation, that of its namesake in the other, or 0.
std::vector<int> column_map(const Relation& from, const Relation& to);

/// The partition's index that is a child of this one, or none.
Oid part_of_index(const Transaction& catalog, Oid index, const Relation& partition);

/// A constraint, by the table that has it.
struct HeldConstraint {
  Oid table = oid::none;
  Oid constraint = oid::none;
};

/// The parts that a key or a foreign key has for partitions, at any depth, parents first.
std::vector<HeldConstraint> derived_constraints(const Transaction& catalog, HeldConstraint root);

}  // namespace pgwisp::catalog
