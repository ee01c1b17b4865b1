#pragma once

#include "catalog/objects/routine.h"

namespace pgwisp::catalog {

/// The relations of pg_catalog and information_schema, with their row types and domains, which a higher
/// layer defines. Their OIDs are below `oid::first_user_object`. Any thread may call these two, on every
/// look-up of a name, so a miss must be quick; what they return must last as long as the process.
struct SystemObjects {
  const Object* (*find)(Oid oid) = nullptr;
  const Object* (*find_named)(ObjectKind kind, Oid schema, std::string_view name) = nullptr;
};

/// Call it before any connection is made.
void install_system_objects(SystemObjects objects);

const Object* find_system_object(Oid oid);
const Object* find_system_object(ObjectKind kind, Oid schema, std::string_view name);

/// The description of one of the registry's functions, made on first use; null if there is none. Its schema
/// is none if it belongs to an extension.
const Routine* builtin_routine(Oid function);

const CollationDefinition* builtin_collation(Oid collation);
const CollationDefinition* builtin_collation(std::string_view name);
/// Those that every server has, and the ICU ones that have been named so far.
std::vector<const CollationDefinition*> builtin_collations();

}  // namespace pgwisp::catalog
