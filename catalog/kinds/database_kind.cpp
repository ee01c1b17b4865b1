#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {

constinit const Kind kind_database{
    .noun = "database",
    .home = Home::cluster,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<DatabaseDefinition>,
    .missing = SqlState::invalid_catalog_name,
    .duplicate = SqlState::duplicate_database,
    .privileges = privilege::create | privilege::temporary | privilege::connect,
    .public_privileges = privilege::temporary | privilege::connect,
};

}  // namespace pgwisp::catalog
