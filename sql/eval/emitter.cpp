#include "sql/eval/emitter.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/eval/array_compare.h"
#include "sql/eval/container_operations.h"
#include "sql/eval/key_order.h"
#include "sql/eval/value_operations.h"
#include "types/define_comparisons.h"

namespace pgwisp::eval {
namespace {

using bound::Expr;
using bound::unlabelled;

bool is_leaf(const Expr& expr) {
  return expr.is<bound::Register>() || expr.is<bound::Constant>() || expr.is<bound::Parameter>() ||
         expr.is<bound::Subject>();
}

int accepted_orders(Comparison comparison) {
  int mask = 0;
  for (int order = -1; order <= 1; ++order) mask |= static_cast<int>(satisfies(comparison, order)) << (order + 1);
  return mask;
}

int integer_size(Oid type) { return type == oid::int2 ? 2 : type == oid::int4 ? 4 : type == oid::int8 ? 8 : 0; }

/// The step that does the work of an operator between integers, if there is one.
std::optional<Opcode> arithmetic_step(const Callable& function) {
  switch (function.intrinsic) {
    case Intrinsic::add: return Opcode::add;
    case Intrinsic::subtract: return Opcode::subtract;
    case Intrinsic::multiply: return Opcode::multiply;
    case Intrinsic::divide: return Opcode::divide;
    case Intrinsic::modulo: return Opcode::modulo;
    default: return std::nullopt;
  }
}

}  // namespace

void Emitter::require(const Expr& condition) {
  const std::size_t earlier = steps_.size();
  const Slot truth = value(condition);
  if (condition.is<bound::Call>() && steps_.size() > earlier && steps_.back().opcode == Opcode::compare_integers) {
    steps_.back().opcode = Opcode::require_order;
  } else {
    add({.opcode = Opcode::require, .left = truth});
  }
}

std::size_t Emitter::add(const Step& step) {
  steps_.push_back(step);
  return steps_.size() - 1;
}

Program Emitter::finish(Slot result) {
  const std::span<Step> steps = compiler_.arena().make_array<Step>(steps_.size());
  std::ranges::copy(steps_, steps.begin());
  return {steps, result};
}

Slot Emitter::constant(Datum value) {
  const Slot slot = compiler_.new_slots();
  compiler_.code_.constants.push_back({slot, value.copy(compiler_.arena())});
  return slot;
}

Slot Emitter::parameter(int index) {
  const auto [entry, is_new] = compiler_.parameter_slots_.try_emplace(index, 0);
  if (is_new) {
    entry->second = compiler_.new_slots();
    compiler_.code_.parameters.push_back({entry->second, index});
  }
  return entry->second;
}

Slot Emitter::value(const Expr& labelled) {
  const Expr& expr = unlabelled(labelled);
  if (const auto* held = expr.as<bound::Register>()) {
    compiler_.use(held->index);
    return held->index;
  }
  if (const auto* literal = expr.as<bound::Constant>()) return constant(literal->value.get());
  if (const auto* given = expr.as<bound::Parameter>()) return parameter(given->index);
  if (expr.is<bound::Subject>()) return subject_;
  if (const auto early = compiler_.early_slots_.find(&expr); early != compiler_.early_slots_.end())
    return early->second;
  if (is_fixed_for_run(expr)) return once_per_run(expr);
  if (const Keeping* keeping = keeping_for(expr)) return kept(expr, keeping->values);
  const Slot out = compiler_.new_slots();
  compute(expr, out);
  return out;
}

void Emitter::assign(const Expr& labelled, Slot out) {
  const Expr& expr = unlabelled(labelled);
  if (is_leaf(expr) || compiler_.early_slots_.contains(&expr) || is_fixed_for_run(expr) ||
      keeping_for(expr) != nullptr) {
    copy(value(expr), out);
  } else {
    compute(expr, out);
  }
}

void Emitter::fill(const Expr& labelled, Slot out) {
  const Expr& expr = unlabelled(labelled);
  if (const auto* literal = expr.as<bound::Constant>()) {
    compiler_.code_.constants.push_back({out, literal->value.get().copy(compiler_.arena())});
  } else if (const auto* given = expr.as<bound::Parameter>()) {
    compiler_.code_.parameters.push_back({out, given->index});
  } else {
    assign(expr, out);
  }
}

Slot Emitter::list(std::span<const bound::ExprPtr> exprs) {
  const Slot first = compiler_.new_slots(exprs.size());
  Slot previous = -1;
  for (Slot slot = first; const bound::ExprPtr& expr : exprs) {
    // One step copies a run of neighbouring registers.
    const auto* held = unlabelled(*expr).as<bound::Register>();
    if (held != nullptr && previous >= 0 && held->index == previous + 1) {
      compiler_.use(held->index);
      ++steps_.back().immediate;
    } else {
      fill(*expr, slot);
    }
    previous = held == nullptr ? -1 : held->index;
    ++slot;
  }
  return first;
}

PlannedCallSite& Emitter::call_site(Oid function, std::span<const bound::ExprPtr> arguments, Oid result_type,
                                    Oid collation) {
  StatementContext& context = compiler_.context();
  const std::span<const Type*> types = compiler_.arena().make_array<const Type*>(arguments.size());
  for (std::size_t index = 0; index < arguments.size(); ++index)
    types[index] = &context.base_type(arguments[index]->type.oid);
  PlannedCallSite& site = *compiler_.arena().make<PlannedCallSite>();
  site.function = function;
  site.input_collation = collation;
  site.result_type = &context.base_type(result_type);
  // A built-in that makes a record of a given type must be able to check a domain over it.
  if (site.result_type->kind == TypeKind::composite && function < oid::first_user_object)
    site.result_type = &context.type(result_type);
  site.argument_types = types;
  site.collation = collation == oid::none ? nullptr : context.collation(collation);
  return site;
}

Slot Emitter::frame(const CallSite& site, std::span<const bound::ExprPtr> arguments) {
  compiler_.new_slots(CallFrame::header_slots);
  const Slot first = list(arguments);
  compiler_.code_.frames.push_back({first, scratch_, &site});
  return first;
}

bool Emitter::is_fixed(const Expr& expr, const Keeping* keeping, bool has_own_subject) const {
  if (scratch_ == lasting_scratch || expr.is<bound::Subplan>()) return false;
  if (const auto* held = expr.as<bound::Register>()) return keeping != nullptr && keeping->holds_still(held->index);
  if (expr.is<bound::Subject>()) return has_own_subject;
  check_stack_depth();
  const bool sets_subject = expr.is<bound::Cast>() || (expr.is<bound::Case>() && expr.as<bound::Case>()->has_subject);
  // Backwards, since a long chain of operators is deep on its left.
  for (std::size_t index = expr.args.size(); index-- > 0;) {
    const bool reads_subject = sets_subject && index % 2 == 1 && (index == 1 || index + 1 < expr.args.size());
    if (!is_fixed(*expr.args[index], keeping, has_own_subject || reads_subject)) return false;
  }
  if (compiler_.steadiness_ == Steadiness::all_functions) return true;
  if (const auto* call = expr.as<bound::Call>()) {
    if (compiler_.steadiness_ == Steadiness::immutable_builtins && is_user_function(call->function)) return false;
    return describe_function(call->function, compiler_.context()).volatility == Volatility::immutable;
  }
  return !expr.is<bound::Cast>() && !expr.is<bound::ArrayCompare>();
}

const Keeping* Emitter::keeping_for(const Expr& expr) const {
  const auto found =
      std::ranges::find_if(keepings_, [&](const Keeping& keeping) { return is_fixed(expr, &keeping, false); });
  return found == keepings_.end() ? nullptr : &*found;
}

Slot Emitter::kept(const Expr& expr, KeptValues& values) {
  if (values.slots.empty()) values.scratch = compiler_.new_scratch();
  const Slot is_pending = compiler_.new_slots();
  const std::span<const Keeping> keepings = std::exchange(keepings_, {});
  const Slot out = once(expr, is_pending, values.scratch);
  keepings_ = keepings;
  values.slots.insert(values.slots.end(), {is_pending, out});
  return out;
}

Slot Emitter::once(const Expr& expr, Slot is_pending, Scratch scratch) {
  const Slot out = compiler_.new_slots();
  const std::size_t done = jump(Opcode::jump_unless_true, is_pending);
  const Scratch row_scratch = std::exchange(scratch_, scratch);
  compute(expr, out);
  scratch_ = row_scratch;
  add({.opcode = Opcode::negate, .out = is_pending, .left = is_pending});
  land(done);
  return out;
}

void Emitter::operate(const Operation& operation, Slot out) {
  Step step{.opcode = Opcode::operation, .out = out};
  step.operation = &operation;
  add(step);
}

Slot Emitter::call_frame(const Expr& call) {
  const bound::Call& node = *call.as<bound::Call>();
  PlannedCallSite& site = call_site(node.function, call.args, call.type.oid, node.input_collation);
  site.variadic_array = node.variadic_array;
  return frame(site, call.args);
}

void Emitter::call_on(const Expr& call, Slot arguments, Slot out) {
  Step step{.opcode = Opcode::call, .out = out, .left = arguments};
  step.function = describe_function(call.as<bound::Call>()->function, compiler_.context()).call;
  if (step.function == nullptr) {
    throw SqlError(SqlState::feature_not_supported, "set-valued function called in context that cannot accept a set")
        .at(call.location);
  }
  add(step);
}

void Emitter::emit(const bound::Call& call, const Expr& expr, Slot out) {
  StatementContext& context = compiler_.context();
  const Callable function = describe_function(call.function, context);
  const Comparison comparison = function.comparison;
  const auto is_integer = [&](const bound::ExprPtr& side) {
    return context.type(side->type.oid).ops->compare == compare_integers;
  };
  if (comparison != Comparison::none && std::ranges::all_of(expr.args, is_integer) &&
      have_one_order(expr.args[0]->type.oid, expr.args[1]->type.oid, context)) {
    const Slot left = value(*expr.args[0]);
    add({Opcode::compare_integers, out, left, value(*expr.args[1]), accepted_orders(comparison)});
  } else if (const std::optional<Opcode> opcode = arithmetic_step(function)) {
    const Slot left = value(*expr.args[0]);
    add({*opcode, out, left, value(*expr.args[1]), integer_size(function.result)});
  } else if (function.intrinsic == Intrinsic::json_query) {
    emit_json_query(expr, out);
  } else {
    call_on(expr, call_frame(expr), out);
  }
}

void Emitter::emit(const bound::Cast& cast, const Expr& expr, Slot out) {
  const Slot operand = value(*expr.args[0]);
  if (cast.method == bound::Cast::array_elements) {
    Emitter element(compiler_, scratch_);
    element.subject_ = compiler_.new_slots();
    const Program conversion = element.finish(element.value(*expr.args[1]));
    operate(make_array_cast(expr, operand, element.subject_, conversion, scratch_, compiler_), out);
  } else {
    operate(make_value_cast(expr, operand, scratch_, compiler_), out);
  }
}

void Emitter::emit(const bound::Logic& logic, const Expr& expr, Slot out) {
  if (logic.kind == bound::Logic::negation) {
    add({.opcode = Opcode::negate, .out = out, .left = value(*expr.args[0])});
    return;
  }
  const bool is_conjunction = logic.kind == bound::Logic::conjunction;
  copy(constant(Datum::of_bool(is_conjunction)), out);
  std::vector<std::size_t> decided;
  decided.reserve(expr.args.size());
  for (const bound::ExprPtr& operand : expr.args) {
    decided.push_back(add({is_conjunction ? Opcode::conjoin : Opcode::disjoin, out, value(*operand)}));
  }
  for (const std::size_t position : decided) land(position);
}

void Emitter::emit(const bound::Test& test, const Expr& expr, Slot out) {
  const Slot operand = value(*expr.args[0]);
  const auto test_truth = [&](int mask) {
    add({.opcode = Opcode::test, .out = out, .left = operand, .immediate = test.negated ? ~mask : mask});
  };
  switch (test.kind) {
    case bound::Test::null_row: operate(make_row_null_test(expr, operand, compiler_), out); break;
    case bound::Test::is_true: test_truth(true_value); break;
    case bound::Test::is_false: test_truth(false_value); break;
    default: add({test.negated ? Opcode::test_not_null : Opcode::test_null, out, operand});
  }
}

void Emitter::emit(const bound::Distinct&, const Expr& expr, Slot out) {
  const Slot left = call_frame(*expr.args[0]);
  const Slot right = left + 1;
  add({Opcode::test_not_null, out, right});
  const std::size_t left_is_null = jump(Opcode::jump_if_null, left);
  add({Opcode::test_null, out, right});
  const std::size_t right_is_null = jump(Opcode::jump_if_null, right);
  call_on(*expr.args[0], left, out);
  add({Opcode::negate, out, out});
  land(left_is_null);
  land(right_is_null);
}

void Emitter::emit(const bound::NullIf&, const Expr& expr, Slot out) {
  const Slot left = call_frame(*expr.args[0]);
  const Slot is_equal = compiler_.new_slots();
  call_on(*expr.args[0], left, is_equal);
  copy(left, out);
  const std::size_t differ = jump(Opcode::jump_unless_true, is_equal);
  copy(constant(Datum::null()), out);
  land(differ);
}

void Emitter::emit(const bound::Case& branches, const Expr& expr, Slot out) {
  const Slot outer_subject = subject_;
  const Slot own_subject = branches.has_subject ? value(*expr.args[0]) : outer_subject;
  std::vector<std::size_t> finished;
  for (std::size_t index = branches.has_subject ? 1 : 0; index + 1 < expr.args.size(); index += 2) {
    subject_ = own_subject;
    const std::size_t failed = jump(Opcode::jump_unless_true, value(*expr.args[index]));
    subject_ = outer_subject;
    assign(*expr.args[index + 1], out);
    finished.push_back(jump(Opcode::jump));
    land(failed);
  }
  assign(*expr.args.back(), out);
  for (const std::size_t position : finished) land(position);
}

void Emitter::emit(const bound::Choice& choice, const Expr& expr, Slot out) {
  if (choice.kind != bound::Choice::coalesce) {
    operate(make_extreme(expr, list(expr.args), compiler_), out);
    return;
  }
  std::vector<std::size_t> found;
  for (const bound::ExprPtr& candidate : expr.args) {
    assign(*candidate, out);
    found.push_back(jump(Opcode::jump_unless_null, out));
  }
  for (const std::size_t position : found) land(position);
}

// The first pair that is not known to be equal decides, and the last one if all are equal.
void Emitter::emit(const bound::RowCompare&, const Expr& expr, Slot out) {
  std::vector<std::size_t> decided;
  for (std::size_t index = 0; index < expr.args.size(); index += 2) {
    const Expr& ordering = *expr.args[index + 1];
    const Slot pair = call_frame(ordering);
    call_on(ordering, pair, out);
    if (index + 2 == expr.args.size()) break;
    const Slot is_equal = compiler_.new_slots();
    const Expr& equality = *expr.args[index];
    Slot operands = pair;
    // A user's function is found by its frame, and so cannot share one.
    if (is_user_function(equality.as<bound::Call>()->function)) {
      const auto blank = [&](std::size_t side) {
        return bound::make_constant(Datum::null(), equality.args[side]->type);
      };
      operands = call_frame(*bound::with_args(equality, {blank(0), blank(1)}));
      copy(pair, operands);
      copy(pair + 1, operands + 1);
    }
    call_on(equality, operands, is_equal);
    decided.push_back(jump(Opcode::jump_unless_true, is_equal));
  }
  for (const std::size_t position : decided) land(position);
}

void Emitter::emit(const bound::ArrayCompare& compare, const Expr& expr, Slot out) {
  const Type& array_type = compiler_.context().base_type(expr.args[1]->type.oid);
  const bound::ExprList arguments{expr.args[0], bound::make_constant(Datum::null(), {array_type.element})};
  const Slot pair = frame(call_site(compare.function, arguments, oid::boolean, compare.input_collation), arguments);
  const bool has_fixed_array = unlabelled(*expr.args[1]).is<bound::Constant>() || is_fixed_for_run(*expr.args[1]);
  operate(make_array_compare(expr, pair, value(*expr.args[1]), has_fixed_array, compiler_), out);
}

void Emitter::emit(const bound::Subplan& subplan, const Expr& expr, Slot out) {
  for (const bound::ExprPtr& outer : expr.args) value(*outer);
  operate(compiler_.subplan_call(subplan.index), out);
}

template <class Node>
void Emitter::emit(const Node& node, const Expr& expr, Slot out) {
  if constexpr (requires { make_container_operation(node, expr, Operands{}, compiler_); }) {
    operate(make_container_operation(node, expr, Operands{list(expr.args), expr.args.size(), scratch_}, compiler_),
            out);
  } else {
    throw SqlError(SqlState::internal_error, "an expression of kind {} was left unplanned", expr.node.index());
  }
}

void Emitter::compute(const Expr& expr, Slot out) {
  check_stack_depth();
  check_interrupts();
  std::visit([&](const auto& node) { emit(node, expr, out); }, expr.node);
}

}  // namespace pgwisp::eval
