#pragma once

#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

class Operator;
using OperatorPtr = std::shared_ptr<Operator>;
class PartitionFilter;
struct SharedRows;
struct Subplan;
struct WorkTable;

/// What an operator learns about its input by preparing it.
struct InputRegisters {
  /// Those that the input sets and that are read later: what must be kept of each row.
  SlotList carried;
  /// Those that it reads but does not set. With the same values in them, it gives the same rows.
  SlotList outer;
};

/// Prepares the operators of one plan, and follows which registers they read and set. Operators are prepared from
/// the top down and readers before setters, so that nothing unread is loaded or kept.
class Compiler final : public eval::ExpressionCompiler {
 public:
  /// A point in the order in which registers are read and set.
  struct Mark {
    int uses = 0;
    int definitions = 0;
  };

  Compiler(Code& code, plan::QueryPlan& plan, StatementContext& context);

  using ExpressionCompiler::use;
  void use(const Columns& columns);
  void define(Slot slot);
  void define(const Columns& columns);

  Mark mark() const { return {static_cast<int>(uses_.size()), definition_count_}; }
  /// Carries the registers that were read before `carry_mark`. What was compiled since `outer_mark`, such as a hash
  /// key and its subqueries, counts as part of the input.
  InputRegisters prepare(Operator& input, Mark carry_mark, Mark outer_mark);
  InputRegisters prepare(Operator& input, Mark carry_mark) { return prepare(input, carry_mark, mark()); }
  /// Prepares an input whose rows are consumed as they come.
  void prepare(Operator& input);
  /// Prepares an input whose registers mean nothing to the operators above, and returns its outer registers.
  SlotList prepare_hidden(Operator& input, Mark outer_mark);

  /// Prepares an input that another, which sets the same registers, will stand in for. What it reads of its own
  /// registers does not count as read of that one's.
  void prepare_alternative(Operator& input);

  /// These two give the same object to all who ask.
  std::shared_ptr<SharedRows> shared_rows(const plan::SharedQuery& query);
  std::shared_ptr<WorkTable> work_table(Slot round);
  /// Call last.
  void drop_unused_subplans();

  /// One for each scan of a partitioned table that has been prepared.
  std::vector<std::shared_ptr<const PartitionFilter>> partition_filters;

 private:
  const Operation& subplan_call(int index) override;
  void note_set(Slot slot);

  plan::QueryPlan& plan_;
  /// In the code's arena; null until they are read.
  std::vector<Subplan*> subplans_;
  std::map<const plan::SharedQuery*, std::shared_ptr<SharedRows>> shared_rows_;
  std::map<Slot, std::shared_ptr<WorkTable>> work_tables_;
  /// By register: the number of definitions before its latest one, or -1.
  std::vector<int> defined_at_;
  int definition_count_ = 0;
  /// The registers set by the operators prepared so far, but for hidden ones.
  SlotList visible_;
  Operator* being_prepared_ = nullptr;
};

}  // namespace pgwisp::exec
