// Functions in FROM, ROWS FROM and WITH ORDINALITY.
#include <algorithm>

#include "catalog/transaction.h"
#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/fields.h"
#include "sql/bind/levels.h"
#include "sql/bind/queries/from.h"
#include "sql/bind/queries/sorting.h"

namespace pgwisp::binding {
namespace {

using Declarations = syntax::List<syntax::ColumnDeclaration>;

struct Item {
  ExprPtr expr;
  std::string_view name;
  Declarations declarations;
};

/// `unnest(a, b)` stands for `ROWS FROM (unnest(a), unnest(b))`.
bool is_multiple_unnest(const syntax::FromFunction::Item& item) {
  const auto* call = item.call->as<syntax::Call>();
  return call != nullptr && call->name.name == "unnest" && call->name.schema.empty() && call->args.size() > 1 &&
         call->order_by.empty() && call->filter == nullptr && call->over == nullptr && !call->distinct &&
         !call->variadic && item.columns.empty();
}

std::vector<Item> bind_items(Scope& scope, const syntax::FromFunction& function) {
  const Override clause(scope.clause, function_in_from);
  const Override lateral(scope.in_lateral, true);
  const Override set_call(scope.last_set_call, nullptr);
  std::vector<Item> items;
  const auto add = [&](const syntax::Expr& call, Declarations declarations) {
    const ExprPtr expr = resolve_unknown(scope.binder, bind_value(scope, call));
    if (scope.last_set_call != nullptr && scope.last_set_call != expr) throw nested_set_in_from(*scope.last_set_call);
    scope.last_set_call = nullptr;
    items.push_back({expr, column_name_of(call), declarations});
  };
  for (const syntax::FromFunction::Item& item : function.items) {
    if (!is_multiple_unnest(item)) {
      add(*item.call, item.columns);
      continue;
    }
    syntax::Call single = *item.call->as<syntax::Call>();
    single.name.schema = "pg_catalog";
    for (const syntax::Expr* const& array : item.call->as<syntax::Call>()->args) {
      single.args = {&array, 1};
      add(single, {});
    }
  }
  return items;
}

SqlError bad_declarations(Declarations declarations, std::string_view message) {
  return SqlError(SqlState::syntax_error, "{}", message).at(declarations[0].location);
}

/// Gives the list after the alias to the one function that it can be for.
void attach_declarations(const syntax::FromFunction& function, std::vector<Item>& items) {
  const Declarations declarations = function.columns;
  if (declarations.empty()) return;
  if (items.size() != 1) {
    throw bad_declarations(
        declarations, function.rows_from ? "ROWS FROM() with multiple functions cannot have a column definition list"
                                         : "UNNEST() with multiple arguments cannot have a column definition list");
  }
  if (!items[0].declarations.empty()) {
    throw bad_declarations(declarations, "multiple column definition lists are not allowed for the same function");
  }
  if (function.with_ordinality) {
    throw bad_declarations(declarations, "WITH ORDINALITY cannot be used with a column definition list");
  }
  items[0].declarations = declarations;
}

Fields declared_fields(Binder& binder, Declarations declarations) {
  if (declarations.size() > catalog::max_columns) {
    throw SqlError(SqlState::too_many_columns, "column definition lists can have at most {} entries",
                   catalog::max_columns);
  }
  Fields fields;
  for (const syntax::ColumnDeclaration& column : declarations) {
    if (column.type->is_set) {
      throw SqlError(SqlState::invalid_table_definition, "column \"{}\" cannot be declared SETOF", column.name)
          .at(column.location);
    }
    if (std::ranges::count(fields, column.name, &bound::SourceColumn::name) > 0) {
      throw SqlError(SqlState::duplicate_column, "column name \"{}\" specified more than once", column.name);
    }
    ValueType type = bind_type(*column.type, binder.context);
    if (!column.collation.name.empty()) type.collation = bind_collation(column.collation, binder.context);
    fields.push_back({std::string(column.name), type});
  }
  return fields;
}

/// Nothing if the function gives one plain value.
std::optional<Fields> fields_of_item(Binder& binder, const Item& item) {
  const bool is_record = item.expr->type.oid == oid::record;
  std::optional<Fields> fields = fields_of(binder, *item.expr);
  if (item.declarations.empty()) {
    if (fields || !is_record) return fields;
    throw SqlError(SqlState::syntax_error, "a column definition list is required for functions returning \"record\"")
        .at(start_of(*item.expr));
  }
  if (!is_record && !fields) {
    throw bad_declarations(item.declarations,
                           "a column definition list is only allowed for functions returning \"record\"");
  }
  if (fields) {
    throw bad_declarations(
        item.declarations,
        is_record ? "a column definition list is redundant for a function with OUT parameters"
                  : "a column definition list is redundant for a function returning a named composite type");
  }
  return declared_fields(binder, item.declarations);
}

std::string_view scalar_name(const Binder& binder, const Item& item, std::string_view alias) {
  if (const auto* call = item.expr->as<bound::Call>()) {
    for (const catalog::RoutineParameter& parameter : binder.catalog.routine(call->function).parameters) {
      if (parameter.is_output() && !parameter.name.empty()) return parameter.name;
    }
  }
  return alias.empty() ? item.name : alias;
}

}  // namespace

RangeVariable& add_function(Scope& scope, const syntax::FromFunction& function) {
  Binder& binder = scope.binder;
  std::vector<Item> items = bind_items(scope, function);
  attach_declarations(function, items);

  bound::FunctionSource calls{.with_ordinality = function.with_ordinality};
  bound::Source source{.lateral = function.lateral};
  for (const Item& item : items) {
    source.lateral |= find_own_column(*item.expr) != nullptr;
    if (const std::optional<Fields> fields = fields_of_item(binder, item)) {
      calls.items.push_back({item.expr, static_cast<int>(fields->size()), true});
      source.columns.insert(source.columns.end(), fields->begin(), fields->end());
    } else {
      calls.items.push_back({item.expr});
      const std::string_view name = scalar_name(binder, item, items.size() == 1 ? function.alias.name : "");
      source.columns.push_back({std::string(name), item.expr->type});
    }
    if (source.columns.size() > max_keys) {
      throw SqlError(SqlState::too_many_columns, "functions in FROM can return at most {} columns", max_keys);
    }
  }
  if (function.with_ordinality) source.columns.push_back({"ordinality", int8_type});
  const bool is_alone = items.size() == 1 && !function.with_ordinality;
  const bool is_scalar = is_alone && !calls.items[0].is_composite;
  source.what = std::move(calls);

  RangeVariable& variable = add_aliased_source(scope, std::move(source), function.alias, items[0].name);
  variable.is_scalar = is_scalar;
  if (is_alone) variable.row_type = binder.base_type(items[0].expr->type.oid).oid;
  return variable;
}

}  // namespace pgwisp::binding
