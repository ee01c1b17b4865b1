#include "sql/exec/counted_columns.h"

#include "catalog/objects/relation.h"
#include "runtime/interrupts.h"
#include "sql/eval/function_info.h"

namespace pgwisp::exec {
namespace {

/// The table with the register, if nothing but joins stand between its scan and the top.
const TableRegisters* joined_table_with(Slot slot, const plan::Node& top) {
  namespace node = plan::node;
  check_stack_depth();
  const TableRegisters* table = nullptr;
  if (const auto* scan = std::get_if<node::TableScan>(&top.work)) table = &scan->table;
  if (const auto* search = std::get_if<node::IndexScan>(&top.work)) table = &search->table;
  if (table != nullptr) return table->holds(slot) ? table : nullptr;
  if (!std::holds_alternative<node::NestedLoop>(top.work) && !std::holds_alternative<node::HashJoin>(top.work) &&
      !std::holds_alternative<node::Lookup>(top.work))
    return nullptr;
  for (const plan::NodePtr& input : top.inputs) {
    if ((table = joined_table_with(slot, *input)) != nullptr) break;
  }
  return table;
}

}  // namespace

Grouping counting_row_ids(Grouping grouping, const plan::Node& input, StatementContext& context) {
  for (GroupCall& call : grouping.aggregates) {
    const bool is_plain = call.arguments.size() == 1 && !call.distinct && call.order.empty();
    const auto* counted = is_plain ? call.arguments[0]->as<bound::Register>() : nullptr;
    if (counted == nullptr || eval::describe_function(call.function, context).intrinsic != Intrinsic::count) continue;
    const TableRegisters* table = joined_table_with(counted->index, input);
    if (table != nullptr && table->stores.is_lone() && counted->index < table->row_id() &&
        table->relation->columns[counted->index - table->first].not_null)
      call.arguments[0] = bound::make_expr(bound::Register{table->row_id()}, {oid::int8});
  }
  return grouping;
}

}  // namespace pgwisp::exec
