#include "sql/plan/joins/links.h"

#include <algorithm>

#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"

namespace pgwisp::plan::joins {
namespace {

bool is_integer_type(Oid type) { return type == oid::int2 || type == oid::int4 || type == oid::int8; }

Link* class_of(const End& end, Oid collation, std::vector<Link>& links) {
  const auto found =
      std::ranges::find_if(links, [&](const Link& link) { return find_in_class(link, end, collation) != nullptr; });
  return found == links.end() ? nullptr : &*found;
}

}  // namespace

bool are_interchangeable(Oid type, Oid other) {
  return type == other || (is_integer_type(type) && is_integer_type(other));
}

ExprPtr equality_like(const bound::Expr& model, const ExprPtr& left, const ExprPtr& right, const Planner& planner) {
  if (model.args[0]->type.oid == left->type.oid && model.args[1]->type.oid == right->type.oid)
    return bound::with_args(model, {left, right});
  const Oid equals = catalog::comparison_operator(Comparison::equal, left->type.oid, right->type.oid);
  const bound::Call call{.function = planner.context.catalog().get<catalog::Operator>(equals).function,
                         .spelling = bound::Spelling::symbol,
                         .operator_oid = equals};
  return bound::make_expr(call, model.type, {left, right});
}

const ExprPtr& Link::equality(const End& left, const End& right, const Planner& planner) const {
  if (!is_class || ends.size() == 2) return expr;
  for (const Equality& known : equalities) {
    if (std::minmax(known.left, known.right) == std::minmax(left.slot, right.slot)) return known.expr;
  }
  equalities.push_back({left.slot, right.slot, equality_like(*expr, left.expr, right.expr, planner)});
  return equalities.back().expr;
}

const End* find_in_class(const Link& link, const End& end, Oid collation) {
  if (!link.is_class || link.collation != collation || end.item < 0 || !link.items.has(end.item)) return nullptr;
  const auto found = std::ranges::find(link.ends, end.slot, &End::slot);
  return found != link.ends.end() && found->expr->type.oid == end.expr->type.oid ? &*found : nullptr;
}

bool join_class(const Link& link, std::vector<Link>& links) {
  Link* first = class_of(link.ends[0], link.collation, links);
  Link* second = class_of(link.ends[1], link.collation, links);
  if (first == second) return first != nullptr;
  if (first != nullptr && second != nullptr) {
    if (first->items.meets(second->items)) return false;
    first->items |= second->items;
    first->ends.insert(first->ends.end(), second->ends.begin(), second->ends.end());
    *second = {};
    return true;
  }
  Link& grown = first != nullptr ? *first : *second;
  const End& added = link.ends[first != nullptr ? 1 : 0];
  if (grown.items.has(added.item)) return false;
  if (grown.ends.size() == 2) grown.equalities.push_back({grown.ends[0].slot, grown.ends[1].slot, grown.expr});
  grown.equalities.push_back({link.ends[0].slot, link.ends[1].slot, link.expr});
  grown.items.add(added.item);
  grown.ends.push_back(added);
  return true;
}

}  // namespace pgwisp::plan::joins
