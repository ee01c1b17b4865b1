#include <algorithm>

#include "catalog/bound/walk.h"
#include "sql/plan/block_path.h"
#include "sql/plan/disturbance.h"
#include "sql/plan/estimates.h"
#include "sql/plan/key_methods.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

constexpr double rows_of_a_round = 10;
constexpr double rounds = 10;

/// Whether running the query more or less often than once could be noticed.
bool has_effects(const bound::Query& query, StatementContext& context) {
  const auto is_volatile_call = [&](const bound::Expr& expr) {
    const auto* call = expr.as<bound::Call>();
    return call != nullptr && eval::describe_function(call->function, context).volatility == Volatility::is_volatile;
  };
  bool found = false;
  bound::for_each_query(query, [&](const bound::Query& nested, int) {
    found = found || nested.command != bound::Command::select || !nested.row_locks.empty();
    bound::for_each_expr(nested,
                         [&](const ExprPtr& root) { found = found || bound::contains(*root, is_volatile_call); });
  });
  return found;
}

std::vector<int> count_references(const bound::Query& owner) {
  std::vector<int> counts(owner.common_tables.size());
  bound::for_each_query(owner, [&](const bound::Query& nested, int depth) {
    for (const bound::Source& source : nested.sources) {
      const auto* reference = std::get_if<bound::CommonTableSource>(&source.what);
      if (reference != nullptr && reference->levels_up == depth) ++counts[reference->index];
    }
  });
  return counts;
}

}  // namespace

void Scope::lower_common_tables() {
  if (query_.common_tables.empty()) return;
  const std::vector<int> references = count_references(query_);
  common_tables_.resize(references.size());
  for (std::size_t index = 0; index < references.size(); ++index) {
    const bound::CommonTable& table = query_.common_tables[index];
    const bool may_inline = table.materialization == bound::CommonTable::never ||
                            (table.materialization == bound::CommonTable::by_default && references[index] == 1);
    common_tables_[index].is_inlined =
        may_inline && !table.is_recursive && !has_effects(*table.query, planner_.context);
  }
  for (int index = 0; index < std::ssize(references); ++index) {
    if (query_.common_tables[index].query->command != bound::Command::select)
      planner_.writing_tables.push_back(shared_common_table(index).rows);
  }
}

const CommonTableBinding& Scope::shared_common_table(int index) {
  CommonTableBinding& binding = common_tables_[index];
  if (binding.rows) return binding;
  const bound::CommonTable& table = query_.common_tables[index];
  Scope inner(planner_, *table.query, this);
  Columns columns;
  Path path;
  if (table.is_recursive) {
    binding.round = planner_.new_registers();
    columns = planner_.new_columns(types_of(table.query->set_operation->left_columns));
    path = inner.lower_recursive_union(binding.round, columns);
  } else {
    const Block block = inner.lower_query();
    columns = planner_.new_columns(types_of(block.outputs));
    estimate_outputs(block, columns, planner_);
    path = block_path(block, columns, {}, planner_);
  }
  // Otherwise a chain of tables that each read the last one twice would be walked in every way.
  if (disturbs_rows(planner_)) note_flow(path, flow_of(path.root, planner_), planner_);
  binding.estimated_rows = path.rows;
  binding.rows = std::make_shared<SharedQuery>(SharedQuery{.name = table.name, .root = path.root, .columns = columns});
  return binding;
}

Path Scope::lower_recursive_union(Slot round, const Columns& columns) {
  require_recursion_method(*query_.set_operation, planner_.context);
  lower_common_tables();
  const auto path_of = [&](int side) {
    const BlockPtr block = lower_set_operand(side);
    return seen(block_path(*block, columns, {}, planner_), *block, planner_);
  };
  const Path base = path_of(0);
  const Path step = path_of(1);
  return costed(make_node(node::RecursiveUnion{columns, query_.set_operation->all, round}, {base.root, step.root}),
                base.rows + rounds * step.rows, base.cost + rounds * step.cost);
}

Path Scope::common_table_path(const bound::CommonTableSource& reference, const Columns& columns) {
  Scope& owner = outer(reference.levels_up);
  if (reference.is_recursive) {
    return costed(make_node(node::WorkTableScan{columns, owner.common_tables_[reference.index].round}), rows_of_a_round,
                  rows_of_a_round);
  }
  const CommonTableBinding& binding = owner.shared_common_table(reference.index);
  for (Slot column = 0; has_facts(planner_) && std::cmp_less(column, columns.size()); ++column)
    planner_.knowledge.origins.push_back({columns.first + column, binding.rows->columns.expr(column)});
  return costed(make_node(node::SharedScan{binding.rows, columns}), binding.estimated_rows, binding.estimated_rows);
}

}  // namespace pgwisp::plan
