#include <algorithm>
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/definitions.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "sql/deparse/sql_text.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {
namespace {

using catalog::Constraint;
using catalog::ConstraintKind;
using catalog::ReferentialAction;
using catalog::Relation;

std::string column_list(const Relation& table, const std::vector<int>& columns) {
  std::string text;
  for (const int number : columns) text += (text.empty() ? "(" : ", ") + quote_identifier(table.column(number).name);
  return text + ")";
}

std::string foreign_key_columns(const Relation& table, const std::vector<int>& columns, bool has_period) {
  std::string text = column_list(table, columns);
  if (has_period) text.insert(text.size() - quote_identifier(table.column(columns.back()).name).size() - 1, "PERIOD ");
  return text;
}

std::string included_columns(const Relation& table, const catalog::IndexDefinition& index) {
  return index.included_columns.empty() ? "" : " INCLUDE " + column_list(table, index.included_columns);
}

std::string action_clause(const std::string& event, ReferentialAction action) {
  switch (action) {
    case ReferentialAction::restrict: return event + "RESTRICT";
    case ReferentialAction::cascade: return event + "CASCADE";
    case ReferentialAction::set_null: return event + "SET NULL";
    case ReferentialAction::set_default: return event + "SET DEFAULT";
    default: return "";
  }
}

std::string foreign_key(const catalog::Transaction& catalog, const Constraint& constraint, const Relation& table) {
  const catalog::ForeignKey& key = constraint.references;
  const Relation& referenced = catalog.relation(key.table);
  return "FOREIGN KEY " + foreign_key_columns(table, constraint.columns, constraint.has_period) + " REFERENCES " +
         object_name(catalog, referenced) + foreign_key_columns(referenced, key.columns, constraint.has_period) +
         (key.match_full ? " MATCH FULL" : "") + action_clause(" ON UPDATE ", key.on_update) +
         action_clause(" ON DELETE ", key.on_delete) +
         (key.delete_sets.empty() ? "" : " " + column_list(table, key.delete_sets));
}

std::string unique_key(const catalog::Transaction& catalog, const Constraint& constraint, const Relation& table) {
  const catalog::IndexDefinition& index = catalog.relation(constraint.index).index;
  std::string columns = column_list(table, constraint.columns);
  if (constraint.has_period) columns.insert(columns.size() - 1, " WITHOUT OVERLAPS");
  return (constraint.kind == ConstraintKind::primary_key ? "PRIMARY KEY " : "UNIQUE ") +
         std::string(index.nulls_not_distinct ? "NULLS NOT DISTINCT " : "") + columns + included_columns(table, index);
}

/// In parentheses after the word; nothing if there are none.
std::string option_list(std::string_view word, const std::vector<catalog::Option>& options) {
  std::string text;
  for (const auto& [name, value] : options) {
    text += (text.empty() ? std::string(word) + " (" : ", ") + quote_identifier(name) + "=";
    text += quote_identifier(value) == value ? value : string_literal(value);
  }
  return text.empty() ? text : text + ")";
}

std::string storage_options(const std::vector<catalog::Option>& options) { return option_list(" WITH", options); }

std::string key_options(const catalog::Transaction& catalog, const catalog::IndexKey& key) {
  std::string text;
  if (key.collation != oid::none && key.collation != key.expr->type.collation) {
    text += " COLLATE " + object_name(catalog, catalog.get<catalog::CollationDefinition>(key.collation));
  }
  if (has_other_than_default_class(catalog, key) || !key.class_options.empty()) {
    text += " " + object_name(catalog, catalog.get<catalog::OperatorClass>(key.written_class()));
    text += option_list("", key.class_options);
  }
  if (key.order.descending) text += " DESC";
  if (key.order.nulls_first != key.order.descending) text += key.order.nulls_first ? " NULLS FIRST" : " NULLS LAST";
  return text;
}

std::string exclusion(StatementContext& context, const Constraint& constraint, const Relation& table, Style style) {
  const catalog::Transaction& catalog = context.catalog();
  const Relation& index = catalog.relation(constraint.index);
  std::string text = "EXCLUDE USING " + quote_identifier(index.index.method);
  int position = 0;
  for (const catalog::IndexKey& key : index.index.keys) {
    text += position++ == 0 ? " (" : ", ";
    text += index_column(context, index, position, style) + key_options(catalog, key);
    text += " WITH " + operator_name(catalog, key.exclusion_operator);
  }
  text += ")" + included_columns(table, index.index) + storage_options(index.options);
  if (index.index.predicate) text += " WHERE (" + expression(context, *index.index.predicate, &table, style) + ")";
  return text;
}

}  // namespace

