#include "catalog/kinds/kind.h"
#include "types/index_method.h"

namespace pgwisp::catalog {
namespace {

bool access_method_exists(const Transaction&, Oid oid) { return !access_method_name(oid).empty(); }

}  // namespace

constinit const Kind kind_access_method{
    .noun = "access method",
    .home = Home::nowhere,
    .exists = access_method_exists,
};

}  // namespace pgwisp::catalog
