#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/event_trigger.h"

namespace pgwisp::catalog {
namespace {

void add_event_trigger_needs(const Object& object, DependencyCollector& needs) {
  needs.add({ObjectClass::routine, object.as<EventTrigger>()->function});
}

}  // namespace

constinit const Kind kind_event_trigger{
    .noun = "event trigger",
    .home = Home::database,
    .add_dependencies = add_event_trigger_needs,
    .copy = copy_as<EventTrigger>,
};

}  // namespace pgwisp::catalog
