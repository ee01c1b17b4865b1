// XMLTABLE.
#include <algorithm>

#include "catalog/bound/xml_table.h"
#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/xml.h"
#include "sql/bind/levels.h"
#include "sql/bind/queries/from.h"
#include "sql/bind/queries/sorting.h"

namespace pgwisp::binding {
namespace {

using bound::XmlTable;

ExprPtr bind_xml_table_operand(Scope& scope, const syntax::Expr* expr, ValueType type = {oid::text}) {
  return expr != nullptr ? bind_xml_operand(scope, *expr, type, "XMLTABLE") : nullptr;
}

void add_xml_column(Scope& scope, const syntax::FromXmlTable::Column& written, XmlTable& table) {
  XmlTable::Column column{std::string(written.name), int4_type, written.type == nullptr, written.not_null};
  if (column.is_ordinality && std::ranges::any_of(table.columns, &XmlTable::Column::is_ordinality))
    throw SqlError(SqlState::syntax_error, "only one FOR ORDINALITY column is allowed").at(written.location);
  if (!column.is_ordinality && written.type->is_set) {
    throw SqlError(SqlState::invalid_table_definition, "column \"{}\" cannot be declared SETOF", column.name)
        .at(written.location);
  }
  if (!column.is_ordinality) column.type = bind_type(*written.type, scope.binder.context);
  column.path = bind_xml_table_operand(scope, written.path);
  column.default_value = bind_xml_table_operand(scope, written.default_value, column.type);
  if (std::ranges::count(table.columns, column.name, &XmlTable::Column::name) > 0)
    throw SqlError(SqlState::syntax_error, "column name \"{}\" is not unique", column.name).at(written.location);
  table.columns.push_back(std::move(column));
}

void add_xml_namespace(Scope& scope, const syntax::XmlItem& written, XmlTable& table) {
  ExprPtr uri = bind_xml_table_operand(scope, written.value);
  check_interrupts(static_cast<int>(table.namespaces.size() / 16));
  if (std::ranges::count(table.namespaces, written.name, &XmlTable::Namespace::prefix) > 0) {
    if (written.name.empty())
      throw SqlError(SqlState::syntax_error, "only one default namespace is allowed").at(written.location);
    throw SqlError(SqlState::syntax_error, "namespace name \"{}\" is not unique", written.name).at(written.location);
  }
  table.namespaces.push_back({std::string(written.name), std::move(uri)});
}

XmlTable bind_xml_table(Scope& scope, const syntax::FromXmlTable& written) {
  const Override clause(scope.clause, function_in_from);
  const Override lateral(scope.in_lateral, true);
  if (written.columns.size() > max_keys) {
    throw SqlError(SqlState::too_many_columns, "functions in FROM can return at most {} columns", max_keys)
        .at(written.location);
  }
  XmlTable table{bind_xml_table_operand(scope, written.row_path),
                 bind_xml_table_operand(scope, written.document, {oid::xml})};
  for (const syntax::FromXmlTable::Column& column : written.columns) add_xml_column(scope, column, table);
  for (const syntax::XmlItem& item : written.namespaces) add_xml_namespace(scope, item, table);
  return table;
}

}  // namespace

RangeVariable& add_xml_table(Scope& scope, const syntax::FromXmlTable& table) {
  const XmlTable parts = bind_xml_table(scope, table);
  if (table.alias.columns.size() > parts.columns.size()) {
    throw SqlError(SqlState::invalid_column_reference,
                   "XMLTABLE function has {} columns available but {} columns specified", parts.columns.size(),
                   table.alias.columns.size());
  }
  const ExprPtr call = call_xml_form(scope.binder, Intrinsic::xml_table, parts.to_args(), table.location);
  bound::Source source{.what = bound::FunctionSource{.items = {{call, static_cast<int>(parts.columns.size()), true}}},
                       .lateral = table.lateral || find_own_column(*call) != nullptr};
  for (const XmlTable::Column& column : parts.columns) source.columns.push_back({column.name, column.type});
  return add_aliased_source(scope, std::move(source), table.alias, "xmltable");
}

}  // namespace pgwisp::binding
