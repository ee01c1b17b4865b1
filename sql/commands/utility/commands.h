#pragma once

#include "sql/statements/utility_runner.h"

namespace pgwisp {

class RoutineContext;

/// Hands each of a session's statements that is no query to the code for its kind.
class Commands final : public UtilityRunner {
 public:
  explicit Commands(RoutineContext& session) : session_(session) {}

  Completion run(const CompiledStatement& statement, std::string_view text, std::span<const Datum> parameters,
                 RowSink& sink) override;
  UtilityColumns columns_of(const CompiledStatement& statement) override;
  std::vector<ResultColumn> procedure_columns(const bound::Expr& call) override;
  void run_commit_actions() override;

 private:
  RoutineContext& session_;
};

}  // namespace pgwisp
