#pragma once

#include "sql/routines/plpgsql/frame.h"
#include "sql/routines/plpgsql/parse/parse_body.h"
#include "sql/routines/routine_program.h"
#include "sql/routines/session_routines.h"

namespace pgwisp::plpgsql {

/// A PL/pgSQL routine or a DO block, parsed, with the plans of the SQL in it that has run. It is one session's.
class Program final : public RoutineProgram {
 public:
  /// A frame, which goes back to the program when this ends.
  class Lease {
   public:
    Lease(Program& program, RoutineContext& session);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    Frame& frame() const { return *frame_; }

   private:
    Program& program_;
    std::unique_ptr<Frame> frame_;
  };

  Program(std::shared_ptr<const catalog::Routine> routine, CallTypes types, const TriggerScope& trigger, Checks checks,
          RoutineContext& session);

  const Body& body() const { return *body_; }
  TriggerScope trigger() const { return {trigger_relation_, old_table_, new_table_}; }
  /// As context lines call it.
  const std::string& signature() const { return signature_; }
  /// The columns of a `record` result, or null if they are not known.
  const ShapePtr& record_shape() const { return record_shape_; }
  /// Whether the routine is unchanged, and the types of its variables still exist.
  bool is_current(RoutineContext& session);
  /// Takes a plan that has been replaced, and keeps it for as long as an outer call may be using it.
  void retire(std::shared_ptr<PreparedSql> plan);

  void call(std::span<const Datum> arguments, RoutineResults& results, Atomicity atomicity,
            RoutineContext& session) override;

 private:
  std::unique_ptr<const Body> body_;
  const Oid trigger_relation_;
  const std::string old_table_;
  const std::string new_table_;
  std::string signature_;
  ShapePtr record_shape_;
  std::uint64_t checked_version_;
  std::unique_ptr<Frame> idle_frame_;
  int leases_ = 0;
  std::vector<std::shared_ptr<PreparedSql>> retired_;
};

/// What CREATE FUNCTION checks.
void check_body(const catalog::Routine& routine, RoutineContext& session);

/// DO.
void run_block(const syntax::DoBlock& block, Atomicity atomicity, RoutineContext& session);

}  // namespace pgwisp::plpgsql
