#include "catalog/bound/substitute.h"

#include <map>

#include "runtime/interrupts.h"

namespace pgwisp::bound {
namespace {

/// What was shared before a substitution is shared after it, which sort keys and subqueries rely on.
class Substitution {
 public:
  /// With `replace_query`, nested queries are given to that and not entered.
  explicit Substitution(const Replace& replace, const ReplaceQuery* replace_query = nullptr)
      : replace_(replace), replace_query_(replace_query) {}

  void apply(ExprPtr& expr) {
    if (expr == nullptr) return;
    check_stack_depth();
    check_interrupts();
    ExprPtr& result = exprs_[{expr, depth_}];
    if (result == nullptr) {
      Node node = expr->node;
      ExprList args = expr->args;
      apply(args);
      if (auto* subquery = std::get_if<Subquery>(&node)) apply(subquery->query);
      const bool is_same = args == expr->args && !expr->is<Subquery>();
      result =
          replace_(is_same ? expr : make_expr(std::move(node), expr->type, std::move(args), expr->location), depth_);
    }
    expr = result;
  }

  void apply(QueryPtr& query) {
    check_stack_depth();
    QueryPtr& result = queries_[{query, depth_}];
    if (result == nullptr && replace_query_ != nullptr) result = (*replace_query_)(query);
    if (result == nullptr) {
      const auto copy = std::make_shared<Query>(*query);
      ++depth_;
      apply(*copy);
      --depth_;
      result = copy;
    }
    query = result;
  }

  void apply(Query& query) {
    apply_all(query.common_tables, query.sources, query.from, query.set_operation, query.where, query.group_by,
              query.having, query.windows, query.targets, query.distinct_on, query.order_by, query.offset, query.limit,
              query.modification);
  }

 private:
  template <class T>
  void apply(std::vector<T>& items) {
    for (T& item : items) apply(item);
  }
  template <class T>
  void apply(std::optional<T>& item) {
    if (item) apply(*item);
  }
  template <class... Parts>
  void apply_all(Parts&... parts) {
    (apply(parts), ...);
  }

  void apply(Source& source) {
    if (auto* subquery = std::get_if<SubquerySource>(&source.what)) apply(subquery->query);
    if (auto* function = std::get_if<FunctionSource>(&source.what)) apply(function->items);
    if (auto* table = std::get_if<RelationSource>(&source.what)) apply_all(table->sample, table->security_levels);
    if (auto* values = std::get_if<ValuesSource>(&source.what)) apply(values->rows);
  }
  void apply(FromItem& item) {
    check_stack_depth();
    apply_all(item.sides, item.condition);
  }
  void apply(CommonTable& table) { apply(table.query); }
  void apply(FunctionSource::Item& item) { apply(item.expr); }
  void apply(SetOperation& operation) { apply_all(operation.left_columns, operation.right_columns); }
  void apply(Window& window) {
    apply_all(window.partition_by, window.order_by, window.start.offset, window.end.offset);
  }
  void apply(Sample& sample) { apply_all(sample.percentage, sample.seed); }
  void apply(Target& target) { apply(target.expr); }
  void apply(SortKey& key) { apply(key.expr); }
  void apply(Assignment& assignment) { apply_all(assignment.value, assignment.whole, assignment.pending_default); }
  void apply(OnConflict::Key& key) { apply(key.expr); }
  void apply(OnConflict& clause) { apply_all(clause.keys, clause.index_predicate, clause.assignments, clause.where); }
  void apply(MergeAction& action) { apply_all(action.condition, action.assignments); }
  void apply(Modification::ViewCheck& check) { apply(check.condition); }
  void apply(Modification::PolicyCheck& check) { apply(check.condition); }
  void apply(Modification& write) {
    apply_all(write.assignments, write.on_conflict, write.merge_actions, write.view_checks, write.policy_checks);
  }

  const Replace& replace_;
  const ReplaceQuery* replace_query_;
  int depth_ = 0;
  std::map<std::pair<ExprPtr, int>, ExprPtr> exprs_;
  std::map<std::pair<QueryPtr, int>, QueryPtr> queries_;
};

ExprPtr drop_location(const ExprPtr& node, int) {
  return node->location < 0 ? node : make_expr(node->node, node->type, node->args);
}

ExprPtr keep_node(const ExprPtr& node, int) { return node; }

template <class Pointer>
Pointer substituted(Pointer tree, const Replace& replace) {
  Substitution(replace).apply(tree);
  return tree;
}

}  // namespace

ExprPtr substitute(const ExprPtr& expr, const Replace& replace) { return substituted(expr, replace); }
void substitute(Query& query, const Replace& replace) { Substitution(replace).apply(query); }

ExprPtr replace_subqueries(ExprPtr expr, const ReplaceQuery& replace) {
  Substitution(keep_node, &replace).apply(expr);
  return expr;
}

void replace_subqueries(Query& query, const ReplaceQuery& replace) { Substitution(keep_node, &replace).apply(query); }

ExprPtr without_locations(const ExprPtr& expr) { return substituted(expr, drop_location); }
QueryPtr without_locations(const QueryPtr& query) { return substituted(query, drop_location); }

ExprPtr moved_inward(const ExprPtr& expr, int levels) {
  if (levels == 0) return expr;
  return substitute(expr, [&](const ExprPtr& node, int depth) {
    const auto* column = node->as<Column>();
    if (column == nullptr || column->levels_up < depth) return node;
    return make_expr(Column{column->levels_up + levels, column->source, column->number}, node->type, {},
                     node->location);
  });
}

ExprPtr replace_columns(const ExprPtr& expr, const std::function<ExprPtr(const Expr&)>& column) {
  return substitute(expr, [&](const ExprPtr& node, int depth) {
    return node->is<Column>() && node->as<Column>()->levels_up == depth ? moved_inward(column(*node), depth) : node;
  });
}

}  // namespace pgwisp::bound
