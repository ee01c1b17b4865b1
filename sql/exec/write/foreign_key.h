#pragma once

#include <array>
#include <vector>

#include <map>
#include "catalog/objects/relation.h"
#include "catalog/store_set.h"
#include "sql/exec/row_function.h"
#include "sql/exec/write/periods.h"
#include "sql/exec/write/ruled_action.h"
#include "storage/row.h"

namespace pgwisp {

namespace storage {
class Snapshot;
class Table;
}  // namespace storage
class RelationWriter;
struct RelationWritePlan;

/// Enforces one foreign key, for any number of rows. The referencing table is called the child, and the referenced
/// one the parent. Both must be locked. Rows that it relies on get key-share locks, so they cannot go meanwhile.
/// An id is that of a version in its table's own store.
class ForeignKeyEnforcer {
 public:
  ForeignKeyEnforcer(StatementContext& context, const catalog::Relation& child, const catalog::Constraint& constraint,
                     const catalog::Relation& parent);

  /// Raises 23503 unless this version of a child row has a parent, or has since been replaced or deleted.
  void check_child(storage::RowId id);
  /// The same for every child row, without locking parents.
  void check_all_children();
  /// Raises 23503 if any child row has a parent, as the parent is a partition that is about to be detached.
  void forbid_all_children();

  /// A version of a row, in the parent or in a partition of it.
  struct ParentRow {
    Oid table;
    storage::RowId id;
  };
  /// Takes the action for a parent row that was replaced, or deleted if the new version is `no_row`.
  void parent_changed(ParentRow old, ParentRow replacement);

 private:
  using Values = std::span<const Datum>;
  /// A value for each pair of columns, of a type that compares as the parent's does.
  using Key = std::array<Datum, catalog::max_index_columns>;

  struct Pair {
    int child_column;
    int parent_column;
    const TypeOps* ops;
    /// How a key is looked for among the parents, and among the children.
    const Collation* parent_collation;
    const Collation* child_collation;
    /// The child column's own, by which alone PostgreSQL 15 picks the rows for ON UPDATE CASCADE.
    const Collation* cascade_collation;
  };
  /// An index whose leading columns are those of the pairs at these positions.
  struct Lookup {
    std::optional<catalog::StoreSet> index;
    std::vector<std::size_t> pairs;
  };
  /// How an action writes child rows.
  struct Action {
    bool removes = false;
    /// What it sets, computed from the parent's new row.
    std::vector<int> columns;
    std::shared_ptr<const RowFunction> function;
    RowEvaluator* values = nullptr;
    std::shared_ptr<const RelationWritePlan> plan;
    RelationWriter* writer = nullptr;
    /// In place of the rest, if the child has rules for it.
    std::optional<RuledAction> ruled;
  };

  storage::Table& store_of(const storage::Row& row) const;
  Lookup lookup_by(const catalog::StoreSet& stores, const catalog::Relation& index, int Pair::* side) const;
  const Lookup& child_lookup();
  const catalog::StoreSet& child_stores();
  Values parent_values(ParentRow version, std::vector<Datum>& room) const;
  /// Of a partitioned parent: what looks among the one partition that could hold the key; null if none could.
  ForeignKeyEnforcer* partition_for(const Key& key);
  Key key_of_child(Values row);
  Key key_of_parent(Values row) const;
  /// Of a temporal key, the periods need only overlap.
  bool equal(const Key& left, const Key& right, const Collation* Pair::* collation) const;

  template <class Visit>
  void visit_candidates(const catalog::StoreSet& stores, const Lookup& lookup, const Key& key,
                        const storage::Snapshot& snapshot, Datum* room, const Visit& visit) const;
  void require_parent(Values child_row, const storage::Snapshot& snapshot, bool lock);
  bool has_parent(const Key& key, const storage::Snapshot& snapshot, bool lock);
  template <class Act>
  void for_each_child(const Key& key, const storage::Snapshot& snapshot, const Act& act);
  KeyPeriod period_of(const Key& key) const { return {has_multiranges_, key[pairs_.size() - 1]}; }
  /// Adds the periods of the parents that the key meets, copied to the arena.
  void collect_periods(const Key& key, const storage::Snapshot& snapshot, bool lock, Arena& arena, KeyPeriod& covered);
  void forbid_uncovered_children(Values parent_row);
  void forbid_children(Values parent_row, bool allow_substitute);
  void change_children(const Key& key, catalog::ReferentialAction kind, Values new_parent_row);
  Action& action_for(catalog::ReferentialAction kind, bool after_delete);
  void plan_values(Action& action, catalog::ReferentialAction kind);

  StatementContext& context_;
  const catalog::Relation& child_;
  const catalog::Constraint& constraint_;
  const catalog::Relation& parent_;
  const catalog::StoreSet parent_stores_;
  std::vector<Pair> pairs_;
  /// How many of them are compared for equality: all but a period.
  std::size_t equal_pairs_;
  bool has_multiranges_ = false;
  Lookup parent_lookup_;
  std::shared_ptr<const RowFunction> conversions_;
  RowEvaluator* convert_ = nullptr;

  // Made on first use.
  std::optional<catalog::StoreSet> child_stores_;
  std::optional<Lookup> child_lookup_;
  std::map<Oid, ForeignKeyEnforcer*> partitions_;
  Action on_update_;
  Action on_delete_;

  /// Last, since what lives in it uses the plans above.
  Arena arena_;
  /// Where short rows are put together.
  Datum* child_room_;
  Datum* parent_room_;
};

}  // namespace pgwisp
