#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/aggregate.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {
namespace {

void add_aggregate_needs(const AggregateDefinition& aggregate, DependencyCollector& needs) {
  for (const AggregateSteps* steps : {&aggregate.plain, &aggregate.moving}) {
    for (const Oid function : {steps->transition, steps->inverse, steps->final_function})
      needs.add({ObjectClass::routine, function});
    needs.add({ObjectClass::type, steps->state_type});
  }
  for (const Oid function : {aggregate.combine, aggregate.serialize, aggregate.deserialize})
    needs.add({ObjectClass::routine, function});
  needs.add({ObjectClass::operator_, aggregate.sort_operator});
}

void add_routine_needs(const Object& object, DependencyCollector& needs) {
  const Routine& routine = *object.as<Routine>();
  needs.add({ObjectClass::schema, routine.schema});
  // Only the constructors of a user's range have built-in code.
  needs.add({ObjectClass::type, routine.result},
            routine.builtin != nullptr ? DependencyKind::internal : DependencyKind::normal);
  for (const RoutineParameter& parameter : routine.parameters) {
    needs.add({ObjectClass::type, parameter.type});
    needs.add_expr(parameter.default_value);
  }
  for (const bound::QueryPtr& query : routine.body) needs.add_query(*query);
  if (routine.aggregate) add_aggregate_needs(*routine.aggregate, needs);
}

std::string_view routine_noun(const Object& object) {
  return object.as<Routine>()->kind == RoutineKind::procedure ? "procedure" : "function";
}

/// Only one with the same input types hides it.
bool is_routine_visible(const Transaction& catalog, const Object& object) {
  for (const Routine* routine : catalog.find_routines({.name = object.name})) {
    if (routine->input_types == object.as<Routine>()->input_types) return routine->oid == object.oid;
  }
  return false;
}

}  // namespace

constinit const Kind kind_routine{
    .noun = "function",
    .home = Home::schema,
    .add_dependencies = add_routine_needs,
    .copy = copy_as<Routine>,
    .missing = SqlState::undefined_function,
    .duplicate = SqlState::duplicate_function,
    .privileges = privilege::execute,
    .public_privileges = privilege::execute,
    .noun_of = routine_noun,
    .is_visible = is_routine_visible,
};

}  // namespace pgwisp::catalog
