#pragma once

#include "sql/exec/expression/subplan.h"
#include "sql/exec/operators/shared_rows.h"
#include "sql/plan/logical.h"

namespace pgwisp::storage {
enum class LockMode : std::uint8_t;
}

namespace pgwisp::plan {

enum class RelationUse : std::uint8_t { read, lock_rows, write };

storage::LockMode lock_mode_for(RelationUse use);

struct UsedRelation {
  const catalog::Relation* relation;
  RelationUse use;
  /// What the planner took its size to be.
  double rows;
};

/// What the parts of the planner share while they plan one statement.
struct Planner {
  explicit Planner(StatementContext& context) : context(context) {}

  Slot new_registers(std::size_t count = 1);
  Slot next_register() const { return static_cast<Slot>(distinct_values.size()); }
  ExprPtr new_register(const bound::ValueType& type);
  Columns new_columns(std::vector<bound::ValueType> types);
  TableRegisters new_table(const catalog::Relation& relation);
  /// Locks the relation, and notes that every run must.
  const catalog::Relation& open_relation(Oid relation, RelationUse use);

  /// Notes that the expression's registers are read.
  void note_reads(const bound::Expr& expr);
  /// The registers below `first` that were read since `reads` had `mark` entries.
  SlotList reads_since(std::size_t mark, Slot first) const;

  StatementContext& context;
  /// By register: about how many different values it takes, or 0 if nothing is known.
  std::vector<double> distinct_values;
  SlotList reads;
  /// Counts the calls of volatile functions so far.
  int volatile_calls = 0;
  bool writes = false;
  /// How many sources deep the one that is being planned is.
  int depth = 0;
  std::vector<std::shared_ptr<exec::Subplan>> subplans;
  /// Common tables that modify data, and so run whether or not they are read.
  std::vector<std::shared_ptr<exec::SharedRows>> writing_tables;
  std::vector<UsedRelation> relations;
  /// The views that are being expanded.
  std::vector<Oid> open_views;
};

}  // namespace pgwisp::plan
