#include "catalog/kinds/kind.h"

namespace pgwisp::catalog {

constinit const Kind kind_tablespace{
    .noun = "tablespace",
    .home = Home::cluster,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<Tablespace>,
    .privileges = privilege::create,
};

}  // namespace pgwisp::catalog
