#pragma once

#include "sql/eval/compiler.h"
#include "sql/eval/kept_values.h"

namespace pgwisp::eval {

/// Writes the steps of one program.
class Emitter {
 public:
  Emitter(ExpressionCompiler& compiler, Scratch scratch, std::span<const Keeping> keepings = {})
      : compiler_(compiler), scratch_(scratch), keepings_(keepings) {}

  /// Emits the expression, and returns the slot where its value will be.
  Slot value(const bound::Expr& expr);
  /// Emits the expression into a slot that other steps may write too.
  void assign(const bound::Expr& expr, Slot out);
  /// Emits the expressions into new consecutive slots, and returns the first.
  Slot list(std::span<const bound::ExprPtr> exprs);

  PlannedCallSite& call_site(Oid function, std::span<const bound::ExprPtr> arguments, Oid result_type, Oid collation);
  /// Makes a frame, emits the arguments straight into it, and returns the first one's slot.
  Slot frame(const CallSite& site, std::span<const bound::ExprPtr> arguments);

  /// Adds a step, and returns its position.
  /// Ends the program unless the condition holds.
  void require(const bound::Expr& condition);
  std::size_t add(const Step& step);
  Program finish(Slot result);

 private:
  Slot constant(Datum value);
  Slot parameter(int index);
  /// Fills a slot that nothing else writes, so that a constant is put there just once in a run.
  void fill(const bound::Expr& expr, Slot out);
  void compute(const bound::Expr& expr, Slot out);
  bool is_fixed_for_run(const bound::Expr& expr) const { return is_fixed(expr, nullptr, false); }
  /// Throughout a run, or with `keeping` for as long as its registers hold still.
  bool is_fixed(const bound::Expr& expr, const Keeping* keeping, bool has_own_subject) const;
  const Keeping* keeping_for(const bound::Expr& expr) const;
  Slot once_per_run(const bound::Expr& expr) { return once(expr, constant(Datum::of_bool(true)), lasting_scratch); }
  Slot kept(const bound::Expr& expr, KeptValues& values);
  /// Computes the expression only while `is_pending` holds, which it then clears.
  Slot once(const bound::Expr& expr, Slot is_pending, Scratch scratch);

  void copy(Slot from, Slot out) { add({.opcode = Opcode::copy, .out = out, .left = from}); }
  std::size_t jump(Opcode opcode, Slot tested = 0) { return add({.opcode = opcode, .left = tested}); }
  /// Makes the jump at `position` go to the next step that is added.
  void land(std::size_t position) { steps_[position].immediate = static_cast<int>(steps_.size() - position - 1); }
  void operate(const Operation& operation, Slot out);
  Slot call_frame(const bound::Expr& call);
  void call_on(const bound::Expr& call, Slot arguments, Slot out);

  void emit(const bound::Call& call, const bound::Expr& expr, Slot out);
  void emit_json_query(const bound::Expr& call, Slot out);
  void emit(const bound::Cast& cast, const bound::Expr& expr, Slot out);
  void emit(const bound::Logic& logic, const bound::Expr& expr, Slot out);
  void emit(const bound::Test& test, const bound::Expr& expr, Slot out);
  void emit(const bound::Distinct& distinct, const bound::Expr& expr, Slot out);
  void emit(const bound::NullIf& null_if, const bound::Expr& expr, Slot out);
  void emit(const bound::Case& branches, const bound::Expr& expr, Slot out);
  void emit(const bound::Choice& choice, const bound::Expr& expr, Slot out);
  void emit(const bound::RowCompare& compare, const bound::Expr& expr, Slot out);
  void emit(const bound::ArrayCompare& compare, const bound::Expr& expr, Slot out);
  void emit(const bound::Subplan& subplan, const bound::Expr& expr, Slot out);
  /// The nodes that build and take apart arrays, records and jsonb.
  template <class Node>
  void emit(const Node& node, const bound::Expr& expr, Slot out);

  ExpressionCompiler& compiler_;
  Scratch scratch_;
  std::span<const Keeping> keepings_;
  std::vector<Step> steps_;
  /// The slot of `bound::Subject`.
  Slot subject_ = 0;
};

}  // namespace pgwisp::eval
