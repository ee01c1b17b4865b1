#include "sql/system/system_table.h"

#include <algorithm>

#include "catalog/built_in/amendments.h"
#include "catalog/privileges.h"
#include "sql/context/statement_context.h"
#include "sql/system/system_relations.h"
#include "sql/system/system_rows.h"

namespace pgwisp {

const SystemTable* SystemTable::find(Oid relation) {
  const SystemRelation* found = find_system_relation(relation);
  return found != nullptr ? &found->table : nullptr;
}

bool SystemTable::is_key(int column) const { return std::ranges::count(find_system_relation(oid)->keys, column) != 0; }

void SystemTable::scan(StatementContext& context, Arena& arena, std::vector<const Datum*>& rows, SystemKey key) const {
  if (produce == nullptr || (key.column != 0 && key.value.is_null())) return;
  const catalog::Relation& relation = *find_system_relation(oid)->relation;
  if (relation.acl)
    catalog::require_privilege(context.catalog(), context.catalog().role(), relation, catalog::privilege::select);
  SystemRows collector(relation, context, arena, rows, key);
  produce(collector);
}

std::uint32_t SystemTable::changed_in(StatementContext& context, const Datum* row) const {
  const catalog::Transaction& catalog = context.catalog();
  const catalog::Relation& relation = *find_system_relation(oid)->relation;
  std::uint32_t latest = 1;
  // The second is the subject of tables such as pg_depend. Later ones are only referred to.
  for (int index = 0; index < 2 && relation.columns[index].type.oid == oid::oid; ++index) {
    const auto subject = static_cast<Oid>(row[index].integer());
    for (const catalog::Object* object :
         {catalog.objects().find(subject), catalog.objects().find_holder(subject),
          catalog.cluster_objects().find(subject),
          static_cast<const catalog::Object*>(catalog::find_amendment(catalog, subject))}) {
      if (object != nullptr) latest = std::max(latest, object->changed_in);
    }
  }
  return latest;
}

}  // namespace pgwisp
