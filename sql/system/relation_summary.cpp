#include "sql/system/relation_summary.h"

#include <algorithm>

#include "catalog/objects/key_triggers.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "storage/database.h"
#include "storage/transaction.h"

namespace pgwisp {

RelationSize relation_size(StatementContext& context, const catalog::Relation& relation) {
  return relation_size(context.catalog().objects(), context.transaction().database(), relation);
}

RelationSize relation_size(const catalog::Catalog& objects, const storage::Database& stores,
                           const catalog::Relation& relation) {
  if (relation.kind == catalog::RelationKind::sequence) return {1, 1};
  const bool is_index = relation.is_index();
  const auto* table = is_index ? objects.find<catalog::Relation>(relation.index.table) : &relation;
  if (table == nullptr || table->store == 0) return {};
  const auto rows = static_cast<std::int64_t>(stores.estimated_rows(table->store));
  const auto row_size = static_cast<std::int64_t>(sizeof(Datum)) * (relation.column_count() + (is_index ? 0 : 2));
  return {rows, (rows * row_size + page_size - 1) / page_size + (is_index ? 1 : 0)};
}

std::uint32_t file_number(const catalog::Relation& relation) {
  if (relation.is_system() || relation.is_foreign() || relation.is_partitioned() ||
      relation.kind == catalog::RelationKind::view || relation.kind == catalog::RelationKind::composite_type)
    return oid::none;
  return relation.file != oid::none ? relation.file : relation.oid;
}

bool has_triggers(const catalog::Transaction& catalog, const catalog::Relation& relation) {
  return relation.has_had_triggers || !catalog::key_triggers_on(relation, catalog).empty();
}

}  // namespace pgwisp
