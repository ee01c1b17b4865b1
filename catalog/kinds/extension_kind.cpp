#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {
namespace {

void add_extension_needs(const Object& object, DependencyCollector& needs) {
  needs.add({ObjectClass::schema, object.as<Extension>()->member_schema});
  for (const Oid required : object.as<Extension>()->required) needs.add({ObjectClass::extension, required});
}

}  // namespace

constinit const Kind kind_extension{
    .noun = "extension",
    .home = Home::database,
    .add_dependencies = add_extension_needs,
    .copy = copy_as<Extension>,
};

}  // namespace pgwisp::catalog
