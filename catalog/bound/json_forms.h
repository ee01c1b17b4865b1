#pragma once

#include "catalog/bound/expression.h"
#include "types/json/sql/forms.h"

/// The args of the calls that stand for SQL/JSON's query functions and JSON_TABLE. What is no expression becomes
/// constants, which every rewriting of a call leaves as they are.
namespace pgwisp::bound {

/// The form that the expression is a call of, or none.
Intrinsic json_form_of(const Expr& expr);
/// What an item of FROM is called if it is a form and has no alias; empty for any other expression.
std::string_view json_source_name(const Expr& expr);
/// Of a call of any form.
sql_json::Options json_options_of(const Expr& call);
ExprPtr make_json_form(Intrinsic form, sql_json::Options options, ValueType type, ExprList args, int location = -1);

/// An entry of PASSING.
struct JsonArgument {
  std::string name;
  ExprPtr value;
};

/// JSON_EXISTS, JSON_QUERY or JSON_VALUE.
struct JsonQuery {
  sql_json::Options options;
  ValueType type;
  /// In JSON_TABLE, the column that it computes. The document is then NULL, and the table has the arguments.
  std::string column;
  ExprPtr document;
  ExprPtr path;
  /// What follows DEFAULT, and otherwise a NULL of `type`. A default that has another type is jsonb or NULL.
  ExprPtr on_empty;
  ExprPtr on_error;
  std::vector<JsonArgument> passing;

  ExprPtr to_call(int location) const;
  static JsonQuery from_call(const Expr& call);
};

/// JSON_TABLE is a `FunctionSource` whose one item is such a call.
struct JsonTable {
  struct Column {
    std::string name;
    /// The call of a `JsonQuery`; null for FOR ORDINALITY.
    ExprPtr query;
  };
  struct Path {
    std::string name;
    /// A constant.
    ExprPtr path;
    /// How many paths it is nested in.
    int depth = 0;
    std::vector<Column> columns;
  };

  /// Only `on_error` counts.
  sql_json::Options options;
  ExprPtr document;
  std::vector<JsonArgument> passing;
  /// Each comes before those that are nested in it. Their columns in that order are the table's.
  std::vector<Path> paths;

  ExprPtr to_call(int location) const;
  static JsonTable from_call(const Expr& call);
};

}  // namespace pgwisp::bound
