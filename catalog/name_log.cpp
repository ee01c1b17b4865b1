#include "catalog/name_log.h"

#include <algorithm>
#include <utility>

#include "catalog/transaction.h"

namespace pgwisp::catalog {

bool NamesUsed::is_any_hidden(const Transaction& catalog) const {
  const Oid schema = catalog.temporary_schema();
  return schema != oid::none && std::ranges::any_of(unqualified, [&](const std::string& name) {
           return catalog.objects().find(ObjectKind::relation, schema, name) != nullptr ||
                  catalog.objects().find(ObjectKind::type, schema, name) != nullptr;
         });
}

NameLog::NameLog(Transaction& catalog) : catalog_(catalog) {
  // `pg_temp` in the path only orders it, but `pg_temp_3` may be another session's schema.
  catalog.resolved_path();
  for (const std::string& schema : catalog.path_.names) {
    if (schema != "pg_temp") note_schema(schema);
  }
  outer_ = std::exchange(catalog.name_log_, this);
}

NameLog::~NameLog() { catalog_.name_log_ = outer_; }

void NameLog::widen(NameReach reach) { reach_ = std::max(reach_, reach); }

void NameLog::note_schema(std::string_view name) {
  if (name.starts_with("pg_temp")) widen(name == "pg_temp" ? NameReach::own_temporary : NameReach::everything);
}

void NameLog::note_unqualified(std::string_view name) {
  if (!unqualified_.contains(name)) unqualified_.emplace(name);
}

void NameLog::note_object(Oid oid) {
  const Object* object = catalog_.objects().find(oid);
  if (object == nullptr || catalog_.objects().temporary_era(object->schema) == nullptr) return;
  widen(object->schema == catalog_.temporary_schema() ? NameReach::own_temporary : NameReach::everything);
}

NamesUsed NameLog::names_used() const {
  NamesUsed used{catalog_.objects().is_entangled() ? NameReach::everything : reach_,
                 {unqualified_.begin(), unqualified_.end()}};
  if (used.is_any_hidden(catalog_)) used.reach = std::max(used.reach, NameReach::own_temporary);
  return used;
}

}  // namespace pgwisp::catalog
