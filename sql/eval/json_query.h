#pragma once

#include <functional>

#include "base/sql_error.h"
#include "catalog/bound/json_forms.h"
#include "sql/eval/compiler.h"
#include "types/json/path/evaluator.h"
#include "types/json/sql/passing.h"

namespace pgwisp::eval {

/// The entries of PASSING, apart.
struct JsonPassing {
  explicit JsonPassing(std::span<const bound::JsonArgument> arguments);

  std::vector<sql_json::Parameter> parameters;
  bound::ExprList values;
};

/// JSON_EXISTS, JSON_QUERY, JSON_VALUE or a column of JSON_TABLE, compiled but for its document, path and variables.
class JsonQueryPlan {
 public:
  /// `compile` makes the program of a default, which is run only where that is needed. Results go to `scratch`.
  JsonQueryPlan(const bound::JsonQuery& query, Scratch scratch, ExpressionCompiler& compiler,
                const std::function<Program(const bound::Expr&)>& compile);

  Datum evaluate(Run& run, Datum document, Datum path, const json_path::Variables& variables) const;

 private:
  /// What is given ON EMPTY or ON ERROR.
  struct Fallback {
    std::string_view event;
    sql_json::Behavior behavior;
    Program value;
    /// The default is jsonb or NULL, and has yet to get the result's type.
    bool needs_conversion = false;
    /// The last step of the default is a cast whose failure counts as that of the conversion.
    bool ends_in_cast = false;
  };

  /// Nothing if the path found nothing.
  std::optional<Datum> result_of(Run& run, const json_path::Found& found) const;
  Datum of_scalar(Run& run, const json_path::Item& item) const;
  Datum of_truth(Run& run, bool truth) const;
  Datum of_jsonb(Run& run, Datum jsonb) const;
  Datum value_of(Run& run, const Fallback& fallback) const;
  Datum fall_back(Run& run, const Fallback& fallback) const;
  SqlError not_single(SqlState state) const;

  sql_json::Options options_;
  bound::ValueType type_;
  std::string column_;
  bool has_constraints_;
  Scratch scratch_;
  int searcher_;
  Fallback on_empty_;
  Fallback on_error_;
};

}  // namespace pgwisp::eval
