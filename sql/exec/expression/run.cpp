#include "sql/exec/expression/run.h"

#include <algorithm>
#include <memory>

#include "sql/statement_context.h"

namespace pgwisp::exec {
namespace {

/// Arenas side by side, destroyed with their owner.
struct ArenaArray {
  ArenaArray(Arena& owner, std::size_t count)
      : arenas(reinterpret_cast<Arena*>(owner.allocate(count * sizeof(Arena))), count) {
    std::uninitialized_default_construct(arenas.begin(), arenas.end());
  }
  ~ArenaArray() { std::destroy(arenas.begin(), arenas.end()); }

  std::span<Arena> arenas;
};

Datum compare_integers(Datum left, Datum right, int accepted) {
  if (left.is_null() || right.is_null()) return Datum::null();
  const int order =
      static_cast<int>(left.integer() >= right.integer()) + static_cast<int>(left.integer() > right.integer());
  return Datum::of_integer(accepted >> order & 1);
}

TruthMask truth_of(Datum value) {
  if (value.is_null()) return null_value;
  return value.is_true() ? true_value : false_value;
}

/// Whether `value` decides an AND (when `deciding` is false) or an OR.
bool fold_logic(Datum& result, Datum value, bool deciding) {
  const bool decides = !value.is_null() && value.is_true() == deciding;
  if (decides || value.is_null()) result = value;
  return decides;
}

}  // namespace

Run::Run(const Code& code, std::span<const Datum> parameters, StatementContext& context, Arena& arena)
    : context_(context),
      arena_(arena),
      slots_(arena.make_array<Datum>(code.slot_count + 1).data()),
      scratch_(arena.make<ArenaArray>(arena, code.scratch_count - 1)->arenas.data()),
      states_(arena.make_array<void*>(code.state_count).data()) {
  std::fill_n(states_, code.state_count, nullptr);
  for (const Code::Constant& constant : code.constants) slots_[constant.slot] = constant.value;
  for (const Code::Parameter& parameter : code.parameters) slots_[parameter.slot] = parameters[parameter.index];
  for (const Code::Frame& frame : code.frames) {
    CallFrame::make_before(slots_ + frame.arguments, *frame.site, context, arena, scratch(frame.scratch));
  }
}

bool Run::interpret(std::span<const Step> steps) {
  Datum* const slots = slots_;
  for (const Step *step = steps.data(), *end = step + steps.size(); step != end; ++step) {
    Datum& out = slots[step->out];
    const Datum& left = slots[step->left];
    bool jumps = false;
    switch (step->opcode) {
      case Opcode::copy:
        out = left;
        for (int more = 1; more <= step->target; ++more) (&out)[more] = (&left)[more];
        continue;
      case Opcode::call: out = step->function(CallFrame::before(slots + step->left)); continue;
      case Opcode::operation: out = step->operation->evaluate(*this); continue;
      case Opcode::compare_integers: out = compare_integers(left, slots[step->right], step->target); continue;
      case Opcode::negate: out = left.is_null() ? Datum::null() : Datum::of_bool(!left.is_true()); continue;
      case Opcode::test: out = Datum::of_bool((truth_of(left) & step->target) != 0); continue;
      case Opcode::test_null: out = Datum::of_bool(left.is_null()); continue;
      case Opcode::test_not_null: out = Datum::of_bool(!left.is_null()); continue;
      case Opcode::require:
        if (!left.is_true()) return false;
        continue;
      case Opcode::conjoin: jumps = fold_logic(out, left, false); break;
      case Opcode::disjoin: jumps = fold_logic(out, left, true); break;
      case Opcode::jump: jumps = true; break;
      case Opcode::jump_if_null: jumps = left.is_null(); break;
      case Opcode::jump_unless_null: jumps = !left.is_null(); break;
      case Opcode::jump_unless_true: jumps = !left.is_true(); break;
    }
    if (jumps) step += step->target;
  }
  return true;
}

}  // namespace pgwisp::exec
