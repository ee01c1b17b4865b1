#include "catalog/kinds/kind.h"
#include "catalog/objects/routine.h"

namespace pgwisp::catalog {
namespace {

bool language_exists(const Transaction&, Oid oid) { return !language_name(Language{oid}).empty(); }

}  // namespace

constinit const Kind kind_language{
    .noun = "language",
    .home = Home::nowhere,
    .exists = language_exists,
};

}  // namespace pgwisp::catalog
