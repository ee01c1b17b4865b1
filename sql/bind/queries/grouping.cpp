#include "sql/bind/queries/grouping.h"

#include <algorithm>
#include <set>

#include "catalog/transaction.h"
#include "sql/bind/expressions/columns.h"
#include "sql/bind/levels.h"
#include "sql/bind/queries/sorting.h"

namespace pgwisp::binding {
namespace {

using bound::GroupingItem;
using syntax::GroupingSet;
using Set = std::vector<int>;
using Sets = std::vector<Set>;

constexpr Clause group_by_clause{"GROUP BY", Clause::subqueries | Clause::sets, true};
constexpr std::size_t max_sets = 4096;
constexpr std::size_t max_cube_elements = 12;

void extend(Set& set, const Set& keys) {
  for (const int key : keys) {
    if (std::ranges::find(set, key) == set.end()) set.push_back(key);
  }
}

/// Writes the items of GROUP BY out as sets of indexes into `Query::group_by`.
class SetExpander {
 public:
  SetExpander(Scope& scope, bool has_sets) : scope_(scope), has_sets_(has_sets) {}

  /// Also appends the item to `written`, as a member of GROUPING SETS if it `is_nested`.
  Sets expand(const syntax::Expr& item, std::vector<GroupingItem>& written, bool is_nested) {
    check_stack_depth();
    const auto* set = item.as<GroupingSet>();
    if (set == nullptr) {
      Set keys = keys_of(item);
      if (is_nested) written.push_back({.keys = keys});
      for (const int key : is_nested ? Set() : keys) written.push_back({.keys = {key}});
      return {std::move(keys)};
    }
    Sets sets;
    if (set->form == GroupingSet::sets) {
      auto& members = is_nested ? written : written.emplace_back(GroupingItem{GroupingItem::sets}).items;
      for (const syntax::Expr* inner : set->items) {
        for (Set& each : expand(*inner, members, true)) sets.push_back(std::move(each));
        check_count(sets.size());
      }
      return sets;
    }
    if (set->form == GroupingSet::cube && set->items.size() > max_cube_elements) {
      throw SqlError(SqlState::too_many_columns, "CUBE is limited to {} elements", max_cube_elements).at(item.location);
    }
    check_count(set->items.size());
    // Both start from the empty set. ROLLUP extends its latest set by each element, and CUBE all of them.
    sets.emplace_back();
    if (set->items.empty()) {
      if (is_nested) written.emplace_back();
      return sets;
    }
    written.push_back({set->form == GroupingSet::cube ? GroupingItem::cube : GroupingItem::rollup});
    for (const syntax::Expr* element : set->items) {
      const Set keys = keys_of(*element);
      written.back().items.push_back({.keys = keys});
      const std::size_t count = sets.size();
      for (std::size_t index = set->form == GroupingSet::cube ? 0 : count - 1; index < count; ++index) {
        Set larger = sets[index];
        extend(larger, keys);
        sets.push_back(std::move(larger));
      }
    }
    std::ranges::reverse(sets);
    return sets;
  }

  static void check_count(std::size_t count) {
    if (count <= max_sets) return;
    throw SqlError(SqlState::statement_too_complex, "too many grouping sets present (maximum {})", max_sets);
  }

 private:
  /// An expression, or a list of them in parentheses.
  Set keys_of(const syntax::Expr& item) {
    check_stack_depth();
    if (const auto* row = item.as<syntax::Row>(); row != nullptr && !row->has_keyword) {
      Set keys;
      for (const syntax::Expr* field : row->fields) extend(keys, keys_of(*field));
      return keys;
    }
    ExprPtr key = bind_key(scope_, item, group_by_clause, true);
    require_groupable(scope_.binder, key, start_of(item));
    ExprList& keys = scope_.query->group_by;
    const auto index =
        std::ranges::find_if(keys, [&](const ExprPtr& each) { return is_same_key(each, key); }) - keys.begin();
    if (index == std::ssize(keys)) keys.push_back(std::move(key));
    if (keys.size() > max_keys) throw too_many_targets();
    return {static_cast<int>(index)};
  }

  /// Two outputs with one value are two keys where a set may have one without the other.
  bool is_same_key(const ExprPtr& left, const ExprPtr& right) const {
    const auto is_output = [&](const ExprPtr& key) {
      return std::ranges::count(scope_.query->targets, key, &bound::Target::expr) != 0;
    };
    return left == right || (equal(*left, *right) && !(has_sets_ && is_output(left) && is_output(right)));
  }

  Scope& scope_;
  bool has_sets_;
};

class GroupingCheck {
 public:
  explicit GroupingCheck(Scope& scope) : scope_(scope), query_(*scope.query) {}

  void check(const ExprPtr& expr) {
    if (expr != nullptr) walk(*expr, [this](const Expr& node, int depth) { return visit(node, depth); });
  }

 private:
  /// Inside a subquery, only plain columns are recognised.
  bool is_key(const Expr& node, int depth) const {
    const auto* column = node.as<bound::Column>();
    return std::ranges::any_of(query_.group_by, [&](const ExprPtr& key) {
      if (depth == 0) return equal(*key, node);
      return column != nullptr && column->levels_up == depth && key->is<bound::Column>() &&
             *key->as<bound::Column>() == bound::Column{0, column->source, column->number};
    });
  }

