#include "sql/eval/compiler.h"

#include <algorithm>

#include "base/sql_error.h"
#include "sql/eval/emitter.h"

namespace pgwisp::eval {
namespace {

bool are_consecutive_registers(std::span<const bound::ExprPtr> exprs) {
  for (std::size_t index = 0; index < exprs.size(); ++index) {
    const auto* current = exprs[index]->as<bound::Register>();
    if (current == nullptr || current->index != exprs[0]->as<bound::Register>()->index + static_cast<int>(index))
      return false;
  }
  return !exprs.empty();
}

}  // namespace

void sort_and_merge(SlotList& slots) {
  std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
}

ExpressionCompiler::ExpressionCompiler(Code& code, StatementContext& context, int register_count, Steadiness steadiness)
    : first_use_(register_count, -1), code_(code), context_(context), steadiness_(steadiness) {
  code.slot_count = register_count;
}

Slot ExpressionCompiler::new_slots(std::size_t count) {
  return std::exchange(code_.slot_count, code_.slot_count + static_cast<int>(count));
}

void ExpressionCompiler::compile_prologue(std::span<const bound::ExprPtr> calls) {
  Emitter emitter(*this, lasting_scratch);
  for (const bound::ExprPtr& call : calls) early_slots_.emplace(call.get(), emitter.value(*call));
  code_.prologue = emitter.finish(0);
}

Program ExpressionCompiler::compile(const bound::Expr& expr, Scratch scratch) {
  Emitter emitter(*this, scratch);
  return emitter.finish(emitter.value(expr));
}

Program ExpressionCompiler::compile_list(std::span<const bound::ExprPtr> exprs, Scratch scratch) {
  if (exprs.size() == 1) return compile(*exprs[0], scratch);
  if (are_consecutive_registers(exprs)) {
    for (const bound::ExprPtr& expr : exprs) use(expr->as<bound::Register>()->index);
    return {.result = exprs[0]->as<bound::Register>()->index};
  }
  Emitter emitter(*this, scratch);
  return emitter.finish(emitter.list(exprs));
}

Program ExpressionCompiler::compile_condition(std::span<const bound::ExprPtr> conjuncts, Scratch scratch) {
  return compile_condition(conjuncts, scratch, {});
}

Program ExpressionCompiler::compile_condition(std::span<const bound::ExprPtr> conjuncts, Scratch scratch,
                                              std::span<const Keeping> keepings) {
  Emitter emitter(*this, scratch, keepings);
  for (const bound::ExprPtr& conjunct : conjuncts) emitter.require(*conjunct);
  return emitter.finish(0);
}

Program ExpressionCompiler::compile_computed(std::span<const Computed> values, Scratch scratch) {
  Emitter emitter(*this, scratch);
  for (const Computed& value : values) emitter.assign(*value.expr, value.slot);
  return emitter.finish(0);
}

PlannedCall ExpressionCompiler::compile_call(Oid function, std::span<const bound::ExprPtr> arguments, Oid result_type,
                                             Oid collation, Scratch scratch) {
  Emitter emitter(*this, scratch);
  PlannedCallSite& site = emitter.call_site(function, arguments, result_type, collation);
  return {describe_function(function, context_), emitter.finish(emitter.frame(site, arguments)), &site};
}

void ExpressionCompiler::use(Slot slot) {
  if (first_use_[slot] < 0) first_use_[slot] = static_cast<int>(uses_.size());
  uses_.push_back(slot);
}

const Operation& ExpressionCompiler::subplan_call(int) {
  throw SqlError(SqlState::internal_error, "a subquery was left outside a plan");
}

}  // namespace pgwisp::eval
