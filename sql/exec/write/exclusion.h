#pragma once

#include "sql/exec/write/index_keys.h"
#include "storage/indexes/index.h"

namespace pgwisp {

/// The number in its index of the operator by which a key excludes others.
int exclusion_strategy(const catalog::Transaction& catalog, const catalog::IndexKey& key);

/// How to find the rows that conflict under an exclusion constraint. It is immutable, and points into the catalog.
struct ExclusionPlan {
  ExclusionPlan(const catalog::Relation& index, StatementContext& context);

  /// For each key, its operator's number in the index.
  std::vector<int> strategies;
  /// Whether the operators hold, over two keys side by side.
  std::shared_ptr<const RowFunction> test;
  /// Those that the keys and the predicate read, where 0 is the whole row.
  std::vector<int> columns;
};

/// One run of the `ExclusionPlan` of an index. Its state lives in the arena.
class ExclusionCheck {
 public:
  using Unsettled = storage::Index::Unsettled;

  ExclusionCheck(const IndexKeyPlan& plan, const catalog::Relation& table, const storage::Index& store,
                 StatementContext& context, Arena& arena);

  /// A live row other than `except` that conflicts with the key, whether or not the context's snapshot sees it; or
  /// `no_row`.
  storage::RowId find_conflict(std::span<const Datum> key, storage::RowId except, Unsettled unsettled);
  /// That of the row that was last found, until the next search.
  std::span<const Datum> conflicting_key() const { return other_key_; }
  /// Raises 23P01 if there is such a row, once the transactions that are writing them have ended.
  void require_no_conflict(std::span<const Datum> key, storage::RowId except);
  /// Whether an update leaves alone all that the constraint looks at.
  bool is_unaffected(std::span<const Datum> before, std::span<const Datum> after) const;

 private:
  void require_period(Datum value) const;
  bool conflicts(storage::Row other);

  const ExclusionPlan& plan_;
  const catalog::Relation& table_;
  const storage::Index& store_;
  StatementContext& context_;
  IndexKeys other_keys_;
  RowEvaluator& test_;
  std::span<storage::KeyCondition> conditions_;
  /// The key that is searched for, and then the other row's.
  std::span<Datum> both_keys_;
  std::span<Datum> other_key_;
  std::span<Datum> room_;
  /// Holds the other row's key, since that row may be freed at any time.
  Arena kept_;
};

}  // namespace pgwisp
