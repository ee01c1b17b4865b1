#include "sql/plan/description.h"

#include <array>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"

namespace pgwisp::plan {
namespace {

constexpr std::array write_names{"", "Insert", "Update", "Delete", "Merge"};

std::string join_name(std::string method, JoinType type) {
  constexpr std::array names{"", " Left", " Right", " Full", " Semi", " Anti"};
  return method.append(names[static_cast<int>(type)]).append(" Join");
}

struct Describer {
  Description operator()(const node::Values& work) const {
    return {work.columns.size() == 0 ? "Result" : "Values Scan"};
  }
  Description operator()(const node::TableScan& work) const { return {"Seq Scan", work.table.relation->name}; }
  Description operator()(const node::IndexScan& work) const {
    return {work.search.backward ? "Index Scan Backward" : "Index Scan", work.table.relation->name,
            work.search.index->name};
  }
  Description operator()(const node::IndexUnion& work) const { return {"Index Union Scan", work.table.relation->name}; }
  Description operator()(const node::PositionScan& work) const { return {"Tid Scan", work.table.relation->name}; }
  Description operator()(const node::ComputedScan& work) const {
    return {work.is_lookup ? "Catalog Lookup" : "Catalog Scan", work.table.relation->name};
  }
  Description operator()(const node::FunctionScan& work) const {
    return {"Function Scan", function_name(*work.items[0].expr)};
  }
  Description operator()(const node::TransitionScan&) const { return {"Named Tuplestore Scan"}; }
  Description operator()(const node::SharedScan& work) const {
    return {work.query->name.empty() ? "Materialize" : "CTE Scan", work.query->name};
  }
  Description operator()(const node::Filter&) const { return {"Filter"}; }
  Description operator()(const node::Gate&) const { return {"One-Time Filter"}; }
  Description operator()(const node::Project&) const { return {"Project"}; }
  Description operator()(const node::Append&) const { return {"Append"}; }
  Description operator()(const node::Limit&) const { return {"Limit"}; }
  Description operator()(const node::Distinct&) const { return {"Unique"}; }
  Description operator()(const node::NestedLoop& work) const { return {join_name("Nested Loop", work.type)}; }
  Description operator()(const node::HashJoin& work) const {
    return {join_name(work.keys.inner.empty() ? "Materialized Loop" : "Hash", work.type)};
  }
  Description operator()(const node::Aggregate& work) const {
    return {work.grouping.keys.empty() ? "Aggregate" : "HashAggregate"};
  }
  Description operator()(const node::Sort& work) const { return {work.wanted_rows >= 0 ? "Top-N Sort" : "Sort"}; }
  Description operator()(const node::Window&) const { return {"WindowAgg"}; }
  Description operator()(const node::SetDifference& work) const {
    return {std::string(work.is_intersect ? "Intersect" : "Except") + (work.all ? " All" : "")};
  }
  Description operator()(const node::RecursiveUnion&) const { return {"Recursive Union"}; }
  Description operator()(const node::WorkTableScan&) const { return {"WorkTable Scan"}; }
  Description operator()(const node::Modify& work) const {
    return {write_names[static_cast<int>(work.modification.command)], work.modification.target.relation->name};
  }
  Description operator()(const node::LockRows&) const { return {"LockRows"}; }

  std::string function_name(const bound::Expr& expr) const {
    const auto* call = expr.as<bound::Call>();
    return call != nullptr ? context.catalog().routine(call->function).name : "";
  }

  StatementContext& context;
};

}  // namespace

Description describe(const Node& node, StatementContext& context) { return std::visit(Describer{context}, node.work); }

}  // namespace pgwisp::plan
