#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "storage/row.h"
#include "types/oid.h"

namespace pgwisp::storage {
enum class LockMode : std::uint8_t;
}

namespace pgwisp::catalog {

struct Relation;
class Transaction;

/// Which of a relation's stores a statement means.
enum class Reach : std::uint8_t {
  /// Those that the relation sends new rows to: its own, or if it is partitioned its descendants'. Inserts and
  /// foreign keys mean these.
  routed,
  /// Its own and all its descendants'.
  whole,
};

/// The stores that hold a relation's rows, or an index's entries. It is immutable, points into the catalog, and is
/// cheap to copy. A set of just the relation's own store allocates nothing.
class StoreSet {
 public:
  struct Member {
    /// The one whose store it is.
    const Relation* relation = nullptr;
    /// For each column of the set's relation, its place in this one, from 0; or -1 if it is dropped. Null if the two
    /// have the same columns in the same places.
    const int* places = nullptr;
  };
  /// Locks a descendant, and gives its description; or null to leave it out, as `open_child` does.
  using Open = std::function<const Relation*(Oid)>;

  StoreSet() = default;
  /// Just its own store, if it has one.
  explicit StoreSet(const Relation& relation) : own_{&relation} {}
  /// The relation itself must be locked.
  StoreSet(const Relation& relation, Reach reach, const Open& open);
  StoreSet(const Relation& relation, Reach reach, Transaction& catalog, storage::LockMode mode);

  const Relation& relation() const { return *own_.relation; }
  /// Whether it has no store but the relation's own.
  bool is_lone() const { return family_ == nullptr; }
  /// Parents come before their children. Valid while this object stays where it is.
  std::span<const Member> members() const;
  /// The place among them of one of the set's stores.
  std::size_t place_of(storage::StoreId store) const;
  /// Whose columns a row has. One that is not stored has those of the set's relation.
  const Member& member_of(const storage::Row& row) const {
    return is_lone() || row.store == storage::no_store ? own_ : members()[place_of(row.store)];
  }

  /// The stores of one of the relation's indexes, one for each member and in their order; none unless every member
  /// has one whose structure is ordered.
  std::optional<StoreSet> ordered_index(const Relation& index, const Transaction& catalog) const;
  /// The index that is, or descends from, one of the relation's, and that belongs to this member; or null.
  static const Relation* index_of(const Member& member, const Relation& index, const Transaction& catalog);

 private:
  struct Family;

  Member own_;
  std::shared_ptr<const Family> family_;
};

}  // namespace pgwisp::catalog
