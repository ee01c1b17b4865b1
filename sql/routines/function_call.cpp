#include <algorithm>

#include "sql/eval/function_info.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/routine_program.h"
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
    program = RoutineProgram::of(site.function, types_of_call(session.catalog().routine(site.function), site, session),
                                 session);
    called = {program, session.catalog().version()};
  }
  if (program->routine().strict && std::ranges::any_of(frame.arguments(), &Datum::is_null)) return;
  program->call(frame.arguments(), results, Atomicity::atomic, session);
}

}  // namespace pgwisp
