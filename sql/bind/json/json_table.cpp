// JSON_TABLE.
#include <algorithm>
#include <set>

#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/json/json_forms.h"
#include "sql/bind/json/json_values.h"
#include "sql/bind/levels.h"
#include "sql/bind/queries/from.h"
#include "sql/bind/queries/sorting.h"
#include "types/json/jsonb.h"

namespace pgwisp::binding {
namespace {

using bound::JsonTable;
using syntax::JsonColumn;

void require_unique_json_names(const JsonColumn& column, std::set<std::string_view>& names) {
  check_stack_depth();
  if (!column.name.empty() && !names.insert(column.name).second) {
    throw SqlError(SqlState::duplicate_alias, "duplicate JSON_TABLE column or path name: {}", column.name)
        .at(column.location);
  }
  for (const JsonColumn& inner : column.columns()) require_unique_json_names(inner, names);
}

/// Whether a column of the type takes a whole JSON value, as JSON_QUERY does, rather than a scalar.
bool takes_whole_json(const Type& type) {
  return type.oid == oid::json || type.oid == oid::jsonb || type.is_array() || type.kind == TypeKind::composite;
}

ExprPtr bind_json_column(Scope& scope, const JsonColumn& column) {
  Binder& binder = scope.binder;
  syntax::JsonClauses clauses = column.clauses;
  if (clauses.syntax == sql_json::Syntax::value &&
      takes_whole_json(binder.base_type(bind_type(*clauses.returning.type, binder.context).oid)))
    clauses.syntax = sql_json::Syntax::query;
  bound::JsonQuery query{.column = std::string(column.name), .document = null_of({oid::jsonb})};
  if (clauses.path == nullptr) {
    Buffer member;
    member.append("$.");
    write_json_string(member, column.name);
    query.path = read_constant(binder, member.view(), {oid::jsonpath});
  }
  return bind_json_clauses(scope, clauses, std::move(query), column.location);
}

class JsonPathBinder {
 public:
  JsonPathBinder(Scope& scope, JsonTable& table) : scope_(scope), table_(table) {}

  void add(const JsonColumn& written, int depth) {
    check_stack_depth();
    JsonTable::Path path{
        written.name.empty() ? fmt::format("json_table_path_{}", unnamed_paths_++) : std::string(written.name),
        convert(scope_.binder, bind_value(scope_, *written.clauses.path), {oid::jsonpath}, CastContext::implicit),
        depth};
    bool has_ordinality = false;
    for (const JsonColumn& column : written.columns()) {
      if (column.form == JsonColumn::path) continue;
      const bool is_ordinality = column.form == JsonColumn::ordinality;
      if (is_ordinality && std::exchange(has_ordinality, true))
        throw SqlError(SqlState::syntax_error, "only one FOR ORDINALITY column is allowed").at(column.location);
      path.columns.push_back({std::string(column.name), is_ordinality ? nullptr : bind_json_column(scope_, column)});
    }
    table_.paths.push_back(std::move(path));
    for (const JsonColumn& column : written.columns()) {
      if (column.form == JsonColumn::path) add(column, depth + 1);
    }
  }

 private:
  Scope& scope_;
  JsonTable& table_;
  int unnamed_paths_ = 0;
};

JsonTable bind_json_table(Scope& scope, const syntax::FromJsonTable& written) {
  const sql_json::Behavior on_error =
      written.on_error.is_written ? written.on_error.behavior : sql_json::Behavior::empty_array;
  if (on_error != sql_json::Behavior::error && on_error != sql_json::Behavior::empty_array) {
    throw SqlError(SqlState::syntax_error, "invalid ON ERROR behavior")
        .detail("JSON_TABLE itself takes only EMPTY or ERROR.")
        .at(written.on_error.location);
  }
  std::set<std::string_view> names;
  require_unique_json_names(written.root, names);

  const Override clause(scope.clause, function_in_from);
  const Override lateral(scope.in_lateral, true);
  const Override set_call(scope.last_set_call, nullptr);
  JsonTable table{{.on_error = on_error},
                  bind_json_document(scope, written.document, oid::jsonb),
                  bind_json_passing(scope, written.passing)};
  JsonPathBinder(scope, table).add(written.root, 0);
  if (scope.last_set_call != nullptr) throw nested_set_in_from(*scope.last_set_call);
  return table;
}

}  // namespace

RangeVariable& add_json_table(Scope& scope, const syntax::FromJsonTable& written) {
  const JsonTable table = bind_json_table(scope, written);
  const ExprPtr call = table.to_call(written.location);
  bound::Source source{.lateral = written.lateral || find_own_column(*call) != nullptr};
  for (const JsonTable::Path& path : table.paths) {
    for (const JsonTable::Column& column : path.columns)
      source.columns.push_back({column.name, column.query ? column.query->type : int4_type});
  }
  const std::size_t count = source.columns.size();
  if (count > max_keys) {
    throw SqlError(SqlState::too_many_columns, "functions in FROM can return at most {} columns", max_keys)
        .at(written.location);
  }
  if (written.alias.columns.size() > count) {
    throw SqlError(SqlState::invalid_column_reference,
                   "JSON_TABLE function has {} columns available but {} columns specified", count,
                   written.alias.columns.size());
  }
  source.what = bound::FunctionSource{.items = {{call, static_cast<int>(count), true}}};
  return add_aliased_source(scope, std::move(source), written.alias, "json_table");
}

}  // namespace pgwisp::binding
