#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/cast.h"

namespace pgwisp::catalog {
namespace {

void add_cast_needs(const Object& object, DependencyCollector& needs) {
  const Cast& cast = *object.as<Cast>();
  needs.add({ObjectClass::type, cast.source});
  needs.add({ObjectClass::type, cast.target},
            cast.is_part_of_target ? DependencyKind::internal : DependencyKind::normal);
  needs.add({ObjectClass::routine, cast.function});
}

}  // namespace

constinit const Kind kind_cast{
    .noun = "cast",
    .home = Home::database,
    .add_dependencies = add_cast_needs,
    .copy = copy_as<Cast>,
    .has_owner = false,
};

}  // namespace pgwisp::catalog
