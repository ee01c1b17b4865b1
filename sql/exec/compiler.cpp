#include "sql/exec/compiler.h"

#include "sql/exec/instantiate.h"
#include "sql/exec/operators/set_operation.h"
#include "sql/exec/operators/shared_rows.h"
#include "sql/exec/operators/subplan.h"

namespace pgwisp::exec {

Compiler::Compiler(Code& code, plan::QueryPlan& plan, StatementContext& context)
    : ExpressionCompiler(code, context, plan.register_count, plan.steadiness),
      plan_(plan),
      subplans_(plan.subplans.size()),
      defined_at_(plan.register_count, -1) {}

void Compiler::use(const Columns& columns) {
  for (std::size_t column = 0; column < columns.size(); ++column) use(columns.first + static_cast<Slot>(column));
}

void Compiler::define(const Columns& columns) {
  for (std::size_t column = 0; column < columns.size(); ++column) define(columns.first + static_cast<Slot>(column));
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

void Compiler::prepare_alternative(Operator& input) {
  const Mark before = mark();
  prepare(input);
  for (const Slot slot : std::span(uses_).subspan(before.uses)) {
    if (first_use_[slot] >= before.uses && defined_at_[slot] >= before.definitions) first_use_[slot] = -1;
  }
}

std::shared_ptr<SharedRows> Compiler::shared_rows(const plan::SharedQuery& query) {
  std::shared_ptr<SharedRows>& rows = shared_rows_[&query];
  if (rows == nullptr) rows = std::make_shared<SharedRows>(instantiate(*query.root, *this), query.columns);
  return rows;
}

std::shared_ptr<WorkTable> Compiler::work_table(Slot round) {
  std::shared_ptr<WorkTable>& table = work_tables_[round];
  if (table == nullptr) table = std::make_shared<WorkTable>(round);
  return table;
}

const Operation& Compiler::subplan_call(int index) {
  if (subplans_[index] == nullptr) {
    const plan::Subplan& planned = *plan_.subplans[index];
    subplans_[index] = arena().make<Subplan>(Subplan{planned, instantiate(*planned.root, *this)});
  }
  return make_subplan_call(*subplans_[index], *this);
}

void Compiler::drop_unused_subplans() {
  for (std::size_t index = 0; index < subplans_.size(); ++index) {
    if (subplans_[index] == nullptr) plan_.subplans[index] = nullptr;
  }
}

}  // namespace pgwisp::exec
