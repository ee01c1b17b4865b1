#include "sql/bind/levels.h"

#include "catalog/bound/walk.h"

namespace pgwisp::binding {
namespace {

using Visit = std::function<Walk(const Expr&, int)>;

void walk_at(const Expr& expr, int depth, const Visit& visit);

void walk_query(const bound::Query& query, int depth, const Visit& visit) {
  check_stack_depth();
  for (const bound::CommonTable& table : query.common_tables) walk_query(*table.query, depth + 1, visit);
  for (const bound::Source& source : query.sources) {
    if (const auto* inner = std::get_if<bound::SubquerySource>(&source.what)) {
      walk_query(*inner->query, depth + 1, visit);
    }
  }
  bound::for_each_expr(query, [&](const ExprPtr& expr) { walk_at(*expr, depth, visit); });
}

void walk_at(const Expr& expr, int depth, const Visit& visit) {
  check_stack_depth();
  check_interrupts();
  if (visit(expr, depth) == Walk::skip) return;
  for (const ExprPtr& operand : expr.args) walk_at(*operand, depth, visit);
  if (const auto* subquery = expr.as<bound::Subquery>()) walk_query(*subquery->query, depth + 1, visit);
}

}  // namespace

void walk(const Expr& expr, const Visit& visit) { walk_at(expr, 0, visit); }

const Expr* find_node(const Expr& expr, const std::function<bool(const Expr&, int)>& test) {
  const Expr* found = nullptr;
  walk(expr, [&](const Expr& node, int depth) {
    if (found == nullptr && test(node, depth)) found = &node;
    return found == nullptr ? Walk::enter : Walk::skip;
  });
  return found;
}

const Expr* find_own_column(const Expr& expr) {
  return find_node(expr, [](const Expr& node, int depth) {
    return node.is<bound::Column>() && node.as<bound::Column>()->levels_up == depth;
  });
}

int aggregate_level(const Expr& node) {
  if (const auto* aggregate = node.as<bound::AggregateCall>()) return aggregate->levels_up;
  return node.is<bound::Grouping>() ? node.as<bound::Grouping>()->levels_up : -1;
}

}  // namespace pgwisp::binding
