#include <algorithm>
#include "catalog/objects/changes.h"
#include "catalog/objects/publication.h"
#include "sql/deparse/deparse.h"
#include "sql/system/expression_reference.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

namespace pgwisp::system_tables {
namespace {

void pg_publication(SystemRows& rows) {
  for (const auto* publication : rows.objects<catalog::Publication>()) {
    rows.add({{"oid", publication->oid},
              {"pubname", publication->name},
              {"pubowner", publication->owner},
              {"puballtables", publication->all_tables},
              {"pubinsert", publication->inserts},
              {"pubupdate", publication->updates},
              {"pubdelete", publication->deletes},
              {"pubtruncate", publication->truncates},
              {"pubviaroot", publication->via_root},
              {"pubgencols", publication->generated_columns ? 's' : 'n'}});
  }
}

void pg_publication_rel(SystemRows& rows) {
  for (const auto* entry : rows.objects<catalog::PublishedTable>()) {
    const std::string filter = ExpressionReference{ExpressionReference::row_filter, entry->oid}.text();
    rows.add({{"oid", entry->oid},
              {"prpubid", entry->publication},
              {"prrelid", entry->member},
              {"prqual", Cell::when(entry->filter != nullptr, filter)},
              {"prattrs", Cell::unless_empty(entry->columns)}});
  }
}

void pg_publication_namespace(SystemRows& rows) {
  for (const auto* entry : rows.objects<catalog::PublishedSchema>())
    rows.add({{"oid", entry->oid}, {"pnpubid", entry->publication}, {"pnnspid", entry->member}});
}

/// Whether changes would be published under this table's name.
bool is_published_as_itself(const catalog::Catalog& objects, const catalog::Publication& publication,
                            const catalog::Relation& table) {
  if (!is_publishable(table) || (table.is_partitioned() && !publication.via_root)) return false;
  if (publication.all_tables) return !publication.via_root || !table.is_partition;
  const catalog::Relation* topmost = topmost_listed(objects, publication, table);
  return topmost != nullptr && (!publication.via_root || topmost == &table);
}

void pg_publication_tables(SystemRows& rows) {
  const catalog::Catalog& stored = rows.catalog().objects();
  for (const auto* publication : rows.objects<catalog::Publication>()) {
    for (const catalog::Relation* table : rows.user_relations()) {
      if (!is_published_as_itself(stored, *publication, *table)) continue;
      // To list its schema is to ask for all of it.
      const catalog::PublishedTable* entry = find_published_schema(stored, publication->oid, table->schema) == nullptr
                                                 ? find_published_table(stored, publication->oid, table->oid)
                                                 : nullptr;
      std::vector<std::string> columns;
      for (int number = 1; number <= table->column_count(); ++number) {
        const catalog::Column& column = table->column(number);
        const bool is_implied = !column.generated || changes::generated_columns_seem_published.apply() ||
                                (publication->generated_columns && !column.is_virtual);
        const bool is_listed = entry == nullptr || entry->columns.empty()
                                   ? is_implied
                                   : std::ranges::binary_search(entry->columns, number);
        if (is_listed && !column.dropped) columns.push_back(column.name);
      }
      if (entry != nullptr && entry->filter)
        rows.set({{"rowfilter", deparse::expression(rows.context(), *entry->filter, table)}});
      rows.add({{"pubname", publication->name},
                {"schemaname", rows.schema_name(*table)},
                {"tablename", table->name},
                {"attnames", Cell::unless_empty(columns)}});
    }
  }
}

constexpr SystemTable publication_tables[] = {
    {6104, "pg_publication", 10107, 10106,
     "oid oid, pubname name, pubowner oid, puballtables bool, pubinsert bool, pubupdate bool, pubdelete bool, "
     "pubtruncate bool, pubviaroot bool, pubgencols char since 18",
     pg_publication},
    {6106, "pg_publication_rel", 10111, 10110,
     "oid oid, prpubid oid, prrelid oid, prqual pg_node_tree?, prattrs int2vector?", pg_publication_rel},
    {6237, "pg_publication_namespace", 10109, 10108, "oid oid, pnpubid oid, pnnspid oid", pg_publication_namespace},
    {12068, "pg_publication_tables", 12070, 12069,
     "pubname name, schemaname name, tablename name, attnames _name, rowfilter text", pg_publication_tables},
};

}  // namespace

constinit const Group publications = publication_tables;

}  // namespace pgwisp::system_tables
