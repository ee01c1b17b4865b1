#include "sql/eval/compiler.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "sql/eval/emitter.h"
#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {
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

Compiler::Compiler(Code& code, StatementContext& context, int register_count,
                   std::span<const std::shared_ptr<Subplan>> subplans, Steadiness steadiness)
    : code_(code),
      context_(context),
      subplans_(subplans),
      steadiness_(steadiness),
      first_use_(register_count, -1),
      defined_at_(register_count, -1) {
  code.slot_count = register_count;
}

Slot Compiler::new_slots(std::size_t count) {
  return std::exchange(code_.slot_count, code_.slot_count + static_cast<int>(count));
}

void Compiler::compile_prologue(std::span<const bound::ExprPtr> calls) {
  Emitter emitter(*this, lasting_scratch);
  for (const bound::ExprPtr& call : calls) early_slots_.emplace(call.get(), emitter.value(*call));
  code_.prologue = emitter.finish(0);
}

Program Compiler::compile(const bound::Expr& expr, Scratch scratch) {
  Emitter emitter(*this, scratch);
  return emitter.finish(emitter.value(expr));
}

Program Compiler::compile_list(std::span<const bound::ExprPtr> exprs, Scratch scratch) {
  if (exprs.size() == 1) return compile(*exprs[0], scratch);
  if (are_consecutive_registers(exprs)) {
    for (const bound::ExprPtr& expr : exprs) use(expr->as<bound::Register>()->index);
    return {.result = exprs[0]->as<bound::Register>()->index};
  }
  Emitter emitter(*this, scratch);
  return emitter.finish(emitter.list(exprs));
}

Program Compiler::compile_condition(std::span<const bound::ExprPtr> conjuncts, Scratch scratch) {
  Emitter emitter(*this, scratch);
  for (const bound::ExprPtr& conjunct : conjuncts) emitter.require(*conjunct);
  return emitter.finish(0);
}

Program Compiler::compile_computed(std::span<const Computed> values, Scratch scratch) {
  Emitter emitter(*this, scratch);
  for (const Computed& value : values) emitter.assign(*value.expr, value.slot);
  return emitter.finish(0);
}

PlannedCall Compiler::compile_call(Oid function, std::span<const bound::ExprPtr> arguments, Oid result_type,
                                   Oid collation, Scratch scratch) {
  Emitter emitter(*this, scratch);
  PlannedCallSite& site = emitter.call_site(function, arguments, result_type, collation);
  return {describe_function(function, context_), emitter.finish(emitter.frame(site, arguments)), &site};
}

void Compiler::use(Slot slot) {
  if (first_use_[slot] < 0) first_use_[slot] = mark().uses;
  uses_.push_back(slot);
}

void Compiler::define(Slot slot) {
  defined_at_[slot] = definition_count_++;
  visible_.push_back(slot);
  note_set(slot);
}

void Compiler::note_set(Slot slot) {
  if (checks_invariants && being_prepared_ != nullptr) being_prepared_->checked_registers.push_back(slot);
}

void Compiler::prepare(Operator& input) {
  check_stack_depth();
  check_interrupts();
  Operator* const reader = std::exchange(being_prepared_, &input);
  input.prepare(*this);
  being_prepared_ = reader;
}

InputRegisters Compiler::prepare(Operator& input, Mark carry_mark, Mark outer_mark) {
  const std::size_t earlier_visible = visible_.size();
  prepare(input);

  InputRegisters registers;
  for (const Slot slot : std::span(visible_).subspan(earlier_visible)) {
    if (is_used(slot) && first_use_[slot] < carry_mark.uses) registers.carried.push_back(slot);
  }
  for (const Slot slot : std::span(uses_).subspan(outer_mark.uses)) {
    if (defined_at_[slot] < outer_mark.definitions) registers.outer.push_back(slot);
  }
  sort_and_merge(registers.carried);
  sort_and_merge(registers.outer);
  for (const Slot slot : registers.carried) note_set(slot);
  return registers;
}

SlotList Compiler::prepare_hidden(Operator& input, Mark outer_mark) {
  const std::size_t earlier_visible = visible_.size();
  InputRegisters registers = prepare(input, Mark{}, outer_mark);
  visible_.resize(earlier_visible);
  return std::move(registers.outer);
}

}  // namespace pgwisp::exec