std::string constraint_definition(StatementContext& context, const Constraint& constraint, const Relation* table,
                                  Style style) {
  std::string text;
  if (constraint.kind == ConstraintKind::check) {
    text = "CHECK (" + expression(context, *constraint.check, table, style) +
           (constraint.no_inherit ? ") NO INHERIT" : ")");
  } else if (constraint.kind == ConstraintKind::not_null) {
    text = "NOT NULL";
    if (table != nullptr) text += " " + quote_identifier(table->column(constraint.columns.front()).name);
    if (constraint.no_inherit) text += " NO INHERIT";
  } else if (constraint.kind == ConstraintKind::foreign_key) {
    text = foreign_key(context.catalog(), constraint, *table);
  } else if (constraint.kind == ConstraintKind::exclusion) {
    text = exclusion(context, constraint, *table, style);
  } else if (constraint.kind == ConstraintKind::trigger) {
    text = "TRIGGER";
  } else {
    text = unique_key(context.catalog(), constraint, *table);
  }
  if (constraint.deferrable) text += " DEFERRABLE";
  if (constraint.initially_deferred) text += " INITIALLY DEFERRED";
  if (!constraint.validated) text += constraint.enforced ? " NOT VALID" : " NOT ENFORCED";
  return text;
}

std::string index_column(StatementContext& context, const Relation& index, int position, Style style) {
  const catalog::IndexDefinition& definition = index.index;
  const Relation& table = context.catalog().relation(definition.table);
  const std::size_t offset = static_cast<std::size_t>(position) - 1;
  if (offset >= definition.keys.size()) {
    const std::size_t included = offset - definition.keys.size();
    return included < definition.included_columns.size()
               ? quote_identifier(table.column(definition.included_columns[included]).name)
               : "";
  }
  const catalog::IndexKey& key = definition.keys[offset];
  if (key.column != 0) return quote_identifier(table.column(key.column).name);
  const std::string text = expression(context, *key.expr, &table, style);
  return looks_like_call(*key.expr) ? text : "(" + text + ")";
}

std::string index_definition(StatementContext& context, const Relation& index, Style style) {
  const catalog::Transaction& catalog = context.catalog();
  const catalog::IndexDefinition& definition = index.index;
  const Relation& table = catalog.relation(definition.table);
  const bool is_unique = definition.unique || definition.without_overlaps;
  std::string text = (is_unique ? "CREATE UNIQUE INDEX " : "CREATE INDEX ") + quote_identifier(index.name) +
                     (index.is_partitioned() ? " ON ONLY " : " ON ") +
                     (style.pretty ? object_name(catalog, table) : qualified_name(catalog, table)) + " USING " +
                     quote_identifier(definition.method);
  int position = 0;
  for (const catalog::IndexKey& key : definition.keys) {
    text += position++ == 0 ? " (" : ", ";
    text += index_column(context, index, position, style) + key_options(catalog, key);
  }
  text += ")" + included_columns(table, definition);
  if (definition.nulls_not_distinct) text += " NULLS NOT DISTINCT";
  text += storage_options(index.options);
  if (definition.predicate) text += " WHERE " + expression(context, *definition.predicate, &table, style);
  return text;
}

std::string view_definition(StatementContext& context, const Relation& view, Style style) {
  std::vector<std::string> names;
  names.reserve(view.columns.size());
  for (const catalog::Column& column : view.columns) names.push_back(column.name);
  return query(context, *view.query, style, names) + ";";
}

}  // namespace pgwisp::deparse
