#pragma once

#include <vector>

#include "sql/exec/write/index_keys.h"
#include "storage/row.h"

namespace pgwisp {

/// What writing to one table's own store involves: its generated columns, constraints, indexes and foreign keys. It is
/// immutable, and points into the catalog that it was made from. Columns are given by their numbers, counted from 1.
struct WritePlan {
  struct Check {
    const catalog::Constraint* constraint;
    std::shared_ptr<const RowFunction> condition;
  };
  /// A foreign key, and the table that has it.
  struct Reference {
    Oid table;
    const catalog::Constraint* constraint;
  };

  const catalog::Relation* table = nullptr;
  std::vector<int> generated_columns;
  /// One value for each of them, NULL for a virtual one; null if there are none.
  std::shared_ptr<const RowFunction> generate;
  std::vector<int> not_null_columns;
  /// In the order in which PostgreSQL tests them: the NOT NULL of virtual columns, and then checks by their names.
  std::vector<Check> checks;
  std::vector<IndexKeyPlan> indexes;
  /// The columns that a foreign key could refer to.
  std::vector<int> key_columns;
  std::vector<const catalog::Constraint*> outgoing;
  std::vector<Reference> incoming;
};

std::shared_ptr<const WritePlan> plan_writes(const catalog::Relation& table, StatementContext& context);

/// The lock that an update of these columns needs: `update` if a foreign key could refer to one of them.
storage::RowLockMode update_lock_mode(const WritePlan& plan, std::span<const int> columns);

}  // namespace pgwisp
