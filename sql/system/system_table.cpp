#include "sql/system/system_table.h"

#include <algorithm>

#include "catalog/privileges.h"
#include "sql/statement_context.h"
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

}  // namespace pgwisp
