#pragma once

#include "catalog/objects/partition.h"
#include "sql/exec/row_function.h"

namespace pgwisp {

/// How to get a partitioned table's key from a row of any table above or below it. It points into the catalog.
struct PartitionKeyPlan {
  PartitionKeyPlan(const catalog::Relation& partitioned, const catalog::Relation& of_rows, StatementContext& context);

  const catalog::Relation* table;
  /// Where the rows have its columns: see `catalog::column_places`.
  std::vector<int> places;
  /// All the keys, over its own row; null if they are plain columns.
  std::shared_ptr<const RowFunction> expressions;
};

/// One run of a `PartitionKeyPlan`. Its state lives in the arena.
class PartitionKeys {
 public:
  PartitionKeys() = default;
  PartitionKeys(const PartitionKeyPlan& plan, StatementContext& context, Arena& arena);

  /// Valid until the next call.
  std::span<const Datum> of(std::span<const Datum> row) const;
  /// The partition that the row belongs in, or none.
  Oid route(std::span<const Datum> row) const { return plan_->table->partitioning->route(of(row)); }

 private:
  const PartitionKeyPlan* plan_ = nullptr;
  RowEvaluator* expressions_ = nullptr;
  /// For the key, or with expressions for the row that they read.
  std::span<Datum> room_;
};

/// A table's partition constraint: each ancestor must route a row towards it.
struct PartitionCheckPlan {
  struct Step {
    PartitionKeyPlan parent;
    Oid partition;
  };

  PartitionCheckPlan() = default;
  /// For rows of `of_rows`, which is `table` or is under it. There are no steps unless `table` is a partition.
  PartitionCheckPlan(const catalog::Relation& table, const catalog::Relation& of_rows, StatementContext& context);

  std::vector<Step> steps;
};

/// One run of a `PartitionCheckPlan`, which starts on first use.
class PartitionCheck {
 public:
  PartitionCheck(const PartitionCheckPlan& plan, StatementContext& context, Arena& arena)
      : plan_(plan), context_(context), arena_(arena) {}

  bool admits(std::span<const Datum> row);

 private:
  const PartitionCheckPlan& plan_;
  StatementContext& context_;
  Arena& arena_;
  std::span<PartitionKeys> keys_;
};

}  // namespace pgwisp
