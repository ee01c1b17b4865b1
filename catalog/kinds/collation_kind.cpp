#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {

constinit const Kind kind_collation{
    .noun = "collation",
    .home = Home::schema,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<CollationDefinition>,
};

}  // namespace pgwisp::catalog
