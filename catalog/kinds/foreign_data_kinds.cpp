#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/foreign_data.h"

namespace pgwisp::catalog {
namespace {

void add_wrapper_needs(const Object& object, DependencyCollector& needs) {
  needs.add({ObjectClass::routine, object.as<ForeignDataWrapper>()->handler});
  needs.add({ObjectClass::routine, object.as<ForeignDataWrapper>()->validator});
}

void add_server_needs(const Object& object, DependencyCollector& needs) {
  needs.add({ObjectClass::foreign_data_wrapper, object.as<ForeignServer>()->wrapper});
}

/// As messages about rights call it.
std::string_view server_noun(const Object&) { return "foreign server"; }

void add_mapping_needs(const Object& object, DependencyCollector& needs) {
  needs.add({ObjectClass::foreign_server, object.as<UserMapping>()->server});
}

}  // namespace

constinit const Kind kind_foreign_data_wrapper{
    .noun = "foreign-data wrapper",
    .home = Home::database,
    .add_dependencies = add_wrapper_needs,
    .copy = copy_as<ForeignDataWrapper>,
    .privileges = privilege::usage,
};

constinit const Kind kind_foreign_server{
    .noun = "server",
    .home = Home::database,
    .add_dependencies = add_server_needs,
    .copy = copy_as<ForeignServer>,
    .privileges = privilege::usage,
    .noun_of = server_noun,
};

constinit const Kind kind_user_mapping{
    .noun = "user mapping",
    .home = Home::database,
    .add_dependencies = add_mapping_needs,
    .copy = copy_as<UserMapping>,
};

}  // namespace pgwisp::catalog
