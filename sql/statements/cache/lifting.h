#pragma once

#include "catalog/bound/query.h"
#include "sql/statements/cache/lifted_value.h"

namespace pgwisp {

class StatementContext;

struct LiftedQuery {
  /// It reads each of `values` as a parameter.
  bound::QueryPtr query;
  std::vector<LiftedValue> values;
  /// The literals that were not lifted. The query is right only for texts that repeat them.
  std::vector<int> fixed_literals;
  /// False if a fixed literal, such as 'now', may mean something else next time.
  bool is_reusable = true;
};

/// Turns literals of a bound query into parameters, numbered from `first_parameter`, so that one plan serves
/// every text of its shape. It lifts only comparison operands in conditions, assigned values and VALUES
/// items: anywhere else a literal's value can decide what the query means or which index fits it.
LiftedQuery lift_literals(const bound::Query& query, const ScannedText& text, int first_parameter,
                          StatementContext& context);

}  // namespace pgwisp
