#include "sql/routines/plpgsql/run/interpreter.h"
#include "sql/routines/routine_scope.h"
#include "types/containers/array.h"

namespace pgwisp {
namespace {

using catalog::TriggerEvent;
using catalog::TriggerTiming;
namespace variable = plpgsql::trigger_variable;

std::string_view name_of(TriggerEvent event) {
  switch (event) {
    case TriggerEvent::insert: return "INSERT";
    case TriggerEvent::update: return "UPDATE";
    case TriggerEvent::delete_rows: return "DELETE";
    default: return "TRUNCATE";
  }
}

std::string_view name_of(TriggerTiming timing) {
  if (timing == TriggerTiming::instead_of) return "INSTEAD OF";
  return timing == TriggerTiming::before ? "BEFORE" : "AFTER";
}

/// TG_ARGV counts from 0, and is NULL if there are none.
Datum argument_array(const std::vector<std::string>& arguments, Arena& arena) {
  if (arguments.empty()) return Datum::null();
  std::vector<Datum> elements;
  elements.reserve(arguments.size());
  for (const std::string& argument : arguments) elements.push_back(Datum::of_bytes(argument));
  return make_array(arena, ElementType::builtin(oid::text), elements, ArrayShape::list(elements.size(), 0));
}

class ProceduralTrigger final : public TriggerFunction {
 public:
  ProceduralTrigger(const catalog::Relation& relation, const catalog::Trigger& trigger, RoutineContext& session,
                    Arena& arena)
      : session_(session),
        program_(session.routines().program(trigger.function, {.result = oid::trigger},
                                            {relation.oid, trigger.old_table, trigger.new_table})),
        lease_(*program_, session),
        shape_(session.routines().shape_of(relation.row_type)),
        schema_(arena.copy(session.catalog().schema_name(relation.schema))),
        arguments_(argument_array(trigger.arguments, arena)) {}

  std::optional<std::span<const Datum>> call(const TriggerCall& call) override {
    RoutineScope scope(program_->routine(), session_);
    plpgsql::Frame& frame = lease_.frame();
    frame.borrow_row(variable::new_row, shape_, call.new_row);
    frame.borrow_row(variable::old_row, shape_, call.old_row);
    const auto set_text = [&](int which, std::string_view text) { frame.cell(which).borrow(Datum::of_bytes(text)); };
    set_text(variable::name, call.trigger.name);
    set_text(variable::when, name_of(call.trigger.timing));
    set_text(variable::level, call.trigger.for_each_row ? "ROW" : "STATEMENT");
    set_text(variable::operation, name_of(call.operation));
    set_text(variable::relation_name, call.relation.name);
    set_text(variable::table_name, call.relation.name);
    set_text(variable::table_schema, schema_);
    frame.cell(variable::relation).borrow(Datum::of_integer(call.relation.oid));
    frame.cell(variable::argument_count).borrow(Datum::of_integer(std::ssize(call.trigger.arguments)));
    frame.cell(variable::arguments).borrow(arguments_);
    const auto row = plpgsql::Interpreter(*program_, frame, Atomicity::atomic, session_)
                         .call_trigger(call.trigger.for_each_row ? shape_.get() : nullptr);
    scope.leave();
    return row;
  }

 private:
  RoutineContext& session_;
  const std::shared_ptr<plpgsql::Program> program_;
  const plpgsql::Program::Lease lease_;
  const plpgsql::ShapePtr shape_;
  const std::string_view schema_;
  const Datum arguments_;
};

}  // namespace

void SessionRoutines::call_event_trigger(Oid function, std::string_view event, std::string_view tag) {
  const std::shared_ptr<plpgsql::Program> compiled = program(function, {.result = oid::void_type}, {});
  RoutineScope scope(compiled->routine(), session_);
  const plpgsql::Program::Lease lease(*compiled, session_);
  Arena arena;
  OneResult nothing(arena);
  const Datum variables[] = {Datum::of_bytes(event), Datum::of_bytes(tag)};
  plpgsql::Interpreter(*compiled, lease.frame(), Atomicity::atomic, session_).call(variables, nothing);
  scope.leave();
}

TriggerFunction& SessionRoutines::start_trigger(const catalog::Relation& relation, const catalog::Trigger& trigger,
                                                Arena& arena) {
  return *arena.make<ProceduralTrigger>(relation, trigger, session_, arena);
}

}  // namespace pgwisp
