#include "catalog/kinds/kind.h"
#include "catalog/operator_classes.h"

namespace pgwisp::catalog {

constinit const Kind kind_access_method{
    .noun = "access method",
    .home = Home::nowhere,
    .exists = has_access_method,
};

}  // namespace pgwisp::catalog
