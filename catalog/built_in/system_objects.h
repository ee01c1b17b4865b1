#pragma once

#include "catalog/objects/routine.h"

namespace pgwisp::catalog {

/// The relations of pg_catalog and information_schema, with their row types and domains, which a higher layer
/// defines and the cluster is handed. Their OIDs are below `oid::first_user_object`. Any thread may ask, on every
/// look-up of a name, so a miss must be quick; what it gives must last as long as the process.
class SystemObjects {
 public:
  virtual const Object* find(Oid oid) const = 0;
  virtual const Object* find(ObjectKind kind, Oid schema, std::string_view name) const = 0;
  virtual std::vector<const Object*> all(ObjectKind kind) const = 0;

 protected:
  ~SystemObjects() = default;
};

const CollationDefinition* builtin_collation(Oid collation);
const CollationDefinition* builtin_collation(std::string_view name);
/// Those that every server has, and the ICU ones that have been named so far.
std::vector<const CollationDefinition*> builtin_collations();

}  // namespace pgwisp::catalog
