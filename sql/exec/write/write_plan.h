#pragma once

#include <vector>

#include "sql/exec/write/index_keys.h"
#include "sql/exec/write/table_writer.h"

namespace pgwisp {

/// Columns are given by their numbers, counted from 1.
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
  /// One value for each of them; null if there are none.
  std::shared_ptr<const RowFunction> generate;
  std::vector<int> not_null_columns;
  /// In the order of their names, in which PostgreSQL tests them.
  std::vector<Check> checks;
  std::vector<IndexKeyPlan> indexes;
  /// The columns that a foreign key could refer to.
  std::vector<int> key_columns;
  std::vector<const catalog::Constraint*> outgoing;
  std::vector<Reference> incoming;
};

}  // namespace pgwisp
