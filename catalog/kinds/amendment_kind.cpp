#include "catalog/built_in/amendments.h"
#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {
namespace {

void add_amendment_needs(const Object& object, DependencyCollector& needs) {
  needs.add(subject_of(*object.as<Amendment>()), DependencyKind::automatic);
}

}  // namespace

constinit const Kind kind_amendment{
    .noun = "built-in object",
    .home = Home::database,
    .add_dependencies = add_amendment_needs,
    .copy = copy_as<Amendment>,
};

}  // namespace pgwisp::catalog
