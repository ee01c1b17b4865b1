#include "catalog/kinds/key_dependencies.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/catalog.h"
#include "catalog/objects/relation.h"
#include "runtime/interrupts.h"

namespace pgwisp::catalog {
namespace {

/// Whether an expression, `depth` queries inside a grouped one, reads a column of its source that is no key.
bool reads_ungrouped(const bound::Expr& expr, const bound::Query& query, int source, int depth) {
  check_stack_depth();
  if (const auto* column = expr.as<bound::Column>()) {
    const auto is_it = [&](const bound::ExprPtr& key) {
      return key->is<bound::Column>() && *key->as<bound::Column>() == bound::Column{0, source, column->number};
    };
    return column->levels_up == depth && column->source == source && std::ranges::none_of(query.group_by, is_it);
  }
  if (const auto* aggregate = expr.as<bound::AggregateCall>(); aggregate != nullptr && aggregate->levels_up == depth)
    return false;
  if (depth == 0 && std::ranges::any_of(query.group_by, [&](const bound::ExprPtr& key) { return equal(*key, expr); }))
    return false;
  bool found = std::ranges::any_of(
      expr.args, [&](const bound::ExprPtr& operand) { return reads_ungrouped(*operand, query, source, depth); });
  if (const auto* subquery = expr.as<bound::Subquery>(); subquery != nullptr && depth == 0) {
    bound::for_each_query(*subquery->query, [&](const bound::Query& inner, int levels) {
      bound::for_each_expr(inner, [&](const bound::ExprPtr& root) {
        found = found || reads_ungrouped(*root, query, source, levels + 1);
      });
    });
  }
  return found;
}

bool relies_on_key(const bound::Query& query, int source) {
  bound::ExprList outputs = query.distinct_on;
  if (query.having) outputs.push_back(query.having);
  for (const bound::Target& target : query.targets) outputs.push_back(target.expr);
  for (const bound::SortKey& key : query.order_by) outputs.push_back(key.expr);
  for (const bound::Window& window : query.windows) {
    outputs.insert(outputs.end(), window.partition_by.begin(), window.partition_by.end());
    for (const bound::SortKey& key : window.order_by) outputs.push_back(key.expr);
  }
  return std::ranges::any_of(outputs,
                             [&](const bound::ExprPtr& output) { return reads_ungrouped(*output, query, source, 0); });
}

}  // namespace

std::vector<Dependency> all_dependencies_of(const Object& object, const Catalog& objects) {
  std::vector<Dependency> all = dependencies_of(object);
  const auto* view = object.as<Relation>();
  if (view == nullptr || !view->query) return all;
  bound::for_each_query(*view->query, [&](const bound::Query& query, int) {
    for (int source = 0; !query.group_by.empty() && source < std::ssize(query.sources); ++source) {
      const auto* named = std::get_if<bound::RelationSource>(&query.sources[source].what);
      const Relation* table = named != nullptr ? objects.find<Relation>(named->relation) : nullptr;
      if (table == nullptr || table->primary_key() == nullptr || !relies_on_key(query, source)) continue;
      const Dependency on_key{{ObjectClass::rule, view->rule}, {ObjectClass::constraint, table->primary_key()->oid}};
      if (std::ranges::count(all, on_key) == 0) all.push_back(on_key);
    }
  });
  return all;
}

}  // namespace pgwisp::catalog
