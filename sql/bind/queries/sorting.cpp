#include "sql/bind/queries/sorting.h"

#include <algorithm>

#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "catalog/user_classes.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/collation.h"
#include "sql/bind/expressions/columns.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/operators.h"
#include "sql/bind/expressions/overloads.h"
#include "sql/bind/levels.h"

namespace pgwisp::binding {
namespace {

constexpr Clause order_by_clause{"ORDER BY", Clause::anything, true};
constexpr Clause distinct_on_clause{"DISTINCT ON", Clause::anything, true};

bound::Target* target_named(Scope& scope, std::string_view name, const Clause& clause, int location) {
  bound::Target* found = nullptr;
  for (bound::Target& target : scope.query->targets) {
    if (target.name != name) continue;
    if (found != nullptr && !equal(*found->expr, *target.expr)) {
      throw SqlError(SqlState::ambiguous_column, "{} \"{}\" is ambiguous", clause.name, name).at(location);
    }
    if (found == nullptr) found = &target;
  }
  return found;
}

bound::Target& target_at(Scope& scope, const syntax::Literal& position, const Clause& clause) {
  std::vector<bound::Target>& targets = scope.query->targets;
  if (position.form != syntax::Literal::integer) {
    throw SqlError(SqlState::syntax_error, "non-integer constant in {}", clause.name).at(position.location);
  }
  if (position.value >= 1 && std::cmp_less_equal(position.value, targets.size())) return targets[position.value - 1];
  throw SqlError(SqlState::invalid_column_reference, "{} position {} is not in select list", clause.name,
                 position.value)
      .at(position.location);
}

/// A target was bound under the rules of the select list, which are laxer than GROUP BY's.
void check_allowed(const Expr& target, const Clause& clause) {
  if (clause.allows(Clause::aggregates)) return;
  const auto is_aggregate = [](const Expr& node, int depth) { return aggregate_level(node) == depth; };
  if (const Expr* found = find_node(target, is_aggregate)) {
    throw SqlError(SqlState::grouping_error, "aggregate functions are not allowed in {}", clause.name)
        .at(found->location);
  }
  const auto is_window_call = [](const Expr& node, int depth) { return depth == 0 && node.is<bound::WindowCall>(); };
  if (const Expr* found = find_node(target, is_window_call)) {
    throw SqlError(SqlState::windowing_error, "window functions are not allowed in {}", clause.name)
        .at(found->location);
  }
}

bool has_key(const ExprList& keys, const Expr& key) {
  return std::ranges::any_of(keys, [&](const ExprPtr& each) { return equal(*each, key); });
}

void bind_distinct_on(Scope& scope, syntax::ExprList items) {
  bound::Query& query = *scope.query;
  std::vector<int> locations;
  for (const syntax::Expr* item : items) {
    ExprPtr key = bind_key(scope, *item, distinct_on_clause);
    require_groupable(scope.binder, key, start_of(*item));
    if (has_key(query.distinct_on, *key)) continue;
    if (query.distinct_on.size() == max_keys) throw too_many_targets();
    query.distinct_on.push_back(std::move(key));
    locations.push_back(start_of(*item));
  }
  // ORDER BY must use up these keys before it names any other.
  ExprList leading;
  for (const bound::SortKey& key : query.order_by) {
    if (has_key(query.distinct_on, *key.expr)) {
      leading.push_back(key.expr);
      continue;
    }
    for (std::size_t index = 0; index < locations.size(); ++index) {
      if (has_key(leading, *query.distinct_on[index])) continue;
      throw SqlError(SqlState::invalid_column_reference,
                     "SELECT DISTINCT ON expressions must match initial ORDER BY expressions")
          .at(locations[index]);
    }
    break;
  }
}

ExprPtr bind_limit(Scope& scope, const syntax::Expr* count, std::string_view construct) {
  if (count == nullptr) return nullptr;
  ExprPtr value = convert_for(scope.binder, bind_value(scope, *count, {construct}), oid::int8, construct);
  refuse_columns(*value, construct);
  return value;
}

bound::SortOrder order_using(const Binder& binder, const syntax::QualifiedName& symbol, Oid type) {
  const catalog::Transaction& catalog = binder.catalog;
  const catalog::Operator& written = find_operator(binder, symbol, type, type);
  const catalog::Routine& function = catalog.routine(written.function);
  const auto orders = [](Comparison which) { return which == Comparison::less || which == Comparison::greater; };
  if (written.is_system() && orders(function.other_comparison()))
    throw not_supported("ORDER BY ... USING " + std::string(symbol.name)).at(symbol.location);
  const catalog::ClassOrder usual = user_order_of(catalog, catalog.base_type(type));
  if (written.is_system() && orders(function.comparison())) {
    if (usual) throw not_supported("ORDER BY ... USING a built-in operator on a type with a user's default class");
    return {.descending = function.comparison() == Comparison::greater};
  }
  const catalog::FamilyOperator* member = find_in_btree_family(catalog, written.oid);
  if (member == nullptr || member->left != member->right || !orders(static_cast<Comparison>(member->number))) {
    throw SqlError(SqlState::wrong_object_type, "operator {} is not a valid ordering operator", symbol.name)
        .at(symbol.location);
  }
  const auto* sorting = default_operator_class(catalog, oid::btree_method, catalog.base_type(type));
  const bool is_usual = sorting != nullptr && sorting->family == member->family && sorting->type == member->left;
  return {.descending = static_cast<Comparison>(member->number) == Comparison::greater,
          .using_operator = is_usual ? oid::none : written.oid};
}

}  // namespace

SqlError too_many_targets() {
  return {SqlState::too_many_columns, "target lists can have at most {} entries", max_keys};
}

void require_sortable(Binder& binder, const ExprPtr& key, int location) {
  if (!catalog::is_sortable(binder.catalog, key->type.oid)) {
    throw SqlError(SqlState::undefined_function, "could not identify an ordering operator for type {}",
                   binder.name_of(key->type.oid))
        .hint("Use an explicit ordering operator or modify the query.")
        .at(location >= 0 ? location : start_of(*key));
  }
  require_collation(binder, {&key, 1});
}

void require_groupable(Binder& binder, const ExprPtr& key, int location) {
  if (!catalog::is_groupable(binder.catalog, key->type.oid)) {
    throw SqlError(SqlState::undefined_function, "could not identify an equality operator for type {}",
                   binder.name_of(key->type.oid))
        .at(location >= 0 ? location : start_of(*key));
  }
  require_collation(binder, {&key, 1});
}

bound::SortOrder bind_sort_order(Scope& scope, const syntax::SortItem& item, const ExprPtr& key) {
  bound::SortOrder order{.descending = item.descending};
  if (!item.symbol.name.empty()) order = order_using(scope.binder, item.symbol, key->type.oid);
  if (order.using_operator == oid::none) require_sortable(scope.binder, key, start_of(*item.expr));
  order.nulls_first =
      item.nulls == syntax::SortItem::by_default ? order.descending : item.nulls == syntax::SortItem::first;
  return order;
}

bound::SortKey make_sort_key(ExprPtr key, bound::SortOrder order) {
  if (order.using_operator == oid::none) return {std::move(key), order};
  return {make_expr(bound::Cast{bound::Cast::stored_bytes}, key->type, {key}, key->location), order};
}

ExprPtr bind_key(Scope& scope, const syntax::Expr& key, const Clause& clause, bool prefers_columns) {
  bound::Target* target = nullptr;
  if (const auto* name = key.as<syntax::ColumnRef>(); name != nullptr && name->names.size() == 1 && !name->star) {
    if (!prefers_columns || find_local_column(scope, name->names[0], key.location) == nullptr) {
      target = target_named(scope, name->names[0], clause, key.location);
    }
  } else if (const auto* position = key.as<syntax::Literal>()) {
    target = &target_at(scope, *position, clause);
  }
  if (target != nullptr) {
    check_allowed(*target->expr, clause);
  } else {
    const ExprPtr value = bind_value(scope, key, clause);
    std::vector<bound::Target>& targets = scope.query->targets;
    const auto same =
        std::ranges::find_if(targets, [&](const bound::Target& each) { return equal(*each.expr, *value); });
    if (same == targets.end() || value->is<bound::Parameter>()) return resolve_unknown(scope.binder, value);
    target = &*same;
  }
  target->expr = resolve_unknown(scope.binder, target->expr);
  return target->expr;
}

void bind_order_by(Scope& scope, syntax::List<syntax::SortItem> items) {
  std::vector<bound::SortKey>& keys = scope.query->order_by;
  for (const syntax::SortItem& item : items) {
    ExprPtr key = bind_key(scope, *item.expr, order_by_clause);
    const bound::SortOrder order = bind_sort_order(scope, item, key);
    const bool is_output = std::ranges::count(scope.query->targets, key, &bound::Target::expr) != 0;
    const auto repeats = [&](const bound::SortKey& each) {
      return is_output ? each.expr == key : equal(*each.expr, *key);
    };
    if (std::ranges::any_of(keys, repeats)) continue;
    if (keys.size() == max_keys) throw too_many_targets();
    keys.push_back(make_sort_key(std::move(key), order));
  }
}

void bind_distinct(Scope& scope, const syntax::Select& select) {
  bound::Query& query = *scope.query;
  const auto has_own_order = [](const bound::SortKey& key) { return key.order.using_operator != oid::none; };
  if ((select.distinct || !select.distinct_on.empty()) && std::ranges::any_of(query.order_by, has_own_order))
    throw not_supported("DISTINCT with ORDER BY ... USING an operator of a class that is not the default");
  if (!select.distinct_on.empty()) bind_distinct_on(scope, select.distinct_on);
  if (!select.distinct) return;
  query.distinct = true;
  if (query.targets.empty()) throw SqlError(SqlState::syntax_error, "SELECT DISTINCT must have at least one column");
  for (const bound::SortKey& key : query.order_by) {
    const auto is_key = [&](const bound::Target& target) { return equal(*target.expr, *key.expr); };
    if (std::ranges::any_of(query.targets, is_key)) continue;
    throw SqlError(SqlState::invalid_column_reference,
                   "for SELECT DISTINCT, ORDER BY expressions must appear in select list")
        .at(start_of(*key.expr));
  }
  for (bound::Target& target : query.targets) {
    target.expr = resolve_unknown(scope.binder, target.expr);
    require_groupable(scope.binder, target.expr);
  }
}

void bind_limits(Scope& scope, const syntax::Select& select) {
  bound::Query& query = *scope.query;
  query.offset = bind_limit(scope, select.offset, "OFFSET");
  query.limit = bind_limit(scope, select.limit, "LIMIT");
  query.with_ties = select.with_ties;
  const auto* literal = select.with_ties ? select.limit->as<syntax::Literal>() : nullptr;
  if (literal != nullptr && literal->form == syntax::Literal::null) {
    throw SqlError(SqlState::invalid_row_count_in_limit_clause,
                   "row count cannot be null in FETCH FIRST ... WITH TIES clause");
  }
}

void refuse_columns(const Expr& value, std::string_view construct) {
  if (const Expr* column = find_own_column(value)) {
    throw SqlError(SqlState::invalid_column_reference, "argument of {} must not contain variables", construct)
        .at(column->location);
  }
}

const Expr& without_implicit_casts(const Expr& value) {
  const auto* call = value.as<bound::Call>();
  const auto* cast = value.as<bound::Cast>();
  const bool is_implicit = (call != nullptr && call->spelling == bound::Spelling::implicit_cast) ||
                           (cast != nullptr && cast->spelling == bound::Spelling::implicit_cast);
  return is_implicit ? without_implicit_casts(*value.args[0]) : value;
}

}  // namespace pgwisp::binding
