#include "catalog/kinds/kind.h"
#include "catalog/operator_classes.h"

namespace pgwisp::catalog {
namespace {

bool family_exists(const Transaction& catalog, Oid oid) { return class_in_family(catalog, oid) != nullptr; }

}  // namespace

constinit const Kind kind_operator_family{
    .noun = "operator family",
    .home = Home::nowhere,
    .exists = family_exists,
};

}  // namespace pgwisp::catalog
