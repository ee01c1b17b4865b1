#include "catalog/kinds/kind.h"
#include "catalog/large_objects.h"
#include "catalog/transaction.h"
#include "storage/snapshot.h"

namespace pgwisp::catalog {
namespace {

bool large_object_exists(const Transaction& catalog, Oid oid) {
  const storage::Snapshot latest(catalog.storage(), storage::Snapshot::Kind::latest);
  return LargeObjects(latest).find(oid).has_value();
}

}  // namespace

constinit const Kind kind_large_object{
    .noun = "large object",
    .home = Home::nowhere,
    .privileges = privilege::select | privilege::update,
    .exists = large_object_exists,
};

}  // namespace pgwisp::catalog
