#include "sql/bind/policies_and_rules.h"

#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/queries/from.h"
#include "sql/bind/queries/query.h"

namespace pgwisp::binding {
namespace {

using bound::Command;
using catalog::Rule;

constexpr std::string_view rule_row_names[] = {"old", "new"};

bool has_rule_row(Command event, int row) {
  return event == Command::update || event == (row == Rule::old_source ? Command::delete_rows : Command::insert);
}

/// The first column of OLD or NEW in a query that is `levels` inside the one that has them; null if there is none.
const Expr* find_rule_column(const bound::Query& query, int levels, int row) {
  const Expr* found = nullptr;
  bound::for_each_query(query, [&](const bound::Query& inner, int depth) {
    bound::for_each_expr(inner, [&](const ExprPtr& root) {
      bound::contains(*root, [&](const Expr& expr) {
        const auto* column = expr.as<bound::Column>();
        if (found == nullptr && column != nullptr && column->levels_up == levels + depth && column->source == row)
          found = &expr;
        return false;
      });
    });
  });
  return found;
}

/// Only the rows of an INSERT see OLD and NEW, and not its ON CONFLICT or its RETURNING.
void check_rule_row_in_insert(const bound::Query& insert, int row) {
  bound::Query rest;
  rest.targets = insert.targets;
  rest.modification.emplace().on_conflict = insert.modification->on_conflict;
  if (const Expr* column = find_rule_column(rest, 1, row)) {
    throw SqlError(SqlState::undefined_table, "invalid reference to FROM-clause entry for table \"{}\"",
                   rule_row_names[row])
        .at(column->location);
  }
}

void check_rule_row(const bound::Query& action, Command event, int row) {
  if (!reads_rule_row(action, row)) return;
  if (action.command == Command::insert) check_rule_row_in_insert(action, row);
  const int input = inserted_query_of(action);
  const bound::Query& rows = input < 0 ? action : *std::get<bound::SubquerySource>(action.sources[input].what).query;
  if (const Expr* column = rows.set_operation ? find_rule_column(action, 1, row) : nullptr) {
    throw SqlError(SqlState::invalid_column_reference,
                   "UNION/INTERSECT/EXCEPT member statement cannot refer to other relations of same query level")
        .at(column->location);
  }
  const std::string_view name = row == Rule::old_source ? "OLD" : "NEW";
  if (!has_rule_row(event, row)) {
    throw SqlError(SqlState::invalid_object_definition, "ON {} rule cannot use {}",
                   event == Command::select   ? "SELECT"
                   : event == Command::insert ? "INSERT"
                                              : "DELETE",
                   name);
  }
  const auto check_tables = [&](const bound::Query& owner, int levels) {
    for (const bound::CommonTable& table : owner.common_tables) {
      if (find_rule_column(*table.query, levels + 1, row) != nullptr)
        throw SqlError(SqlState::feature_not_supported, "cannot refer to {} within WITH query", name);
    }
  };
  check_tables(action, 1);
  if (input >= 0) check_tables(rows, 2);
}

}  // namespace
}  // namespace pgwisp::binding

namespace pgwisp {

bound::ExprPtr bind_policy_condition(const syntax::Expr* condition, const catalog::Relation& table,
                                     StatementContext& context) {
  binding::Binder binder(context);
  binding::Scope scope(binder, nullptr);
  scope.visible.push_back({&add_relation(scope, table, {})});
  return bound::without_locations(bind_condition(scope, condition, {"policy expressions"}, "POLICY"));
}

bound::ExprPtr bind_rule_condition(const syntax::Expr* condition, const catalog::Relation& relation,
                                   bound::Command event, StatementContext& context) {
  binding::Binder binder(context);
  binding::Scope scope(binder, nullptr);
  for (const int row : {catalog::Rule::old_source, catalog::Rule::new_source}) {
    const binding::RangeVariable& variable = add_relation(scope, relation, {.name = binding::rule_row_names[row]});
    if (binding::has_rule_row(event == bound::Command::select ? bound::Command::delete_rows : event, row))
      scope.visible.push_back({&variable});
  }
  return bound::without_locations(bind_condition(scope, condition, {"WHERE"}));
}

bound::QueryPtr bind_rule_action(const syntax::Query& action, const catalog::Relation& relation, bound::Command event,
                                 StatementContext& context) {
  binding::Binder binder(context, {.is_stored = true});
  binding::Scope scope(binder, nullptr);
  scope.surrounds_action = true;
  for (const std::string_view name : binding::rule_row_names)
    scope.visible.push_back({.variable = &add_relation(scope, relation, {.name = name}), .by_columns = false});
  const bound::QueryPtr query = bind_nested_query(scope, action);
  for (const int row : {catalog::Rule::old_source, catalog::Rule::new_source})
    binding::check_rule_row(*query, event, row);
  return bound::without_locations(query);
}

bool reads_rule_row(const bound::Query& action, int row) {
  return binding::find_rule_column(action, 1, row) != nullptr;
}

int inserted_query_of(const bound::Query& query) {
  if (query.command != bound::Command::insert || query.from.empty()) return -1;
  const int source = query.from.front().source;
  return std::holds_alternative<bound::SubquerySource>(query.sources[source].what) ? source : -1;
}

}  // namespace pgwisp
