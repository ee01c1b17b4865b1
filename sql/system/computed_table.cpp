#include "sql/system/computed_table.h"

#include <algorithm>

#include "catalog/built_in/amendments.h"
#include "catalog/privileges.h"
#include "sql/context/statement_context.h"
#include "sql/system/catalog_updates.h"
#include "sql/system/system_rows.h"

namespace pgwisp {

ComputedTable::ComputedTable(const SystemTable& table, const catalog::Relation& relation, std::vector<int> keys,
                             AbsentColumns absent)
    : table_(table),
      relation_(relation),
      keys_(std::move(keys)),
      absent_(std::move(absent)),
      updatable_(updatable_catalog_columns(relation)) {}

bool ComputedTable::is_key(int column) const { return std::ranges::count(keys_, column) != 0; }

std::optional<Versions> ComputedTable::versions_of_absent_column(std::string_view name) const {
  const auto found = std::ranges::find(absent_, name, &AbsentColumns::value_type::first);
  return found != absent_.end() ? std::optional(found->second) : std::nullopt;
}

void ComputedTable::scan(StatementContext& context, Arena& arena, std::vector<const Datum*>& rows, Key key) const {
  if (table_.produce == nullptr || (key.column != 0 && key.value.is_null())) return;
  if (relation_.acl)
    catalog::require_privilege(context.catalog(), context.catalog().role(), relation_, catalog::privilege::select);
  SystemRows collector(relation_, context, arena, rows, key);
  table_.produce(collector);
}

void ComputedTable::update(StatementContext& context, std::span<const Datum> row) const {
  update_catalog_row(context, relation_, row);
}

bool ComputedTable::takes_deletes() const { return takes_catalog_deletes(relation_); }

void ComputedTable::remove(StatementContext& context, std::span<const Datum> row) const {
  delete_catalog_row(context, relation_, row);
}

std::uint32_t ComputedTable::changed_in(const catalog::Transaction& catalog, const Datum* row) const {
  std::uint32_t latest = 1;
  // The second is the subject of tables such as pg_depend. Later ones are only referred to.
  for (int index = 0; index < 2 && relation_.columns[index].type.oid == oid::oid; ++index) {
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
