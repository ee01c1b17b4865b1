#include "sql/routines/user_function.h"

#include <algorithm>

#include "sql/eval/function_info.h"
#include "sql/routines/routine_program.h"
#include "sql/session/session_state.h"

namespace pgwisp {
namespace {

CallTypes types_of_call(const catalog::Routine& routine, const eval::PlannedCallSite& site, SessionState& session) {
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

void call(CallFrame& frame, RoutineProgram::Results& results) {
  SessionState& session = session_of(frame);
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

/// A list in the call's arena.
struct ValueSet final : RoutineProgram::Results {
  struct Link {
    Datum value;
    Link* next;
  };

  explicit ValueSet(Arena& where) : arena(where) {}
  void add(Datum given) override {
    *end = arena.make<Link>(Link{given.copy(arena), nullptr});
    end = &(*end)->next;
  }

  Arena& arena;
  Link* first = nullptr;
  Link** end = &first;
};

bool start_set(void* state, CallFrame& frame) {
  call(frame, *new (state) ValueSet(frame.arena()));
  return true;
}

bool next_in_set(void* state, Arena&, Datum* column) {
  ValueSet::Link*& first = static_cast<ValueSet*>(state)->first;
  if (first == nullptr) return false;
  *column = std::exchange(first, first->next)->value;
  return true;
}

}  // namespace

Datum call_user_function(CallFrame& frame) {
  OneResult result(frame.arena());
  call(frame, result);
  return result.value;
}

constinit const SetOps user_set_function{{sizeof(ValueSet), nullptr}, start_set, next_in_set};

}  // namespace pgwisp
