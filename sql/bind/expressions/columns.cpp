#include "sql/bind/expressions/columns.h"

#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/built_in/virtual_table.h"
#include "catalog/transaction.h"
#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/fields.h"
#include "sql/bind/writes/changes.h"
#include "types/text/keywords.h"

namespace pgwisp::binding {
namespace {

struct SystemColumn {
  std::string_view name;
  Oid type;
};

/// Column -1 comes first.
constexpr SystemColumn system_columns[] = {{"ctid", oid::tid}, {"xmin", oid::xid}, {"cmin", oid::cid},
                                           {"xmax", oid::xid}, {"cmax", oid::cid}, {"tableoid", oid::oid}};

/// A range variable, seen from a query that is `levels_up` inside its own.
struct Found {
  const Scope* scope = nullptr;
  const RangeVariable* variable = nullptr;
  int levels_up = 0;
};

std::string join_names(syntax::Names names) {
  std::string text;
  for (const std::string_view name : names) text.append(text.empty() ? "" : ".").append(name);
  return text;
}

SqlError ambiguous_column(std::string_view name, int location) {
  return SqlError(SqlState::ambiguous_column, "column reference \"{}\" is ambiguous", name).at(location);
}

bool is_in_reach(const Scope& scope, const Visibility& entry) { return !entry.lateral_only || scope.in_lateral; }

void check_lateral_use(const Visibility& entry, int location) {
  if (!entry.lateral_only || entry.lateral_allowed) return;
  throw SqlError(SqlState::invalid_column_reference, "invalid reference to FROM-clause entry for table \"{}\"",
                 entry.variable->name)
      .at(location);
}

ExprPtr column_in(const Found& table, std::string_view name, int location) {
  const VisibleColumn* match = nullptr;
  for (const VisibleColumn& column : table.variable->columns) {
    if (column.name != name) continue;
    if (match != nullptr) throw ambiguous_column(name, location);
    match = &column;
  }
  if (match != nullptr) return column_value(*table.scope, *match, table.levels_up, location);
  if (!table.variable->has_system_columns) return nullptr;
  const auto* system = std::ranges::find(system_columns, name, &SystemColumn::name);
  if (system == std::end(system_columns)) return nullptr;
  const int number = -1 - static_cast<int>(system - system_columns);
  return make_expr(bound::Column{table.levels_up, table.variable->source, number}, {system->type}, {}, location);
}

ExprPtr column_at_level(const Scope& scope, int levels_up, std::string_view name, int location) {
  ExprPtr match;
  for (const Visibility& entry : scope.visible) {
    if (!entry.by_columns || !is_in_reach(scope, entry)) continue;
    ExprPtr column = column_in({&scope, entry.variable, levels_up}, name, location);
    if (column == nullptr) continue;
    if (match != nullptr) throw ambiguous_column(name, location);
    check_lateral_use(entry, location);
    match = std::move(column);
  }
  return match;
}

ExprPtr unqualified_column(const Scope& start, std::string_view name, int location) {
  int levels_up = 0;
  for (const Scope* scope = &start; scope != nullptr; scope = scope->parent) {
    if (ExprPtr column = column_at_level(*scope, levels_up++, name, location)) return column;
  }
  return nullptr;
}

/// Finds `table`, `schema.table` or `database.schema.table`.
Found find_table(const Scope& start, syntax::Names names, int location) {
  const catalog::Transaction& catalog = start.binder.catalog;
  if (names.size() > 3) {
    throw SqlError(SqlState::syntax_error, "improper qualified name (too many dotted names): {}", join_names(names))
        .at(location);
  }
  const catalog::Relation* relation = nullptr;
  if (names.size() > 1) {
    relation = catalog.find_relation(catalog::QualifiedName::from_parts(names, location));
    if (relation == nullptr) return {};
  }
  Found found;
  for (const Scope* scope = &start; scope != nullptr; scope = scope->parent, ++found.levels_up) {
    for (const Visibility& entry : scope->visible) {
      if (!entry.by_name || !is_in_reach(*scope, entry)) continue;
      if (relation != nullptr ? entry.variable->relation != relation->oid : entry.variable->name != names[0]) continue;
      if (found.variable != nullptr) {
        throw SqlError(SqlState::ambiguous_alias, "table reference \"{}\" is ambiguous", names.back()).at(location);
      }
      check_lateral_use(entry, location);
      found.scope = scope;
      found.variable = entry.variable;
    }
    if (found.variable != nullptr) break;
  }
  return found;
}

SqlError missing_table(const Scope& start, std::string_view name, int location) {
  for (const Scope* scope = &start; scope != nullptr; scope = scope->parent) {
    for (const RangeVariable& variable : scope->variables) {
      const auto* relation = variable.source >= 0
                                 ? std::get_if<bound::RelationSource>(&scope->query->sources[variable.source].what)
                                 : nullptr;
      const catalog::Object* table = relation != nullptr ? start.binder.catalog.find(relation->relation) : nullptr;
      if (variable.name != name && (table == nullptr || table->name != name)) continue;
      SqlError error(SqlState::undefined_table, "invalid reference to FROM-clause entry for table \"{}\"", name);
      if (variable.name == name) return error.hint("It is out of reach from this part of the query.").at(location);
      return error.hint("Perhaps you meant to reference the table alias \"{}\".", variable.name).at(location);
    }
  }
  const bool is_later =
      start.in_returning && (name == "old" || name == "new") && !changes::returning_old_and_new.apply();
  return SqlError(SqlState::undefined_table, "missing FROM-clause entry for table \"{}\"", name)
      .found_in(is_later ? std::optional(changes::returning_old_and_new) : std::nullopt)
      .at(location);
}

ExprPtr whole_row(const Found& table, int location) {
  const RangeVariable& variable = *table.variable;
  if (variable.is_scalar) return column_value(*table.scope, variable.columns[0], table.levels_up, location);
  if (variable.source >= 0) {
    return make_expr(bound::Column{table.levels_up, variable.source, bound::column_number::whole_row},
                     {variable.row_type}, {}, location);
  }
  bound::RowConstructor row;
  ExprList fields;
  for (const VisibleColumn& column : variable.columns) {
    row.names.emplace_back(column.name);
    fields.push_back(column_value(*table.scope, column, table.levels_up, location));
  }
  return make_expr(std::move(row), {variable.row_type}, std::move(fields), location);
}

ExprPtr read_through(const Found& table, const ExprPtr& column) {
  const std::optional<bound::Returned>& returned = table.variable->returned;
  return returned ? make_expr(*returned, column->type, {column}, column->location) : column;
}

/// Null if the query has nothing of that name.
ExprPtr find_reference(Scope& scope, const syntax::ColumnRef& reference) {
  const syntax::Names names = reference.names;
  const int location = reference.location;
  if (names.size() == 1 && !reference.star) {
    if (ExprPtr column = unqualified_column(scope, names[0], location)) return column;
  }
  const bool names_a_row = reference.star || names.size() == 1;
  const Found table = find_table(scope, names_a_row ? names : names.first(names.size() - 1), location);
  if (table.variable == nullptr) return nullptr;
  if (names_a_row) return read_through(table, whole_row(table, location));
  if (ExprPtr column = column_in(table, names.back(), location)) return read_through(table, column);
  return try_call_as_field(scope, names.back(), read_through(table, whole_row(table, location)), location);
}

/// Those in which a system table of the query, or of an outer one, has a column that it lacks in the chosen version.
std::optional<Versions> versions_with_column(const Scope& innermost, std::string_view name) {
  for (const Scope* scope = &innermost; scope != nullptr; scope = scope->parent) {
    for (const bound::Source& source : scope->query->sources) {
      const auto* named = std::get_if<bound::RelationSource>(&source.what);
      const auto* relation =
          named != nullptr ? scope->binder.catalog.find<catalog::Relation>(named->relation) : nullptr;
      if (relation == nullptr || relation->virtual_table == nullptr) continue;
      if (const auto versions = relation->virtual_table->versions_of_absent_column(name)) return versions;
    }
  }
  return std::nullopt;
}

SqlError missing_reference(const Scope& scope, const syntax::ColumnRef& reference) {
  const syntax::Names names = reference.names;
  const int location = reference.location;
  if (reference.star) return missing_table(scope, names.back(), location);
  if (names.size() == 1) {
    const std::optional<Versions> others = versions_with_column(scope, names[0]);
    return SqlError(SqlState::undefined_column, "column \"{}\" does not exist", names[0])
        .found_in(others ? others : versions_with_keyword(names[0]))
        .at(location);
  }
  const syntax::Names table = names.first(names.size() - 1);
  if (find_table(scope, table, location).variable == nullptr) return missing_table(scope, table.back(), location);
  return SqlError(SqlState::undefined_column, "column {}.{} does not exist", table.back(), names.back())
      .found_in(versions_with_column(scope, names.back()))
      .at(location);
}

void add_columns(const Found& table, int location, std::vector<bound::Target>& targets) {
  for (const VisibleColumn& column : table.variable->columns) {
    if (!column.in_star) continue;
    const ExprPtr value = column_value(*table.scope, column, table.levels_up, location);
    targets.push_back({std::string(column.name), read_through(table, value)});
  }
}

}  // namespace

ExprPtr column_value(const Scope& scope, const VisibleColumn& column, int levels_up, int location) {
  if (column.computed != nullptr) {
    ExprPtr value = bound::moved_inward(column.computed, levels_up);
    return value->is<bound::Constant>() ? value : make_expr(value->node, value->type, value->args, location);
  }
  const ValueType type = scope.query->sources[column.source].columns[column.number - 1].type;
  return make_expr(bound::Column{levels_up, column.source, column.number}, type, {}, location);
}

ExprPtr find_local_column(Scope& scope, std::string_view name, int location) {
  return column_at_level(scope, 0, name, location);
}

ExprPtr bind_column(Scope& scope, const syntax::ColumnRef& reference) {
  Binder& binder = scope.binder;
  const syntax::Names names = reference.names;
  if (!scope.clause.allows_columns) {
    throw SqlError(SqlState::feature_not_supported, "cannot use column reference in {}{}", scope.clause.name,
                   scope.clause.name.ends_with("expression") ? "" : " expression")
        .at(reference.location);
  }
  if (binder.domain_value.oid != oid::none && names.size() == 1 && names[0] == "value") {
    ++binder.domain_value_reads;
    return make_expr(bound::Subject{}, binder.domain_value, {}, reference.location);
  }
  Variables* variables = binder.options.variables;
  if (variables != nullptr && variables->hides_columns()) {
    if (ExprPtr variable = variables->find(names, reference.location)) return variable;
  }
  ExprPtr value = find_reference(scope, reference);
  if (variables != nullptr && (value == nullptr || variables->conflicts_with_columns())) {
    ExprPtr variable = variables->find(names, reference.location);
    if (variable != nullptr && value != nullptr) {
      throw ambiguous_column(join_names(names), reference.location).detail("It names both a variable and a column.");
    }
    if (variable != nullptr) return variable;
  }
  if (value == nullptr) throw missing_reference(scope, reference);
  return value;
}

std::optional<std::vector<bound::Target>> expand_star(Scope& scope, const syntax::Expr& expr) {
  if (const auto* path = expr.as<syntax::Indirection>();
      path && path->selectors.back().form == syntax::Selector::star) {
    const auto before_star = path->selectors.first(path->selectors.size() - 1);
    return expand_fields(scope.binder, bind_selectors(scope, bind_value(scope, *path->value), before_star));
  }
  const auto* reference = expr.as<syntax::ColumnRef>();
  if (reference == nullptr || !reference->star) return std::nullopt;

  std::vector<bound::Target> targets;
  if (!reference->names.empty()) {
    const Found table = find_table(scope, reference->names, expr.location);
    // A routine may have a variable of that name too, as a trigger's has.
    Variables* variables = scope.binder.options.variables;
    const bool may_be_variable = table.variable != nullptr && table.variable->returned && variables != nullptr &&
                                 variables->find(reference->names, expr.location) != nullptr;
    if (table.variable == nullptr || may_be_variable)
      return expand_fields(scope.binder, bind_column(scope, *reference));
    add_columns(table, expr.location, targets);
    return targets;
  }
  if (std::ranges::none_of(scope.visible, &Visibility::by_columns)) {
    throw SqlError(SqlState::syntax_error, "SELECT * with no tables specified is not valid").at(expr.location);
  }
  for (const Visibility& entry : scope.visible) {
    if (entry.by_columns) add_columns({&scope, entry.variable}, expr.location, targets);
  }
  return targets;
}

bool is_system_column(std::string_view name) {
  return std::ranges::count(system_columns, name, &SystemColumn::name) > 0;
}

std::string_view column_name(const bound::Source& source, int number) {
  if (number == bound::column_number::whole_row) return "*";
  return number > 0 ? std::string_view(source.columns[number - 1].name) : system_columns[-1 - number].name;
}

}  // namespace pgwisp::binding
