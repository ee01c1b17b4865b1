#pragma once

#include "sql/exec/row_sink.h"
#include "sql/statements/compiled_statement.h"
#include "sql/statements/completion.h"
#include "sql/syntax/utility/utility.h"

namespace pgwisp {

using UtilityColumns = std::optional<std::vector<ResultColumn>>;

/// How portals and routines reach the statements that are no queries, which sql/commands runs.
class UtilityRunner {
 public:
  virtual Completion run(const CompiledStatement& statement, std::string_view text, std::span<const Datum> parameters,
                         RowSink& sink) = 0;
  /// Nothing unless the statement returns rows. It needs no open transaction.
  virtual UtilityColumns columns_of(const CompiledStatement& statement) = 0;
  /// Of the row that a CALL returns. `call` is from `bind_procedure_call`.
  virtual std::vector<ResultColumn> procedure_columns(const bound::Expr& call) = 0;
  /// Carries out ON COMMIT of temporary tables.
  virtual void run_commit_actions() = 0;

 protected:
  ~UtilityRunner() = default;
};

/// Null if the statement is of another kind.
template <class Kind>
const Kind* utility_as(const CompiledStatement& statement) {
  const auto* utility = statement.syntax != nullptr ? statement.syntax->as<syntax::UtilityStatement>() : nullptr;
  return utility != nullptr ? utility->as<Kind>() : nullptr;
}

}  // namespace pgwisp
