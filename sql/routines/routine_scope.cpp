#include "sql/routines/routine_scope.h"

#include "runtime/interrupts.h"
#include "sql/routines/routine_context.h"
#include "sql/statements/setting_changes.h"

namespace pgwisp {

RoutineScope::Nesting::Nesting(Oid definer, RoutineContext& session)
    : session_(session), outer_definer_(session.definer()) {
  if (definer != oid::none) session_.set_definer(definer);
  session_.control().enter_routine();
}

RoutineScope::Nesting::~Nesting() {
  session_.control().leave_routine();
  if (session_.definer() != outer_definer_) session_.set_definer(outer_definer_);
}

RoutineScope::RoutineScope(const catalog::Routine& routine, RoutineContext& session)
    : session_(session), nesting_(routine.security_definer ? routine.owner : oid::none, session) {
  check_stack_depth();
  Settings& settings = session.settings();
  for (const catalog::Option& option : routine.settings) {
    const SettingDefinition& definition = settings.find_or_define(option.name);
    if (definition.has(SettingDefinition::never_reset))
      throw SqlError(SqlState::feature_not_supported, "parameter \"{}\" cannot be set locally in functions",
                     definition.name);
    saved_.push_back({&definition, settings.value(definition), settings.lasting_assignments(definition)});
    change_setting(definition, option.value, SettingScope::local, SettingSource::session, session);
  }
}

void RoutineScope::leave() {
  Settings& settings = session_.settings();
  for (; !saved_.empty(); saved_.pop_back()) {
    Saved& saved = saved_.back();
    if (settings.lasting_assignments(*saved.definition) != saved.lasting_assignments) continue;
    restore_setting(*saved.definition, std::move(saved.value), session_);
  }
}

}  // namespace pgwisp
