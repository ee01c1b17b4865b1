#pragma once

#include <functional>
#include <span>
#include <string>

#include "catalog/bound/query.h"

/// Prints bound trees as SQL, in PostgreSQL's spelling, which clients parse and compare.
namespace pgwisp {

class StatementContext;

namespace catalog {
struct Relation;
}

namespace deparse {

struct Style {
  /// Leaves out the parentheses that precedence makes needless.
  bool pretty = false;
  /// In a select list, the width past which a line is broken; 0 gives each item a line of its own.
  int wrap_column = 0;
};

/// An expression that reads `table`, if there is one, as source 0; `bound::Subject` is VALUE.
std::string expression(StatementContext& context, const bound::Expr& expr, const catalog::Relation* table = nullptr,
                       Style style = {});

/// Spells a `Column`, `Register`, `Subplan` or `Parameter` of a plan. With an empty result, a parameter is `$n`.
using LeafNamer = std::function<std::string(const bound::Expr& leaf)>;
/// An expression on one line, with its implicit casts shown, as in EXPLAIN.
std::string plan_expression(StatementContext& context, const bound::Expr& expr, const LeafNamer& name_leaf);

/// A query with no semicolon. The outputs take `column_names` where those are given, as a view's do.
std::string query(StatementContext& context, const bound::Query& query, Style style = {},
                  std::span<const std::string> column_names = {});

}  // namespace deparse
}  // namespace pgwisp
