#pragma once

#include "sql/exec/row_function.h"
#include "sql/exec/row_sink.h"
#include "sql/routines/routine_program.h"
#include "sql/routines/session_routines.h"
#include "sql/routines/sql_body.h"
#include "sql/statements/compiled_statement.h"

namespace pgwisp {

/// A LANGUAGE sql routine, made ready for calls with one set of types. Each statement is planned when it is
/// first reached, and again when its environment has changed. The sessions of one thread may share it.
class SqlProgram final : public RoutineProgram, public std::enable_shared_from_this<SqlProgram> {
 public:
  /// From the thread's cache.
  static std::shared_ptr<SqlProgram> of(Oid routine, CallTypes types, RoutineContext& session);

  SqlProgram(std::shared_ptr<const catalog::Routine> routine, CallTypes types);

  /// Gives the last statement's first row, or all its rows if the routine returns a set; none if it is void.
  void call(std::span<const Datum> arguments, RoutineResults& results, Atomicity atomicity,
            RoutineContext& session) override;

 private:
  friend class SqlCall;
  struct Step;

  std::shared_ptr<const Step> runnable_step(std::size_t index, RoutineContext& session);
  std::size_t bytes() const;
  std::shared_ptr<Step> plan_step(std::size_t index, RoutineContext& session);
  void run_query(std::size_t index, std::span<const Datum> arguments, RoutineResults& results, RoutineContext& session);
  void run_other(const syntax::Statement& statement, std::span<const Datum> arguments, RoutineContext& session) const;
  bool gives_result(std::size_t index) const { return index + 1 == steps_.size() && types_.result != oid::void_type; }

  /// Null for a body that the catalog holds bound.
  std::shared_ptr<const ParsedText> parsed_;
  std::vector<std::shared_ptr<const Step>> steps_;
  bool is_inlinable_ = false;
  /// Its place in the thread's cache.
  std::uint64_t hash_ = 0;
};

/// A call of a LANGUAGE sql routine, as a frame of the session's call stack for as long as it lasts.
class SqlCall {
 public:
  SqlCall(const SqlProgram& program, SessionRoutines& routines);
  SqlCall(const SqlCall&) = delete;
  SqlCall& operator=(const SqlCall&) = delete;
  ~SqlCall();

  /// Its line in an error's context; empty if PostgreSQL would have inlined it.
  std::string context() const;

  /// The innermost calls in PL/pgSQL and in SQL that were running when it began.
  const plpgsql::Interpreter* const caller;
  const SqlCall* const outer;
  std::size_t statement = 0;

 private:
  const SqlProgram& program_;
  SessionRoutines& routines_;
};

}  // namespace pgwisp
