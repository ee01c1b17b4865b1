#include <algorithm>

#include "catalog/bound/walk.h"
#include "sql/plan/block_path.h"
#include "sql/plan/disturbance.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

using bound::Expr;
using bound::Subquery;

/// Whether the query has a row just when its FROM and WHERE do.
bool exists_with_its_from(const bound::Query& query, Planner& planner) {
  const auto returns_set = [&](const Expr& expr) {
    return expr.is<bound::Call>() &&
           eval::describe_function(expr.as<bound::Call>()->function, planner.context).set != nullptr;
  };
  if (query.is_grouped || query.set_operation || query.offset || !query.row_locks.empty() ||
      !query.common_tables.empty())
    return false;
  if (std::ranges::any_of(query.targets,
                          [&](const bound::Target& target) { return bound::contains(*target.expr, returns_set); }))
    return false;
  if (!query.limit) return true;
  const Expr& limit = query.limit->is<bound::Call>() && query.limit->args.size() == 1 &&
                              query.limit->as<bound::Call>()->spelling == bound::Spelling::implicit_cast
                          ? *query.limit->args[0]
                          : *query.limit;
  return limit.is<bound::Constant>() && (limit.type.oid == oid::int4 || limit.type.oid == oid::int8) &&
         limit.as<bound::Constant>()->value.get().integer() > 0;
}

bool is_correlated(const bound::Query& query) {
  bool found = false;
  bound::for_each_query(query, [&](const bound::Query& nested, int depth) {
    bound::for_each_expr(nested, [&](const ExprPtr& root) {
      found = found || bound::contains(*root, [&](const Expr& expr) {
                return expr.is<bound::Column>() && expr.as<bound::Column>()->levels_up == depth + 1;
              });
    });
  });
  return found;
}

}  // namespace

ExprPtr Scope::lower_subquery(const Subquery& subquery, const Expr& expr) {
  const Slot first = planner_.next_register();
  const std::size_t mark = planner_.reads.size();
  const int earlier_volatile_calls = planner_.volatile_calls;
  auto subplan = std::make_shared<Subplan>();
  subplan->kind = subquery.kind;
  subplan->type = expr.type;

  Scope inner(planner_, *subquery.query, this);
  Block block;
  if (subquery.kind == Subquery::exists && exists_with_its_from(*subquery.query, planner_)) {
    inner.lower_from(nullptr);
    block = std::move(inner.block_);
  } else {
    block = inner.lower_query();
  }
  subplan->is_volatile = planner_.volatile_calls > earlier_volatile_calls;
  subplan->columns = planner_.new_columns(types_of(block.outputs));
  const Path path = block_path(block, subplan->columns, {}, planner_);
  subplan->root = subquery.kind == Subquery::array ? seen(path, block, planner_).root : path.root;
  SlotList outer_registers = planner_.reads_since(mark, first);

  if (!expr.args.empty()) {
    const bool is_reusable = outer_registers.empty() && subquery.kind != Subquery::row_compare;
    if (is_reusable) {
      auto rows = std::make_shared<SharedQuery>(SharedQuery{.root = subplan->root, .columns = subplan->columns});
      subplan->columns = planner_.new_columns(rows->columns.types);
      subplan->root = make_node(node::SharedScan{std::move(rows), subplan->columns});
    }
    const Slot columns_end = planner_.next_register();
    const ExprList columns = subplan->columns.exprs();
    const ExprList* const earlier_columns = std::exchange(subquery_columns_, &columns);
    subplan->test = lower(expr.args[0]);
    subquery_columns_ = earlier_columns;
    collect_registers(*subplan->test, outer_registers);
    std::erase_if(outer_registers, [&](Slot slot) { return slot >= first && slot < columns_end; });
    eval::sort_and_merge(outer_registers);

    ExprList conjuncts;
    split_conjuncts(subplan->test, conjuncts);
    JoinKeys keys = extract_join_keys(conjuncts, subplan->columns.first, columns_end, planner_);
    if (is_reusable && subquery.kind == Subquery::any && conjuncts.empty()) subplan->hash_keys = std::move(keys);
  }

  ExprList arguments(outer_registers.size());
  std::ranges::transform(outer_registers, arguments.begin(), [](Slot slot) { return register_expr(slot, {}); });
  planner_.subplans.push_back(std::move(subplan));
  return bound::make_expr(bound::Subplan{static_cast<int>(planner_.subplans.size() - 1)}, expr.type,
                          std::move(arguments), expr.location);
}

void Scope::lower_where(const ExprPtr& condition, JoinGroup& from) {
  ExprList written;
  split_conjuncts(condition, written);
  for (const ExprPtr& conjunct : written) {
    if (lower_as_semi_join(*conjunct, from)) continue;
    const ExprPtr lowered = lower(conjunct);
    split_conjuncts(lowered, from.conjuncts);
    const auto* constant = lowered->as<bound::Constant>();
    if (constant != nullptr && !constant->value.get().is_true()) return;
  }
}

bool Scope::lower_as_semi_join(const Expr& condition, JoinGroup& from) {
  const auto* logic = condition.as<bound::Logic>();
  const bool is_negated = logic != nullptr && logic->kind == bound::Logic::negation;
  const Expr& expr = is_negated ? *condition.args[0] : condition;
  const auto* subquery = expr.as<Subquery>();
  if (subquery == nullptr || query_.from.empty()) return false;

  const Slot first = planner_.next_register();
  Scope inner(planner_, *subquery->query, this);
  JoinGroup group{.first_own_register = block_.from.first_own_register};
  ExprList join_condition;
  if (subquery->kind == Subquery::exists) {
    if (!exists_with_its_from(*subquery->query, planner_) || !is_correlated(*subquery->query)) return false;
    inner.lower_from(nullptr);
    group.items = std::move(inner.block_.from.items);
    join_condition = std::move(inner.block_.from.conjuncts);
  } else {
    if (subquery->kind != Subquery::any || is_negated) return false;
    const std::size_t mark = planner_.reads.size();
    const ExprList columns = add_block(inner.lower_query(), group, false, first, mark).columns;
    join_condition = std::exchange(group.conjuncts, {});
    const ExprList* const earlier_columns = std::exchange(subquery_columns_, &columns);
    split_conjuncts(lower(expr.args[0]), join_condition);
    subquery_columns_ = earlier_columns;
  }
  JoinItem& item = from.items.emplace_back(unit_of(std::move(group), first));
  item.type = is_negated ? JoinType::anti : JoinType::semi;
  item.condition = std::move(join_condition);
  return true;
}

}  // namespace pgwisp::plan
