#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {

constinit const Kind kind_schema{
    .noun = "schema",
    .home = Home::database,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<Schema>,
    .missing = SqlState::invalid_schema_name,
    .duplicate = SqlState::duplicate_schema,
    .privileges = privilege::usage | privilege::create,
};

}  // namespace pgwisp::catalog
