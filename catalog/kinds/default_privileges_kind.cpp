#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {
namespace {

void add_default_privileges_needs(const Object& object, DependencyCollector& needs) {
  needs.add({ObjectClass::schema, object.schema}, DependencyKind::automatic);
}

}  // namespace

constinit const Kind kind_default_privileges{
    .noun = "default privileges",
    .home = Home::database,
    .add_dependencies = add_default_privileges_needs,
    .copy = copy_as<DefaultPrivileges>,
};

}  // namespace pgwisp::catalog
