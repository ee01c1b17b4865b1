#pragma once

#include <optional>

#include "base/sql_error.h"
#include "catalog/bound/expression.h"
#include "sql/plan/nodes/table_registers.h"
#include "storage/statistics/sample.h"

namespace pgwisp {
class StatementContext;
}

/// Trying expressions on a table's sample.
namespace pgwisp::plan {

/// Whether computing the expression where the query would not can do nothing but fail: it calls only built-ins, and
/// none with effects.
bool is_harmless(const bound::Expr& expr, StatementContext& context);
/// Raises an error again if it is not the fault of a harmless expression, as a cancel is not.
void rethrow_if_interruption(const SqlError& error);

/// Runs harmless expressions that read no register but the columns of one table. Any that fails gives no result.
class Trial {
 public:
  struct Outcome {
    std::size_t tried = 0;
    std::size_t passed = 0;

    /// Never 0: a row that passes may be the next one.
    double share() const { return std::max(0.5, static_cast<double>(passed)) / static_cast<double>(tried); }
  };

  Trial(const TableRegisters& table, const storage::Sample& sample, std::span<const Datum> parameters,
        StatementContext& context)
      : table_(table), sample_(sample), parameters_(parameters), context_(context) {}

  /// It tries no more rows than it takes to tell.
  std::optional<Outcome> count(std::span<const bound::ExprPtr> conjuncts) const;
  std::optional<storage::Spread> spread(const bound::ExprPtr& value) const;

  static constexpr std::size_t most_rows = 1024;

 private:
  template <class Compile, class Visit>
  std::size_t run(std::span<const bound::ExprPtr> exprs, Compile compile, Visit visit) const;

  const TableRegisters& table_;
  const storage::Sample& sample_;
  std::span<const Datum> parameters_;
  StatementContext& context_;
};

/// The value of a harmless expression that reads no register, which may borrow from it, the parameters or the arena.
std::optional<Datum> try_value(const bound::Expr& expr, std::span<const Datum> parameters, StatementContext& context,
                               Arena& arena);

}  // namespace pgwisp::plan
