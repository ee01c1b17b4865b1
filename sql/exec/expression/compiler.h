#pragma once

#include <map>
#include <memory>

#include "catalog/bound/expression.h"
#include "sql/exec/expression/code.h"
#include "sql/exec/expression/function_info.h"

namespace pgwisp::exec {

class Operator;
using OperatorPtr = std::shared_ptr<Operator>;
struct Subplan;

/// Sorts the list and drops repeats.
void sort_and_merge(SlotList& slots);

/// A register and what to put in it.
struct Computed {
  Slot slot;
  bound::ExprPtr expr;
};

/// A call that its operator makes itself, once `arguments` has filled the frame.
struct PlannedCall {
  Builtin function;
  /// Its result is the frame's first argument.
  Program arguments;
  PlannedCallSite* site = nullptr;
};

/// What an operator learns about its input by preparing it.
struct InputRegisters {
  /// Those that the input sets and that are read later: what must be kept of each row.
  SlotList carried;
  /// Those that it reads but does not set. With the same values in them, it gives the same rows.
  SlotList outer;
};

/// Turns the expressions of a plan into `Code`, and follows which registers are read and set. Operators
/// are prepared from the top down and readers before setters, so that nothing unread is loaded or kept.
class Compiler {
 public:
  /// `is_repeatable` says that the plan calls no volatile function, so a stable one need be called once only.
  Compiler(Code& code, StatementContext& context, int register_count,
           std::span<const std::shared_ptr<Subplan>> subplans, bool is_repeatable);

  StatementContext& context() const { return context_; }
  Arena& arena() const { return code_.arena; }

  Scratch new_scratch() { return code_.scratch_count++; }
  int new_state() { return code_.state_count++; }
  Slot new_slots(std::size_t count = 1);

  Program compile(const bound::Expr& expr, Scratch scratch);
  Program compile_list(std::span<const bound::ExprPtr> exprs, Scratch scratch);
  /// A program that `Run::execute` finds to hold if every conjunct is true.
  Program compile_condition(std::span<const bound::ExprPtr> conjuncts, Scratch scratch);
  Program compile_computed(std::span<const Computed> values, Scratch scratch);
  PlannedCall compile_call(Oid function, std::span<const bound::ExprPtr> arguments, Oid result_type, Oid collation,
                           Scratch scratch);

  void use(Slot slot);
  bool is_used(Slot slot) const { return first_use_[slot] >= 0; }
  void define(Slot slot);

  /// A point in the order in which registers are read.
  int mark() const { return static_cast<int>(uses_.size()); }
  /// Carries the registers that were read before `carry_mark`. Those read since `outer_mark` count as
  /// read by the input.
  InputRegisters prepare(Operator& input, int carry_mark, int outer_mark);
  InputRegisters prepare(Operator& input, int carry_mark) { return prepare(input, carry_mark, mark()); }
  /// Prepares an input whose rows are consumed as they come.
  void prepare(Operator& input);
  /// Prepares an input whose registers mean nothing to the operators above, and returns its outer registers.
  SlotList prepare_hidden(Operator& input, int outer_mark);

 private:
  friend class Emitter;

  Code& code_;
  StatementContext& context_;
  std::span<const std::shared_ptr<Subplan>> subplans_;
  bool is_repeatable_;
  std::map<int, Slot> parameter_slots_;

  SlotList uses_;
  /// By register: its first place in `uses_`, or -1.
  std::vector<int> first_use_;
  /// By register: the number of definitions before its latest one, or -1.
  std::vector<int> defined_at_;
  int definition_count_ = 0;
  /// The registers set by the operators prepared so far, but for hidden ones.
  SlotList visible_;
};

}  // namespace pgwisp::exec
