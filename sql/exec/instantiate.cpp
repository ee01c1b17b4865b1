#include "sql/exec/instantiate.h"

#include "sql/exec/counted_columns.h"
#include "sql/exec/operators/aggregate.h"
#include "sql/exec/operators/join.h"
#include "sql/exec/operators/modify.h"
#include "sql/exec/operators/row_by_row.h"
#include "sql/exec/operators/set_operation.h"
#include "sql/exec/operators/shared_rows.h"
#include "sql/exec/operators/sort.h"
#include "sql/exec/scans/function_scan.h"
#include "sql/exec/scans/scan.h"
#include "sql/exec/triggers/transition_scan.h"
#include "sql/exec/window/window.h"

namespace pgwisp::exec {
namespace {

namespace node = plan::node;

struct OperatorMaker {
  OperatorPtr operator()(node::Values& work) {
    return make_values(work.is_shared ? work.rows : std::move(work.rows), work.columns.first);
  }
  OperatorPtr operator()(const node::TableScan& work) { return make_table_scan(work.table, work.conjuncts); }
  OperatorPtr operator()(const node::IndexScan& work) {
    return make_index_scan(work.table, work.search, work.conjuncts);
  }
  OperatorPtr operator()(const node::SearchScan& work) { return make_search_scan(work); }
  OperatorPtr operator()(const node::IndexUnion& work) {
    return make_index_union(work.table, inputs[0], work.conjuncts);
  }
  OperatorPtr operator()(const node::PositionScan& work) {
    return make_position_scan(work.table, work.position, work.conjuncts);
  }
  OperatorPtr operator()(const node::ComputedScan& work) {
    return make_computed_scan(work.table, work.key_column, work.key);
  }
  OperatorPtr operator()(const node::FunctionScan& work) { return make_function_scan(work.items, work.ordinality); }
  OperatorPtr operator()(const node::TransitionScan& work) { return make_transition_scan(work.source, work.columns); }
  OperatorPtr operator()(const node::SharedScan& work) {
    return make_shared_rows_scan(compiler.shared_rows(*work.query), work.columns);
  }
  OperatorPtr operator()(const node::Filter& work) { return make_filter(inputs[0], work.conjuncts); }
  OperatorPtr operator()(const node::Gate& work) { return make_gate(inputs[0], work.conjuncts); }
  OperatorPtr operator()(const node::Project& work) { return make_project(inputs[0], work.values, work.keeps_unread); }
  OperatorPtr operator()(const node::Append&) { return make_append(std::move(inputs)); }
  OperatorPtr operator()(const node::MergeAppend& work) { return make_merge_append(std::move(inputs), work); }
  OperatorPtr operator()(const node::BucketOrder& work) { return make_bucket_order(inputs[0], work); }
  OperatorPtr operator()(const node::Disturb& work) { return make_disturb(inputs[0], work); }
  OperatorPtr operator()(const node::Limit& work) { return make_limit(inputs[0], work.clause); }
  OperatorPtr operator()(const node::Distinct& work) { return make_distinct(inputs[0], work.keys, work.is_sorted); }
  OperatorPtr operator()(const node::NestedLoop& work) { return make_nested_loop(work.type, inputs[0], inputs[1]); }
  OperatorPtr operator()(const node::HashJoin& work) { return make_hash_join(inputs[0], inputs[1], work); }
  OperatorPtr operator()(const node::Lookup& work) {
    return make_lookup(inputs[0], instantiate(*work.hashed, compiler), work.most_starts, work.most_rows);
  }
  OperatorPtr operator()(const node::Aggregate& work) {
    return make_aggregate(inputs[0], counting_row_ids(work.grouping, *inputs[0]->node, compiler.context()),
                          work.is_sorted);
  }
  OperatorPtr operator()(const node::Sort& work) { return make_sort(inputs[0], work); }
  OperatorPtr operator()(const node::Window& work) {
    return make_window(inputs[0], work.window, work.calls, work.is_presorted);
  }
  OperatorPtr operator()(const node::SetDifference& work) {
    return make_set_difference(inputs[0], inputs[1], work.columns, work.is_intersect, work.all);
  }
  OperatorPtr operator()(const node::RecursiveUnion& work) {
    return make_recursive_union(inputs[0], inputs[1], work.columns, work.all, compiler.work_table(work.round));
  }
  OperatorPtr operator()(const node::WorkTableScan& work) {
    return make_work_table_scan(compiler.work_table(work.round), work.columns);
  }
  OperatorPtr operator()(const node::Modify& work) { return make_modify(inputs[0], work.modification); }
  OperatorPtr operator()(const node::LockRows& work) {
    return make_lock_rows(inputs[0], work.tables, work.matches, work.recheck);
  }

  Compiler& compiler;
  std::vector<OperatorPtr> inputs;
};

}  // namespace

OperatorPtr instantiate(plan::Node& root, Compiler& compiler) {
  check_stack_depth();
  check_interrupts();
  OperatorMaker maker{compiler};
  maker.inputs.reserve(root.inputs.size());
  for (const plan::NodePtr& input : root.inputs) maker.inputs.push_back(instantiate(*input, compiler));
  OperatorPtr made = std::visit(maker, root.work);
  made->node = &root;
  return made;
}

}  // namespace pgwisp::exec
