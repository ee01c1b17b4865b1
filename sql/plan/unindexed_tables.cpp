#include "sql/plan/unindexed_tables.h"

#include <algorithm>
#include <set>

#include "catalog/objects/relation.h"
#include "runtime/interrupts.h"

namespace pgwisp::plan {
namespace {

const catalog::Relation* wholly_scanned(const Work& work) {
  if (const auto* scan = std::get_if<node::TableScan>(&work)) return scan->table.relation;
  const auto* scan = std::get_if<node::IndexScan>(&work);
  if (scan == nullptr || scan->conjuncts.empty()) return nullptr;
  const IndexSearch& search = scan->search;
  const bool narrows = !search.equalities.empty() || search.lower.value || search.upper.value ||
                       search.index->index.predicate != nullptr;
  return narrows ? nullptr : scan->table.relation;
}

void add_scanned_under(const Node* node, std::set<const Node*>& seen, std::vector<const catalog::Relation*>& tables) {
  check_stack_depth();
  if (node == nullptr || !seen.insert(node).second) return;
  const catalog::Relation* table = wholly_scanned(node->work);
  if (table != nullptr && std::ranges::count(tables, table) == 0) tables.push_back(table);
  if (const auto* shared = std::get_if<node::SharedScan>(&node->work))
    add_scanned_under(shared->query->root.get(), seen, tables);
  for (const NodePtr& input : node->inputs) add_scanned_under(input.get(), seen, tables);
}

}  // namespace

void add_scanned_tables(const QueryPlan& plan, std::vector<const catalog::Relation*>& tables) {
  std::set<const Node*> seen;
  add_scanned_under(plan.root.get(), seen, tables);
  for (const std::shared_ptr<Subplan>& subplan : plan.subplans) {
    if (subplan != nullptr) add_scanned_under(subplan->root.get(), seen, tables);
  }
  for (const SharedQueryPtr& writing : plan.writing_tables) add_scanned_under(writing->root.get(), seen, tables);
}

}  // namespace pgwisp::plan
