#include "catalog/bound/walk.h"

#include "runtime/interrupts.h"

namespace pgwisp::bound {
namespace {

class RootVisitor {
 public:
  explicit RootVisitor(const std::function<void(const ExprPtr&)>& visit) : visit_(visit) {}

  template <class... Parts>
  void operator()(const Parts&... parts) const {
    (visit(parts), ...);
  }

 private:
  void visit(const ExprPtr& expr) const {
    if (expr) visit_(expr);
  }
  template <class T>
  void visit(const std::vector<T>& list) const {
    for (const T& element : list) visit(element);
  }
  template <class T>
  void visit(const std::optional<T>& part) const {
    if (part) visit(*part);
  }
  void visit(const Source& source) const {
    if (const auto* functions = std::get_if<FunctionSource>(&source.what)) visit(functions->items);
    if (const auto* table = std::get_if<RelationSource>(&source.what)) (*this)(table->sample, table->security_levels);
    if (const auto* values = std::get_if<ValuesSource>(&source.what)) visit(values->rows);
  }
  void visit(const FromItem& item) const {
    check_stack_depth();
    (*this)(item.sides, item.condition);
  }
  void visit(const FunctionSource::Item& item) const { visit(item.expr); }
  void visit(const Sample& sample) const { (*this)(sample.percentage, sample.seed); }
  void visit(const Target& target) const { visit(target.expr); }
  void visit(const SortKey& key) const { visit(key.expr); }
  void visit(const Assignment& assignment) const { visit(assignment.value); }
  void visit(const Modification::ViewCheck& check) const { visit(check.condition); }
  void visit(const Modification::PolicyCheck& check) const { visit(check.condition); }
  void visit(const Window& window) const {
    (*this)(window.partition_by, window.order_by, window.start.offset, window.end.offset);
  }
  void visit(const SetOperation& operation) const { (*this)(operation.left_columns, operation.right_columns); }
  void visit(const OnConflict::Key& key) const { visit(key.expr); }
  void visit(const OnConflict& clause) const {
    (*this)(clause.keys, clause.index_predicate, clause.assignments, clause.where);
  }
  void visit(const MergeAction& action) const { (*this)(action.condition, action.assignments); }
  void visit(const Modification& write) const {
    (*this)(write.assignments, write.on_conflict, write.merge_actions, write.view_checks, write.policy_checks);
  }

  const std::function<void(const ExprPtr&)>& visit_;
};

void visit_queries(const Query& query, int depth, const std::function<void(const Query&, int)>& visit) {
  check_stack_depth();
  check_interrupts();
  visit(query, depth);
  for (const CommonTable& table : query.common_tables) visit_queries(*table.query, depth + 1, visit);
  for (const Source& source : query.sources) {
    if (const auto* subquery = std::get_if<SubquerySource>(&source.what))
      visit_queries(*subquery->query, depth + 1, visit);
  }
  for_each_expr(query, [&](const ExprPtr& root) {
    contains(*root, [&](const Expr& expr) {
      if (const auto* subquery = expr.as<Subquery>()) visit_queries(*subquery->query, depth + 1, visit);
      return false;
    });
  });
}

}  // namespace

void for_each_expr(const Query& query, const std::function<void(const ExprPtr&)>& visit) {
  const RootVisitor roots(visit);
  roots(query.sources, query.from, query.set_operation, query.where, query.group_by, query.having, query.windows,
        query.targets, query.distinct_on, query.order_by, query.offset, query.limit, query.modification);
}

void for_each_query(const Query& query, const std::function<void(const Query&, int)>& visit) {
  visit_queries(query, 0, visit);
}

bool contains(const Expr& expr, const std::function<bool(const Expr&)>& test) {
  check_stack_depth();
  check_interrupts();
  if (test(expr)) return true;
  for (const ExprPtr& operand : expr.args) {
    if (contains(*operand, test)) return true;
  }
  return false;
}

const Expr& unlabelled(const Expr& expr) {
  const Expr* inner = &expr;
  while (inner->is<Collate>() || (inner->is<Cast>() && inner->as<Cast>()->method == Cast::relabel))
    inner = inner->args[0].get();
  return *inner;
}

}  // namespace pgwisp::bound