  bool is_in_every_set(int source, int number) const {
    const auto key = std::ranges::find_if(query_.group_by, [&](const ExprPtr& each) {
      return each->is<bound::Column>() && *each->as<bound::Column>() == bound::Column{0, source, number};
    });
    const auto has_key = [&](const Set& set) { return std::ranges::count(set, key - query_.group_by.begin()) > 0; };
    return key != query_.group_by.end() && std::ranges::all_of(query_.grouping_sets, has_key);
  }

  bool is_grouped_by_primary_key(int source) const {
    const auto* table = std::get_if<bound::RelationSource>(&query_.sources[source].what);
    const catalog::Constraint* key =
        table != nullptr ? scope_.binder.catalog.relation(table->relation).primary_key() : nullptr;
    return key != nullptr && !key->deferrable &&
           std::ranges::all_of(key->columns, [&](int number) { return is_in_every_set(source, number); });
  }

  Walk visit_aggregate(const Expr& node, int depth) {
    if (node.is<bound::Grouping>()) {
      for (const ExprPtr& arg : node.args) {
        if (is_key(*arg, depth)) continue;
        throw SqlError(SqlState::grouping_error,
                       "arguments to GROUPING must be grouping expressions of the associated query level")
            .at(start_of(*arg));
      }
      return Walk::skip;
    }
    const auto& call = *node.as<bound::AggregateCall>();
    if (!scope_.binder.catalog.routine(call.function).is_ordered_set) return Walk::skip;
    // Direct arguments are computed once for a group.
    const std::size_t direct = node.args.size() - (2 * call.order.size()) - (call.has_filter ? 1 : 0);
    for (std::size_t index = 0; index < direct; ++index) {
      walk(*node.args[index], [&](const Expr& inner, int more) { return visit(inner, depth + more); });
    }
    return Walk::skip;
  }

  Walk visit(const Expr& node, int depth) {
    if (aggregate_level(node) == depth) return visit_aggregate(node, depth);
    if (aggregate_level(node) > depth || is_key(node, depth)) return Walk::skip;
    const auto* column = node.as<bound::Column>();
    if (column == nullptr || column->levels_up < depth) return Walk::enter;
    const int level = column->levels_up - depth;
    if (level == 0 ? is_grouped_by_primary_key(column->source) : scope_.level_within_action(level) != 0)
      return Walk::enter;

    const Scope& owner = scope_.outer(level);
    const std::string_view table = std::ranges::find(owner.variables, column->source, &RangeVariable::source)->name;
    const std::string_view name = column_name(owner.query->sources[column->source], column->number);
    if (depth > 0) {
      throw SqlError(SqlState::grouping_error, "subquery uses ungrouped column \"{}.{}\" from outer query", table, name)
          .at(node.location);
    }
    throw SqlError(SqlState::grouping_error,
                   "column \"{}.{}\" must appear in the GROUP BY clause or be used in an aggregate function", table,
                   name)
        .at(node.location);
  }

  Scope& scope_;
  const bound::Query& query_;
};

}  // namespace

void bind_group_by(Scope& scope, const syntax::Select& select) {
  if (select.group_by.empty()) return;
  const bool has_sets =
      std::ranges::any_of(select.group_by, [](const syntax::Expr* item) { return item->is<GroupingSet>(); });
  SetExpander expander(scope, has_sets);
  std::vector<GroupingItem> written;
  Sets product(1);
  for (const syntax::Expr* item : select.group_by) {
    const Sets choices = expander.expand(*item, written, false);
    SetExpander::check_count(product.size() * choices.size());
    Sets combined;
    for (const Set& set : product) {
      check_interrupts(static_cast<int>(set.size()));
      for (const Set& choice : choices) extend(combined.emplace_back(set), choice);
    }
    product = std::move(combined);
  }
  scope.query->groups_distinct = select.group_distinct;
  if (!has_sets) return;
  if (written.empty()) written.emplace_back();
  // One set is printed as the plain list that it amounts to.
  if (product.size() > 1 || product.front().empty()) scope.query->grouping_items = std::move(written);
  if (select.group_distinct) {
    std::set<std::set<int>> seen;
    std::erase_if(product, [&](const Set& set) { return !seen.emplace(set.begin(), set.end()).second; });
  }
  scope.query->grouping_sets = std::move(product);
}

void check_grouping(Scope& scope) {
  const bound::Query& query = *scope.query;
  GroupingCheck check(scope);
  for (const bound::Target& target : query.targets) check.check(target.expr);
  for (const bound::SortKey& key : query.order_by) check.check(key.expr);
  for (const ExprPtr& key : query.distinct_on) check.check(key);
  for (const bound::Window& window : query.windows) {
    for (const bound::SortKey& key : window.order_by) check.check(key.expr);
    for (const ExprPtr& key : window.partition_by) check.check(key);
  }
  check.check(query.having);

  const auto is_recursive = [](const bound::Source& source) {
    const auto* table = std::get_if<bound::CommonTableSource>(&source.what);
    return table != nullptr && table->is_recursive;
  };
  if (scope.first_aggregate && std::ranges::any_of(query.sources, is_recursive)) {
    throw SqlError(SqlState::invalid_recursion,
                   "aggregate functions are not allowed in a recursive query's recursive term")
        .at(*scope.first_aggregate);
  }
}

}  // namespace pgwisp::binding
