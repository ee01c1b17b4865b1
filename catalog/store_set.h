#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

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
  /// Gives the description of a descendant, and perhaps locks it; or null to leave it out, as `open_child` does.
  using Open = std::function<const Relation*(Oid)>;

  StoreSet() = default;
  /// Just its own store, if it has one.
  explicit StoreSet(const Relation& relation) : own_{&relation} {}
  /// The relation itself must be locked.
  StoreSet(const Relation& relation, Reach reach, const Open& open) : StoreSet(relation, reach, open, true) {}
  /// Locks them all, and leaves out a partition that is being detached.
  StoreSet(const Relation& relation, Reach reach, Transaction& catalog, storage::LockMode mode);

  const Relation& relation() const { return *own_.relation; }
  /// Whether it has no store but the relation's own.
  bool is_lone() const { return family_ == nullptr; }
  /// Parents come before their children, and partitions in the order of their bounds. Valid while this object stays
  /// where it is.
  std::span<const Member> members() const;
  /// The place among them of one of the set's stores.
  std::size_t place_of(storage::StoreId store) const { return find_member(store) - members().data(); }
  /// Null if the store is not one of the set's.
  const Member* find_member(storage::StoreId store) const;
  /// Whose columns a row has. One that is in none of the stores has those of the set's relation.
  const Member& member_of(const storage::Row& row) const {
    const Member* member = is_lone() ? nullptr : find_member(row.store);
    return member != nullptr ? *member : own_;
  }

  /// The relation, if it is partitioned, and then the partitioned tables under it.
  std::span<const Relation* const> levels() const;
  /// Where a table under a partitioned one is: among the `levels`, or else among the `members`.
  struct Position {
    bool is_level = false;
    std::uint32_t place = 0;
  };
  Position position_of(Oid partition) const;

  /// The relation's indexes, and those that its first partition has of its own. Each of the latter stands for its likes
  /// in the others, and so says nothing of what is unique.
  std::vector<Oid> searchable_indexes(const Transaction& catalog) const;
  /// The stores of one of those indexes, one for each member and in their order; none unless every member
  /// has one whose structure is ordered.
  std::optional<StoreSet> ordered_index(const Relation& index, const Transaction& catalog) const;
  /// The same, whatever the structure.
  std::optional<StoreSet> stored_index(const Relation& index, const Transaction& catalog) const;
  /// The index that is, or descends from, one of the relation's, and that belongs to this member; or null.
  static const Relation* index_of(const Member& member, const Relation& index, const Transaction& catalog);

 private:
  struct Family;
  StoreSet(const Relation& relation, Reach reach, const Open& open, bool has_detaching);

  Member own_;
  std::shared_ptr<const Family> family_;
};

/// As `Member::places`, for any two tables that have the same names for the first one's columns; empty for null.
std::vector<int> column_places(const Relation& of, const Relation& in);

}  // namespace pgwisp::catalog
