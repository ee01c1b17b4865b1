#include "catalog/built_in/amendments.h"

#include "catalog/transaction.h"

namespace pgwisp::catalog {

bool is_built_in(const Transaction& catalog, const Object& object) {
  return object.is_system() && catalog.objects().find(object.oid) == nullptr &&
         catalog.cluster_objects().find(object.oid) == nullptr;
}

const Amendment* find_amendment(const Transaction& catalog, Oid subject) {
  if (subject >= oid::first_user_object) return nullptr;
  return catalog.objects().find<Amendment>(oid::none, std::to_string(subject));
}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): objects belong to the catalog
const std::optional<Acl>& acl_of(const Transaction& catalog, const Object& object) {
  const Amendment* amendment = find_amendment(catalog, object.oid);
  return amendment != nullptr ? amendment->acl : object.acl;
}

Address subject_of(const Amendment& amendment) { return {class_of(amendment.subject_kind), amendment.subject}; }

}  // namespace pgwisp::catalog
