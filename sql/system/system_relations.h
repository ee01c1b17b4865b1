#pragma once

#include <memory>
#include <vector>

#include "catalog/objects/user_type.h"
#include "sql/system/system_table.h"

/// The catalog's descriptions of the system tables, of their row types and of information_schema's domains.
/// Each is made on first use and lasts as long as the process; any thread may ask for it.
namespace pgwisp {

struct SystemRelation {
  const SystemTable& table;
  std::shared_ptr<const catalog::Relation> relation;
  std::shared_ptr<const catalog::UserType> row_type;
  std::shared_ptr<const catalog::UserType> array_type;
  /// Column numbers.
  std::vector<int> keys;
};

const SystemRelation* find_system_relation(Oid relation);
/// All the relations or all the types; none of another kind.
std::vector<const catalog::Object*> system_objects(catalog::ObjectKind kind);

/// Lets the catalog resolve their names and OIDs.
void install_system_relations();

}  // namespace pgwisp
