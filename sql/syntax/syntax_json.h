#pragma once

#include "sql/syntax/syntax_query.h"
#include "types/json/sql/forms.h"

/// The forms of SQL/JSON.
namespace pgwisp::syntax {

struct JsonFormat {
  sql_json::Format format = sql_json::Format::none;
  int location = -1;
};

/// `value [FORMAT JSON]`, with the key before it in an object, or the name after it in PASSING.
struct JsonValue {
  const Expr* expr = nullptr;
  JsonFormat format;
  const Expr* key = nullptr;
  std::string_view name;
};

struct JsonReturning {
  /// Null if there is no such clause.
  const TypeName* type = nullptr;
  JsonFormat format;
};

struct JsonConstructor : NodeOf<Expr, ExprKind::json_constructor> {
  sql_json::Options options;
  List<JsonValue> values;
  JsonReturning returning;
  /// Of an aggregate: its ORDER BY, FILTER and OVER.
  Call clauses;
  /// JSON_ARRAY of a query has only this, a subquery that calls JSON_ARRAYAGG.
  const Expr* subquery = nullptr;
};

/// IS JSON.
struct JsonTest : NodeOf<Expr, ExprKind::json_test> {
  sql_json::Options options;
  const Expr* value = nullptr;
};

/// ON EMPTY or ON ERROR.
struct JsonBehavior {
  bool is_written = false;
  sql_json::Behavior behavior = sql_json::Behavior::null;
  /// After DEFAULT.
  const Expr* value = nullptr;
  int location = -1;
};

/// What a query function and a column of JSON_TABLE share.
struct JsonClauses {
  sql_json::Syntax syntax = sql_json::Syntax::value;
  /// Null in a column that has none.
  const Expr* path = nullptr;
  JsonReturning returning;
  sql_json::Wrapper wrapper = sql_json::Wrapper::unspecified;
  bool omits_quotes = false;
  JsonBehavior on_empty;
  JsonBehavior on_error;
};

/// JSON_EXISTS, JSON_QUERY or JSON_VALUE.
struct JsonQuery : NodeOf<Expr, ExprKind::json_query> {
  JsonValue document;
  List<JsonValue> passing;
  JsonClauses clauses;
};

/// A column of JSON_TABLE, or a path with its columns.
struct JsonColumn {
  enum Form : std::uint8_t { ordinality, computed, path };
  Form form = computed;
  /// That of a path may be empty.
  std::string_view name;
  JsonClauses clauses;
  const JsonColumn* first_column = nullptr;
  std::size_t column_count = 0;
  int location = -1;

  List<JsonColumn> columns() const { return {first_column, column_count}; }
};

struct FromJsonTable : NodeOf<FromItem, FromKind::json_table> {
  JsonValue document;
  List<JsonValue> passing;
  JsonColumn root;
  JsonBehavior on_error;
  bool lateral = false;
};

}  // namespace pgwisp::syntax
