#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {

constinit const Kind kind_role{
    .noun = "role",
    .home = Home::cluster,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<Role>,
    .has_owner = false,
};

}  // namespace pgwisp::catalog
