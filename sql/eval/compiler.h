#pragma once

#include <map>
#include <memory>

#include "catalog/bound/expression.h"
#include "sql/eval/code.h"
#include "sql/eval/function_info.h"

namespace pgwisp::eval {

struct Keeping;

/// Sorts the list and drops repeats.
void sort_and_merge(SlotList& slots);

/// A register and what to put in it.
struct Computed {
  Slot slot;
  bound::ExprPtr expr;
};

/// A call that its operator makes itself, once `arguments` has filled the frame.
struct PlannedCall {
  Callable function;
  /// Its result is the frame's first argument.
  Program arguments;
  PlannedCallSite* site = nullptr;
};

/// Which functions give one value throughout a run, and so need be called once only on the same arguments.
enum class Steadiness : std::uint8_t {
  /// The run outlasts statements, between which a user's function may change its mind however it is labelled.
  immutable_builtins,
  immutable_functions,
  /// The plan calls no volatile function.
  all_functions,
};

/// Turns expressions into `Code`, and follows which registers they read.
class ExpressionCompiler {
 public:
  ExpressionCompiler(Code& code, StatementContext& context, int register_count, Steadiness steadiness);
  virtual ~ExpressionCompiler() = default;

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
  Program compile_condition(std::span<const bound::ExprPtr> conjuncts, Scratch scratch,
                            std::span<const Keeping> keepings);
  Program compile_computed(std::span<const Computed> values, Scratch scratch);
  PlannedCall compile_call(Oid function, std::span<const bound::ExprPtr> arguments, Oid result_type, Oid collation,
                           Scratch scratch);

  void use(Slot slot);
  bool is_used(Slot slot) const { return first_use_[slot] >= 0; }

 protected:
  /// What computes a `bound::Subplan`. Only the executor has those.
  virtual const Operation& subplan_call(int index);

  SlotList uses_;
  /// By register: its first place in `uses_`, or -1.
  std::vector<int> first_use_;

 private:
  friend class Emitter;

  Code& code_;
  StatementContext& context_;
  Steadiness steadiness_;
  std::map<const bound::Expr*, Slot> early_slots_;
  std::map<int, Slot> parameter_slots_;
};

}  // namespace pgwisp::eval
