#include "sql/routines/routine_program.h"

#include "sql/routines/plpgsql/program.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/session_routines.h"
#include "sql/routines/sql_program.h"

namespace pgwisp {

std::shared_ptr<RoutineProgram> RoutineProgram::of(Oid routine, CallTypes types, RoutineContext& session) {
  const catalog::Language language = session.catalog().routine(routine).language;
  if (language == catalog::Language::plpgsql) return session.routines().program(routine, std::move(types), {});
  if (language != catalog::Language::sql) throw not_supported("this call of a routine in the language internal or c");
  return SqlProgram::of(routine, std::move(types), session);
}

void require_volatile(const catalog::Routine& routine, std::string_view command) {
  if (routine.volatility == Volatility::is_volatile) return;
  throw SqlError(SqlState::feature_not_supported, "{} is not allowed in a non-volatile function", command);
}

SqlError unknown_language(std::string_view name) {
  return SqlError(SqlState::undefined_object, "language \"{}\" does not exist", name)
      .hint("pgwisp has the languages sql and plpgsql.");
}

void SessionRoutines::check_body(const catalog::Routine& routine) {
  if (routine.language == catalog::Language::plpgsql) {
    plpgsql::check_body(routine, session_);
  } else if (routine.language == catalog::Language::sql) {
    check_sql_body(routine, session_);
  }
}

}  // namespace pgwisp
