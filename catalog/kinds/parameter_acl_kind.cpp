#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {
namespace {

std::string_view parameter_noun(const Object&) { return "parameter"; }

}  // namespace

constinit const Kind kind_parameter_acl{
    .noun = "parameter ACL",
    .home = Home::cluster,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<ParameterAcl>,
    .privileges = privilege::set | privilege::alter_system,
    .noun_of = parameter_noun,
};

}  // namespace pgwisp::catalog
