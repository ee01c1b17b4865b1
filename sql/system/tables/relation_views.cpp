#include "catalog/privileges.h"
#include "catalog/sequence_state.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/definitions.h"
#include "sql/system/relation_summary.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "storage/locks/lock_tag.h"

/// The views of pg_catalog that list relations by name.
namespace pgwisp::system_tables {
namespace {

using catalog::Relation;
using catalog::RelationKind;

void pg_tables(SystemRows& rows) {
  for (const Relation* table : rows.objects<Relation>({}, "tablename")) {
    if (!table->is_table()) continue;
    rows.add({{"schemaname", rows.schema_name(*table)},
              {"tablename", table->name},
              {"tableowner", rows.role_name(table->owner)},
              {"hasindexes", !table->indexes.empty()},
              {"hasrules", table->has_had_rules},
              {"hastriggers", has_triggers(rows.catalog(), *table)},
              {"rowsecurity", table->has_row_security}});
  }
}

void pg_views(SystemRows& rows) {
  for (const Relation* view : rows.objects<Relation>({}, "viewname")) {
    if (view->kind != RelationKind::view) continue;
    if (view->query) rows.set({{"definition", deparse::view_definition(rows.context(), *view)}});
    rows.add({{"schemaname", rows.schema_name(*view)},
              {"viewname", view->name},
              {"viewowner", rows.role_name(view->owner)}});
  }
}

void pg_matviews(SystemRows& rows) {
  for (const Relation* view : rows.user_relations({}, "matviewname")) {
    if (view->kind != RelationKind::materialized_view) continue;
    rows.add({{"schemaname", rows.schema_name(*view)},
              {"matviewname", view->name},
              {"matviewowner", rows.role_name(view->owner)},
              {"hasindexes", !view->indexes.empty()},
              {"ispopulated", view->populated},
              {"definition", deparse::view_definition(rows.context(), *view)}});
  }
}

void pg_indexes(SystemRows& rows) {
  for (const Relation* table : rows.user_relations({}, "tablename")) {
    for (const Oid oid : table->indexes) {
      const Relation& index = rows.catalog().relation(oid);
      rows.add({{"schemaname", rows.schema_name(*table)},
                {"tablename", table->name},
                {"indexname", index.name},
                {"indexdef", deparse::index_definition(rows.context(), index)}});
    }
  }
}

void pg_sequences(SystemRows& rows) {
  const catalog::Transaction& catalog = rows.catalog();
  // Reading a counter takes a lock, which may bring a newer catalog; the descriptions stay valid.
  for (const Relation* relation : rows.user_relations({}, "sequencename")) {
    if (relation->kind != RelationKind::sequence) continue;
    if (relation->is_temporary() && relation->schema != catalog.temporary_schema()) continue;
    const catalog::SequenceDefinition& sequence = relation->sequence;
    rows.set({{"schemaname", rows.schema_name(*relation)},
              {"sequencename", relation->name},
              {"sequenceowner", rows.role_name(relation->owner)},
              {"data_type", sequence.type},
              {"start_value", sequence.start},
              {"min_value", sequence.minimum},
              {"max_value", sequence.maximum},
              {"increment_by", sequence.increment},
              {"cycle", sequence.cycle},
              {"cache_size", sequence.cache}});
    const catalog::Privileges readers = catalog::privilege::select | catalog::privilege::usage;
    if ((catalog::held_privileges(catalog, catalog.role(), *relation) & readers) != 0) {
      rows.context().catalog().lock_relation(relation->oid, storage::LockMode::access_share);
      const storage::SequenceState state = catalog::read_sequence(rows.context().catalog(), relation->oid);
      rows.set({{"last_value", Cell::when(state.is_called, state.last_value)}});
    }
    rows.add({});
  }
}

constexpr SystemTable relation_view_list[] = {
    {12033, "pg_tables", 12035, 12034,
     "schemaname name, *tablename name, tableowner name, tablespace name, hasindexes bool, hasrules bool, "
     "hastriggers bool, rowsecurity bool",
     pg_tables, 100},
    {12028, "pg_views", 12030, 12029, "schemaname name, *viewname name, viewowner name, definition text", pg_views, 50},
    {12038, "pg_matviews", 12040, 12039,
     "schemaname name, *matviewname name, matviewowner name, tablespace name, hasindexes bool, ispopulated bool, "
     "definition text",
     pg_matviews, 2},
    {12043, "pg_indexes", 12045, 12044,
     "schemaname name, *tablename name, indexname name, tablespace name, indexdef text", pg_indexes, 60},
    {12048, "pg_sequences", 12050, 12049,
     "schemaname name, *sequencename name, sequenceowner name, data_type regtype, start_value int8, min_value int8, "
     "max_value int8, increment_by int8, cycle bool, cache_size int8, last_value int8",
     pg_sequences, 30},
};

}  // namespace

constinit const Group relation_views = relation_view_list;

}  // namespace pgwisp::system_tables
