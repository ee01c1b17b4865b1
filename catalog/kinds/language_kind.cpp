#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {

constinit const Kind kind_language{
    .noun = "language",
    .home = Home::database,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<LanguageDefinition>,
    .privileges = privilege::usage,
    .public_privileges = privilege::usage,
};

}  // namespace pgwisp::catalog
