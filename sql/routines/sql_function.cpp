#include "sql/routines/sql_function.h"

#include <algorithm>

#include "sql/exec/expression/function_info.h"
#include "sql/routines/sql_program.h"
#include "sql/session/session_state.h"

namespace pgwisp {
namespace {

CallTypes types_of_call(const catalog::Routine& routine, const CallSite& site, SessionState& session) {
  const auto is_pseudo = [&](Oid type) { return session.type(type).kind == TypeKind::pseudo; };
  CallTypes types = CallTypes::of(routine, session);
  for (std::size_t index = 0; index < types.inputs.size(); ++index) {
    if (is_pseudo(types.inputs[index])) types.inputs[index] = site.argument_types[index]->oid;
  }
  if (is_pseudo(types.result)) types.result = site.result_type->oid;
  if (types.result == oid::record && !site.result_fields.empty()) {
    types.record_columns.clear();
    for (const Field& field : site.result_fields) {
      types.record_columns.emplace_back(field.name, bound::ValueType{field.type, field.typmod, field.collation});
    }
  }
  return types;
}

void call(CallFrame& frame, SqlProgram::Results& results) {
  SessionState& session = session_of(frame);
  auto& program = frame.cache<std::shared_ptr<SqlProgram>>();
  if (program == nullptr) {
    const Oid function = exec::PlannedCallSite::of(frame).function;
    program =
        SqlProgram::of(function, types_of_call(session.catalog().routine(function), frame.site(), session), session);
  }
  if (program->routine().strict && std::ranges::any_of(frame.arguments(), &Datum::is_null)) return;
  program->call(frame.arguments(), results, session);
}

struct OneValue final : SqlProgram::Results {
  explicit OneValue(Arena& where) : arena(where) {}
  void add(Datum given) override { value = given.copy(arena); }

  Arena& arena;
  Datum value = Datum::null();
};

/// A list in the call's arena.
struct ValueSet final : SqlProgram::Results {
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

Datum call_sql_function(CallFrame& frame) {
  OneValue result(frame.arena());
  call(frame, result);
  return result.value;
}

constinit const SetOps sql_set_function{{sizeof(ValueSet), nullptr}, start_set, next_in_set};

}  // namespace pgwisp
