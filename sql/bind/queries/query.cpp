#include "sql/bind/queries/query.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/columns.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/queries/common_tables.h"
#include "sql/bind/queries/from.h"
#include "sql/bind/queries/grouping.h"
#include "sql/bind/queries/row_locks.h"
#include "sql/bind/queries/sorting.h"
#include "sql/bind/queries/windows.h"
#include "sql/bind/writes/write.h"

namespace pgwisp::binding {
namespace {

constexpr Clause select_list{"SELECT", Clause::anything};
constexpr Clause having_clause{"HAVING", Clause::subqueries | Clause::aggregates, true};

std::string target_name(const syntax::Target& target, const Expr& value) {
  if (!target.name.empty()) return std::string(target.name);
  // Only now is it known what a star in the subquery stands for.
  const auto* subquery = value.as<bound::Subquery>();
  if (subquery != nullptr && subquery->kind == bound::Subquery::scalar && target.expr->is<syntax::Subquery>()) {
    return subquery->query->targets[0].name;
  }
  const std::string_view name = column_name_of(*target.expr);
  return std::string(name.empty() ? "?column?" : name);
}

void find_origin(Scope& scope, bound::Target& target) {
  const auto* column = without_returned(*target.expr).as<bound::Column>();
  if (column == nullptr) return;
  Scope& owner = scope.outer(column->levels_up);
  const bound::Source& source = owner.query->sources[column->source];
  const bound::Query* inner = nullptr;
  if (const auto* relation = std::get_if<bound::RelationSource>(&source.what)) {
    target.origin_table = relation->relation;
    target.origin_column = column->number;
  } else if (const auto* subquery = std::get_if<bound::SubquerySource>(&source.what)) {
    inner = subquery->query.get();
  } else if (const auto* table = std::get_if<bound::CommonTableSource>(&source.what)) {
    inner = owner.outer(table->levels_up).query->common_tables[table->index].query.get();
  }
  if (inner == nullptr || column->number <= 0) return;
  target.origin_table = inner->targets[column->number - 1].origin_table;
  target.origin_column = inner->targets[column->number - 1].origin_column;
}

void bind_values(Scope& scope, const syntax::Select& select) {
  bound::ValuesSource values;
  values.rows.reserve(select.values.size());
  {
    const Override inside(scope.clause, Clause{"VALUES"});
    for (const syntax::ExprList row : select.values) {
      values.rows.push_back(bind_list(scope, row));
      check_row_length(values.rows.back(), values.rows[0].size(), row);
    }
  }
  const std::size_t width = values.rows[0].size();
  if (width > max_keys) throw too_many_targets();
  bound::Source source;
  ExprList column(values.rows.size());
  for (std::size_t index = 0; index < width; ++index) {
    for (std::size_t row = 0; row < column.size(); ++row) column[row] = std::move(values.rows[row][index]);
    source.columns.push_back({"column" + std::to_string(index + 1), unify(scope.binder, column, "VALUES")});
    for (std::size_t row = 0; row < column.size(); ++row) values.rows[row][index] = std::move(column[row]);
  }
  source.what = std::move(values);
  const RangeVariable& variable = scope.add_source(std::move(source), "*VALUES*");
  scope.visible.push_back({&variable});
  scope.query->from.push_back({.source = variable.source});
  select_all(scope, variable);
  bind_order_by(scope, select.order_by);
}

void bind_plain_select(Scope& scope, const syntax::Select& select) {
  bound::Query& query = *scope.query;
  bind_from(scope, select.from);
  bind_named_windows(scope, select.windows);
  bind_targets(scope, select.targets, select_list);
  query.where = bind_condition(scope, select.where, {"WHERE"});
  query.having = bind_condition(scope, select.having, having_clause);
  bind_order_by(scope, select.order_by);
  bind_group_by(scope, select);
  bind_distinct(scope, select);
}

void bind_select(Scope& scope, const syntax::Select& select, bool keeps_unknowns) {
  if (select.left != nullptr) {
    bind_set_operation(scope, select);
  } else if (!select.values.empty()) {
    bind_values(scope, select);
  } else {
    bind_plain_select(scope, select);
  }
  bind_limits(scope, select);
  bound::Query& query = *scope.query;
  query.is_grouped = scope.first_aggregate || !select.group_by.empty() || query.having != nullptr;
  finish_targets(scope, keeps_unknowns);
  bind_row_locks(scope, select);
  if (query.is_grouped) check_grouping(scope);
}

}  // namespace

void bind_into(Scope& scope, const syntax::Query& query, bool keeps_unknowns) {
  bind_with(scope, query);
  switch (query.kind) {
    case syntax::QueryKind::insert: bind_insert(scope, *query.as<syntax::Insert>()); break;
    case syntax::QueryKind::update: bind_update(scope, *query.as<syntax::Update>()); break;
    case syntax::QueryKind::delete_rows: bind_delete(scope, *query.as<syntax::Delete>()); break;
    case syntax::QueryKind::merge: bind_merge(scope, *query.as<syntax::Merge>()); break;
    default: bind_select(scope, *query.as<syntax::Select>(), keeps_unknowns); break;
  }
}

std::shared_ptr<bound::Query> bind_nested_query(Scope& outer, const syntax::Query& query, Nesting nesting) {
  // A long chain of set operations is as deep as it is long, so its scopes stay off the stack.
  const auto scope = std::make_unique<Scope>(outer.binder, &outer);
  scope->defines = nesting.defines;
  bind_into(*scope, query, nesting.keeps_unknowns);
  return scope->query;
}

void bind_targets(Scope& scope, syntax::List<syntax::Target> targets, const Clause& clause) {
  const Override inside(scope.clause, clause);
  std::vector<bound::Target>& bound_targets = scope.query->targets;
  for (const syntax::Target& target : targets) {
    if (auto expanded = expand_star(scope, *target.expr)) {
      std::ranges::move(*expanded, std::back_inserter(bound_targets));
    } else {
      ExprPtr value = bind_value(scope, *target.expr);
      std::string name = target_name(target, *value);
      bound_targets.push_back({std::move(name), std::move(value)});
    }
    if (bound_targets.size() > max_keys) throw too_many_targets();
  }
}

void finish_targets(Scope& scope, bool keeps_unknowns) {
  for (bound::Target& target : scope.query->targets) {
    if (!keeps_unknowns) target.expr = resolve_unknown(scope.binder, target.expr);
    if (!scope.query->set_operation) find_origin(scope, target);
  }
}

void select_all(Scope& scope, const RangeVariable& variable) {
  for (const VisibleColumn& column : variable.columns) {
    scope.query->targets.push_back({std::string(column.name), column_value(scope, column)});
  }
}

std::vector<bound::SourceColumn> output_columns(const bound::Query& query) {
  std::vector<bound::SourceColumn> columns;
  columns.reserve(query.targets.size());
  for (const bound::Target& target : query.targets) columns.push_back({target.name, target.expr->type});
  return columns;
}

void check_row_length(const ExprList& row, std::size_t length, syntax::ExprList written) {
  if (row.size() == length) return;
  throw SqlError(SqlState::syntax_error, "VALUES lists must all be the same length").at(start_of(*written[0]));
}

}  // namespace pgwisp::binding
