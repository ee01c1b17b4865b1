#pragma once

#include <map>
#include <memory>

#include "catalog/bound/expression.h"
#include "sql/eval/code.h"
#include "sql/eval/function_info.h"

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

/// Which functions give one value throughout a run, and so need be called once only on the same arguments.
enum class Steadiness : std::uint8_t {
  /// The run outlasts statements, between which a user's function may change its mind however it is labelled.
  immutable_builtins,
  immutable_functions,
  /// The plan calls no volatile function.
  all_functions,
};

/// Turns the expressions of a plan into `Code`, and follows which registers are read and set. Operators
/// are prepared from the top down and readers before setters, so that nothing unread is loaded or kept.
class Compiler {
 public:
  /// A point in the order in which registers are read and set.
  struct Mark {
    int uses = 0;
    int definitions = 0;
  };

  Compiler(Code& code, StatementContext& context, int register_count,
           std::span<const std::shared_ptr<Subplan>> subplans, Steadiness steadiness);

  StatementContext& context() const { return context_; }
  Arena& arena() const { return code_.arena; }

  Scratch new_scratch() { return code_.scratch_count++; }
  int new_state() { return code_.state_count++; }
  Slot new_slots(std::size_t count = 1);

  /// Has these calls made, in order, as a run begins. Programs that are compiled later read their results.
  void compile_prologue(std::span<const bound::ExprPtr> calls);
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

  Mark mark() const { return {static_cast<int>(uses_.size()), definition_count_}; }
  /// Carries the registers that were read before `carry_mark`. What was compiled since `outer_mark`, such as a hash
  /// key and its subqueries, counts as part of the input.
  InputRegisters prepare(Operator& input, Mark carry_mark, Mark outer_mark);
  InputRegisters prepare(Operator& input, Mark carry_mark) { return prepare(input, carry_mark, mark()); }
  /// Prepares an input whose rows are consumed as they come.
  void prepare(Operator& input);
  /// Prepares an input whose registers mean nothing to the operators above, and returns its outer registers.
  SlotList prepare_hidden(Operator& input, Mark outer_mark);

 private:
  friend class Emitter;

  void note_set(Slot slot);

  Code& code_;
  StatementContext& context_;
  std::span<const std::shared_ptr<Subplan>> subplans_;
  Steadiness steadiness_;
  std::map<const bound::Expr*, Slot> early_slots_;
  std::map<int, Slot> parameter_slots_;

  SlotList uses_;
  /// By register: its first place in `uses_`, or -1.
  std::vector<int> first_use_;
  /// By register: the number of definitions before its latest one, or -1.
  std::vector<int> defined_at_;
  int definition_count_ = 0;
  /// The registers set by the operators prepared so far, but for hidden ones.
  SlotList visible_;
  Operator* being_prepared_ = nullptr;
};

}  // namespace pgwisp::exec
