#include "sql/eval/run.h"

#include <algorithm>
#include <memory>

#include "sql/context/statement_context.h"
#include "types/numbers/number_errors.h"

namespace pgwisp::eval {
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

/// Whether the result is exact in 64 bits. The processor traps on the most negative number divided by -1.
template <Opcode Operator>
bool calculate(std::int64_t left, std::int64_t right, std::int64_t& result) {
  if (Operator == Opcode::add) return !__builtin_add_overflow(left, right, &result);
  if (Operator == Opcode::subtract) return !__builtin_sub_overflow(left, right, &result);
  if (Operator == Opcode::multiply) return !__builtin_mul_overflow(left, right, &result);
  if (right == 0) raise_division_by_zero();
  if (right == -1) return !__builtin_sub_overflow(0, Operator == Opcode::divide ? left : 0, &result);
  const auto divided = [](auto dividend, auto divisor) {
    return Operator == Opcode::divide ? dividend / divisor : dividend % divisor;
  };
  const bool is_small = (left | right) >> 32 == 0;  // which many processors divide much faster
  result =
      is_small ? divided(static_cast<std::uint32_t>(left), static_cast<std::uint32_t>(right)) : divided(left, right);
  return true;
}

template <Opcode Operator>
Datum arithmetic(const Datum& left, const Datum& right, int size) {
  if (left.is_null() || right.is_null()) return Datum::null();
  std::int64_t result = 0;
  const int spare_bits = 64 - 8 * size;
  if (!calculate<Operator>(left.integer(), right.integer(), result) || result << spare_bits >> spare_bits != result)
    raise_out_of_range(size == 2 ? "smallint" : size == 4 ? "integer" : "bigint");
  return Datum::of_integer(result);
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

void assert_operands_set(const Step& step, Datum* slots) {
  switch (step.opcode) {
    case Opcode::operation:
    case Opcode::jump: return;
    case Opcode::copy: std::for_each_n(slots + step.left, step.further_slots() + 1, assert_set); return;
    case Opcode::call:
      std::for_each_n(slots + step.left, CallFrame::before(slots + step.left).site().argument_types.size(), assert_set);
      return;
    default: assert_set(slots[step.left]);
  }
  if ((step.opcode >= Opcode::compare_integers && step.opcode <= Opcode::modulo) ||
      step.opcode == Opcode::require_order)
    assert_set(slots[step.right]);
}

}  // namespace

Run::Run(const Code& code, std::span<const Datum> parameters, StatementContext& context, Arena& arena)
    : context_(context),
      arena_(arena),
      parameters_(parameters),
      slots_(arena.make_array<Datum>(code.slot_count + 1).data()),
      scratch_(arena.make<ArenaArray>(arena, code.scratch_count - 1)->arenas.data()),
      states_(arena.make_array<void*>(code.state_count).data()) {
  if constexpr (checks_invariants) std::fill_n(slots_, code.slot_count, no_value);
  std::fill_n(states_, code.state_count, nullptr);
  for (const Code::Constant& constant : code.constants) slots_[constant.slot] = constant.value;
  for (const Code::Parameter& parameter : code.parameters) slots_[parameter.slot] = parameters[parameter.index];
  for (const Code::Frame& frame : code.frames) {
    CallFrame::make_before(slots_ + frame.arguments, *frame.site, context, arena, scratch(frame.scratch));
  }
  execute(code.prologue);
}

bool Run::interpret(std::span<const Step> steps) {
  Datum* const slots = slots_;
  for (const Step *step = steps.data(), *end = step + steps.size(); step != end; ++step) {
    if constexpr (checks_invariants) assert_operands_set(*step, slots);
    Datum& out = slots[step->out];
    const Datum& left = slots[step->left];
    bool jumps = false;
    switch (step->opcode) {
      case Opcode::copy:
        out = left;
        for (int more = 1; more <= step->further_slots(); ++more) (&out)[more] = (&left)[more];
        continue;
      case Opcode::call: out = step->function(CallFrame::before(slots + step->left)); continue;
      case Opcode::operation: out = step->operation->evaluate(*this); continue;
      case Opcode::compare_integers: out = compare_integers(left, slots[step->right], step->accepted()); continue;
      case Opcode::add: out = arithmetic<Opcode::add>(left, slots[step->right], step->result_size()); continue;
      case Opcode::subtract:
        out = arithmetic<Opcode::subtract>(left, slots[step->right], step->result_size());
        continue;
      case Opcode::multiply:
        out = arithmetic<Opcode::multiply>(left, slots[step->right], step->result_size());
        continue;
      case Opcode::divide: out = arithmetic<Opcode::divide>(left, slots[step->right], step->result_size()); continue;
      case Opcode::modulo: out = arithmetic<Opcode::modulo>(left, slots[step->right], step->result_size()); continue;
      case Opcode::negate: out = left.is_null() ? Datum::null() : Datum::of_bool(!left.is_true()); continue;
      case Opcode::test: out = Datum::of_bool((truth_of(left) & step->accepted()) != 0); continue;
      case Opcode::test_null: out = Datum::of_bool(left.is_null()); continue;
      case Opcode::test_not_null: out = Datum::of_bool(!left.is_null()); continue;
      case Opcode::require:
        if (!left.is_true()) return false;
        continue;
      case Opcode::require_order:
        if (!compare_integers(left, slots[step->right], step->accepted()).is_true()) return false;
        continue;
      case Opcode::conjoin: jumps = fold_logic(out, left, false); break;
      case Opcode::disjoin: jumps = fold_logic(out, left, true); break;
      case Opcode::jump: jumps = true; break;
      case Opcode::jump_if_null: jumps = left.is_null(); break;
      case Opcode::jump_unless_null: jumps = !left.is_null(); break;
      case Opcode::jump_unless_true: jumps = !left.is_true(); break;
    }
    if (jumps) step += step->skipped_steps();
  }
  return true;
}

}  // namespace pgwisp::eval
