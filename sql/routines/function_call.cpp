#include <algorithm>

#include "sql/eval/function_info.h"
#include "sql/eval/wrapped_function.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/routine_program.h"
#include "sql/routines/routine_scope.h"
#include "sql/routines/session_routines.h"

namespace pgwisp {
namespace {

CallTypes types_of_call(const catalog::Routine& routine, const eval::PlannedCallSite& site, RoutineContext& session) {
  std::vector<Oid> arguments(site.argument_types.size());
  std::ranges::transform(site.argument_types, arguments.begin(), &Type::oid);
  CallTypes types = CallTypes::of(routine, arguments, site.input_collation, session);
  if (types.result == oid::record && types.record_columns.empty() && !site.result_fields.empty()) {
    for (const Field& field : site.result_fields) {
      types.record_columns.emplace_back(field.name, bound::ValueType{field.type, field.typmod, field.collation});
    }
  }
  return types;
}

/// One with SET or SECURITY DEFINER. It gets a frame of its own, since a frame caches only one object.
void call_wrapper_with_clauses(const catalog::Routine& routine, CallFrame& outer, RoutineResults& results,
                               RoutineContext& session) {
  if (routine.returns_set) throw not_supported("replacing a function with one in another language while it is in use");
  RoutineScope scope(routine, session);
  Arena arena;
  CallFrame& frame = CallFrame::make(outer.site(), session, arena, arena);
  std::ranges::copy(outer.arguments(), &frame[0]);
  results.add(eval::call_wrapped_function(frame));
  scope.leave();
}

/// The reference is weak because a recursive routine's own plans have such a frame.
struct CalledProgram {
  std::weak_ptr<RoutineProgram> program;
  std::uint64_t catalog_version = 0;
};

}  // namespace

void SessionRoutines::call(CallFrame& frame, RoutineResults& results) {
  RoutineContext& session = session_;
  auto& called = frame.cache<CalledProgram>();
  std::shared_ptr<RoutineProgram> program = called.program.lock();
  if (program == nullptr || called.catalog_version != session.catalog().version()) {
    const eval::PlannedCallSite& site = eval::PlannedCallSite::of(frame);
    const catalog::Routine& routine = session.catalog().routine(site.function);
    if (routine.wrapped != nullptr) return call_wrapper_with_clauses(routine, frame, results, session);
    program = RoutineProgram::of(site.function, types_of_call(routine, site, session), session);
    called = {program, session.catalog().version()};
  }
  if (program->routine().strict && std::ranges::any_of(frame.arguments(), &Datum::is_null)) return;
  program->call(frame.arguments(), results, Atomicity::atomic, session);
}

}  // namespace pgwisp
