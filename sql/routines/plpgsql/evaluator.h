#pragma once

#include "sql/exec/row_function.h"
#include "sql/routines/routine_context.h"

namespace pgwisp::plpgsql {

/// Tells at the cost of four comparisons that a plan's environment cannot have changed.
struct Stamp {
  std::uint64_t catalog_version = 0;
  std::uint64_t settings_version = 0;
  Oid role = oid::none;
  std::int64_t frozen_time = 0;

  static Stamp of(RoutineContext& session) {
    return {session.catalog().version(), session.settings().version(), session.catalog().role(),
            session.sources().frozen_time()};
  }
  bool operator==(const Stamp&) const = default;
};

/// Expressions that read no table, whose run is kept from one evaluation to the next.
class Evaluator {
 public:
  /// The expressions read input n as `bound::Parameter` n.
  Evaluator(const bound::ExprList& expressions, RoutineContext& session);

  /// The values last until the next call, or until `scratch` is reset if this call is inside another.
  std::span<const Datum> evaluate(std::span<const Datum> inputs, Arena& scratch, RoutineContext& session) {
    if (!runs_user_code_ && epoch_ == session.control().epoch()) [[likely]]
      return run_->evaluate(inputs);
    return evaluate_with_care(inputs, scratch, session);
  }

 private:
  std::span<const Datum> evaluate_with_care(std::span<const Datum> inputs, Arena& scratch, RoutineContext& session);
  void restart(RoutineContext& session);

  std::shared_ptr<const RowFunction> function_;
  Arena arena_;
  RowEvaluator* run_ = nullptr;
  /// What functions keep in a run may rely on the transaction's locks.
  std::uint64_t epoch_ = ~std::uint64_t{0};
  bool runs_user_code_ = false;
  /// It calls something that reads tables with its caller's snapshot.
  bool needs_snapshot_ = false;
  bool is_running_ = false;
};

}  // namespace pgwisp::plpgsql
