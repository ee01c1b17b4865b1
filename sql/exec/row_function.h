#pragma once

#include <memory>
#include <span>

#include "base/arena.h"
#include "catalog/bound/expression.h"

namespace pgwisp {

class StatementContext;

/// Expressions outside a query, such as defaults, checks and index keys, planned once. They read the
/// given row as source 0, and its first value as `bound::Subject`.
struct RowFunction;

/// Whether a run lies within one statement, and so need compute what is stable only once.
enum class RunLength : std::uint8_t { one_statement, many_statements };

std::shared_ptr<const RowFunction> plan_row_function(std::span<const bound::ExprPtr> expressions,
                                                     StatementContext& context,
                                                     RunLength length = RunLength::one_statement);

/// One run of a `RowFunction`, over any number of rows. It lives in `arena`.
class RowEvaluator {
 public:
  static RowEvaluator& start(const RowFunction& function, StatementContext& context, Arena& arena,
                             std::span<const Datum> parameters = {});

  /// One value for each expression, valid until the next call and while `row` is.
  virtual std::span<const Datum> evaluate(std::span<const Datum> row) = 0;

 protected:
  ~RowEvaluator() = default;
};

/// The value of an expression that reads no row, copied into `arena`.
Datum evaluate_once(const bound::ExprPtr& expression, StatementContext& context, Arena& arena,
                    std::span<const Datum> parameters = {});

}  // namespace pgwisp
