#include <algorithm>

#include "sql/bind/expressions/coercion.h"
#include "sql/bind/queries/from.h"
#include "sql/bind/queries/query.h"
#include "sql/bind/writes/assignments.h"
#include "sql/bind/writes/returning.h"
#include "sql/bind/writes/write.h"

namespace pgwisp::binding {
namespace {

using bound::Command;
using syntax::ColumnTarget;
using Columns = std::vector<ColumnTarget>;

void check_columns(const catalog::Relation& relation, syntax::List<ColumnTarget> columns) {
  std::map<int, bool> is_partial;
  for (const ColumnTarget& column : columns) {
    const auto [earlier, is_new] = is_partial.emplace(target_column(relation, column), !column.selectors.empty());
    if (is_new || (earlier->second && !column.selectors.empty())) continue;
    throw SqlError(SqlState::duplicate_column, "column \"{}\" specified more than once", column.name)
        .at(column.location);
  }
}

/// One column for each value of a row: those that were listed, or else the relation's first ones.
Columns columns_for(const catalog::Relation& relation, syntax::List<ColumnTarget> listed, const ExprList& row) {
  Columns columns(listed.begin(), listed.end());
  if (listed.empty()) {
    for (const catalog::Column& column : relation.columns) {
      if (!column.dropped && columns.size() < row.size()) columns.push_back({column.name});
    }
  }
  if (row.size() > columns.size()) {
    const ExprPtr& extra = row[columns.size()];
    throw SqlError(SqlState::syntax_error, "INSERT has more expressions than target columns")
        .at(extra != nullptr ? start_of(*extra) : -1);
  }
  if (row.size() < columns.size()) {
    throw SqlError(SqlState::syntax_error, "INSERT has more target columns than expressions")
        .at(columns[row.size()].location);
  }
  return columns;
}

/// Anything more makes it a query like any other, whose columns get common types first.
bool is_bare_values(const syntax::Select& rows) {
  return !rows.values.empty() && rows.with.empty() && rows.order_by.empty() && rows.offset == nullptr &&
         rows.limit == nullptr && rows.locking.empty();
}

std::vector<bound::Assignment> assign_values(Scope& scope, const catalog::Relation& target,
                                             const syntax::Insert& insert) {
  std::vector<ExprList> rows;
  rows.reserve(insert.rows->values.size());
  for (const syntax::ExprList written : insert.rows->values) {
    rows.push_back(bind_row_values(scope, written, {"VALUES"}));
    check_row_length(rows.back(), rows[0].size(), written);
  }
  const int source = static_cast<int>(scope.query->sources.size());
  std::vector<bound::SourceColumn> columns;
  Assignments assignments(scope, target, Command::insert, insert.overriding);
  for (const ColumnTarget& column : columns_for(target, insert.columns, rows[0])) {
    const std::size_t index = columns.size();
    columns.push_back({"column" + std::to_string(index + 1), int4_type});
    assignments.add(column, [&](const Assignments::Convert& convert, const std::function<ExprPtr()>& default_value) {
      const bool has_values = std::ranges::any_of(rows, [&](const ExprList& row) { return row[index] != nullptr; });
      if (!has_values && !column.selectors.empty()) default_value();
      ExprPtr fallback = has_values ? nullptr : null_of(int4_type);
      for (ExprList& row : rows) {
        check_interrupts();
        if (row[index] == nullptr && fallback == nullptr) fallback = default_value();
        row[index] = row[index] != nullptr ? convert(row[index]) : fallback;
      }
      columns[index].type = rows[0][index]->type;
      return has_values ? make_expr(bound::Column{0, source, static_cast<int>(index) + 1}, columns[index].type)
                        : nullptr;
    });
  }
  scope.add_source({.what = bound::ValuesSource{std::move(rows)}, .columns = std::move(columns)}, "*VALUES*");
  scope.query->from.push_back({.source = source});
  return assignments.finish();
}

std::vector<bound::Assignment> assign_query(Scope& scope, const catalog::Relation& target,
                                            const syntax::Insert& insert) {
  const std::shared_ptr<bound::Query> query = bind_nested_query(scope, *insert.rows, {.keeps_unknowns = true});
  const int source = static_cast<int>(scope.query->sources.size());
  ExprList values;
  for (bound::Target& output : query->targets) {
    ExprPtr& value = output.expr;
    // A literal or a parameter moves out of the query, to take its column's type.
    if (value->type.oid == oid::unknown && (value->is<bound::Constant>() || value->is<bound::Parameter>())) {
      values.push_back(std::exchange(value, null_of(int4_type)));
      continue;
    }
    value = resolve_unknown(scope.binder, value);
    const bound::Column column{0, source, static_cast<int>(values.size()) + 1};
    values.push_back(make_expr(column, value->type, {}, start_of(*value)));
  }
  scope.add_source({.what = bound::SubquerySource{query}, .columns = output_columns(*query)}, "*SELECT*");
  scope.query->from.push_back({.source = source});
  return assign_row(scope, target, insert.columns, values, insert.overriding);
}

std::vector<bound::Assignment> assign_rows(Scope& scope, const catalog::Relation& target,
                                           const syntax::Insert& insert) {
  if (insert.rows == nullptr) return assign_row(scope, target, {}, {}, insert.overriding);
  check_columns(target, insert.columns);
  if (!is_bare_values(*insert.rows)) return assign_query(scope, target, insert);
  if (insert.rows->values.size() > 1) return assign_values(scope, target, insert);

  const Override set_call(scope.last_set_call, nullptr);
  const ExprList row = bind_row_values(scope, insert.rows->values[0], {"VALUES", Clause::subqueries | Clause::sets});
  if (scope.last_set_call == nullptr) return assign_row(scope, target, insert.columns, row, insert.overriding);

  // A row with a set-returning call stands for several, as in a select list.
  std::vector<syntax::Target> targets;
  Columns columns;
  const Columns all = columns_for(target, insert.columns, row);
  const syntax::ExprList written = insert.rows->values[0];
  for (std::size_t index = 0; index < written.size(); ++index) {
    if (written[index]->is<syntax::Default>()) continue;
    targets.push_back({.expr = written[index]});
    if (row.size() == written.size()) columns.push_back(all[index]);
  }
  syntax::Select select;
  select.targets = targets;
  syntax::Insert from_select = insert;
  from_select.rows = &select;
  from_select.columns = row.size() == written.size() ? columns : all;
  return assign_query(scope, target, from_select);
}

}  // namespace

std::vector<bound::Assignment> assign_row(Scope& scope, const catalog::Relation& target,
                                          syntax::List<ColumnTarget> columns, const ExprList& values,
                                          syntax::Overriding overriding) {
  check_columns(target, columns);
  Assignments assignments(scope, target, Command::insert, overriding);
  auto value = values.begin();
  for (const ColumnTarget& column : columns_for(target, columns, values)) assignments.add(column, *value++);
  return assignments.finish();
}

void bind_insert(Scope& scope, const syntax::Insert& insert) {
  const catalog::Relation& target = open_target(scope, *insert.table, Command::insert);
  const RangeVariable& table = add_relation(scope, target, insert.table->alias);
  bound::Modification& modification = *scope.query->modification;
  modification.overriding = bound_overriding(insert.overriding);
  modification.assignments = assign_rows(scope, target, insert);
  scope.visible.push_back({&table});
  if (insert.on_conflict != nullptr) modification.on_conflict = bind_on_conflict(scope, target, *insert.on_conflict);
  bind_returning(scope, table, insert);
}

}  // namespace pgwisp::binding
