#include "sql/eval/array_compare.h"

#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_table.h"
#include "sql/eval/operation.h"
#include "types/containers/array.h"

namespace pgwisp::eval {
namespace {

constexpr std::size_t shortest_hashed = 9;

struct ElementSet : KeyTable {
  ElementSet(const KeyOrder& order, const Array& array) : KeyTable({&order, 1}, 0) {
    for (const Datum element : array) {
      check_interrupts();
      if (!element.is_null()) insert(&element);
    }
  }
};

/// The first element that gives `deciding` decides: true for ANY, and false for ALL.
Datum compare_each(Datum (*compare)(CallFrame&), CallFrame& frame, const Array& array, bool deciding) {
  Datum result = Datum::of_bool(!deciding);
  for (const Datum element : array) {
    check_interrupts();
    frame[1] = element;
    const Datum outcome = compare(frame);
    if (outcome.is_null()) {
      result = outcome;
    } else if (outcome.is_true() == deciding) {
      return outcome;
    }
  }
  return result;
}

}  // namespace

const Operation& make_array_compare(const bound::Expr& expr, Slot pair, Slot array, bool is_fixed,
                                    ExpressionCompiler& compiler) {
  StatementContext& context = compiler.context();
  const bound::ArrayCompare& node = *expr.as<bound::ArrayCompare>();
  const Callable function = describe_function(node.function, context);
  const Oid value_type = expr.args[0]->type.oid;
  const bool may_hash = is_fixed && function.comparison == (node.all ? Comparison::not_equal : Comparison::equal) &&
                        have_one_order(value_type, context.base_type(expr.args[1]->type.oid).element, context);
  const KeyOrder order({value_type, -1, node.input_collation}, {}, context);
  return make_operation(compiler, [=, compare = function.call, all = node.all, state = compiler.new_state()](Run& run) {
    if (run[array].is_null()) return Datum::null();
    const Array elements(run[array]);
    if (!may_hash || elements.size() < shortest_hashed) return compare_each(compare, run.frame(pair), elements, !all);
    if (run[pair].is_null()) return Datum::null();
    if (run.state<ElementSet>(state, order, elements).find(&run[pair]) != nullptr) return Datum::of_bool(!all);
    return elements.has_nulls() ? Datum::null() : Datum::of_bool(all);
  });
}

}  // namespace pgwisp::eval
