#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "catalog/bound/expression.h"

namespace pgwisp {

class StatementContext;

/// The result of a query that a built-in was given as text, with each value in its text form.
struct TextQuery {
  using Cell = std::optional<std::string_view>;

  /// Runs the statements as a stable function would, and keeps the rows of the last one in the arena.
  TextQuery(std::string_view sql, StatementContext& context, Arena& arena);

  std::vector<bound::ValueType> types;
  std::vector<std::span<const Cell>> rows;
};

}  // namespace pgwisp
