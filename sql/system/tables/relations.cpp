#include <algorithm>

#include "base/sql_error.h"
#include "catalog/built_in/amendments.h"
#include "catalog/objects/partition.h"
#include "catalog/objects/statistics.h"
#include "catalog/operator_classes.h"
#include "sql/exec/footprint/type_traits.h"
#include "sql/system/changes.h"
#include "sql/system/expression_reference.h"
#include "sql/system/relation_summary.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "types/index_method.h"

/// The tables that describe relations and their columns.
namespace pgwisp::system_tables {
namespace {

using catalog::Constraint;
using catalog::ConstraintKind;
using catalog::Relation;
using catalog::RelationKind;

constexpr Oid heap_method = 2;

bool holds_rows(const Relation& relation) {
  return relation.is_table() || relation.kind == RelationKind::materialized_view;
}

/// Whether all databases of a cluster see the same rows in it.
bool is_shared(const Relation& relation) {
  constexpr Oid shared[] = {1213, 1214, 1260, 1261, 1262, 2396, 2964, 3592, 6000, 6100, 6243};
  return std::ranges::count(shared, relation.oid) != 0;
}

std::vector<catalog::Option> options_of(const Relation& relation) {
  std::vector<catalog::Option> options = relation.options;
  const bool is_listed = std::ranges::count(options, "check_option", &catalog::Option::name) != 0;
  if (relation.check_option != catalog::CheckOption::none && !is_listed) {
    options.push_back({"check_option", relation.check_option == catalog::CheckOption::local ? "local" : "cascaded"});
  }
  return options;
}

bool has_rules(const Relation& relation) {
  return relation.has_had_rules || relation.query != nullptr || relation.kind == RelationKind::view;
}

void set_size(SystemRows& rows, const Relation& relation) {
  if (relation.statistics && relation.statistics->size) {
    const catalog::StatedSize& size = *relation.statistics->size;
    return rows.set({{"relpages", size.pages},
                     {"reltuples", size.rows},
                     {"relallvisible", size.visible_pages},
                     {"relallfrozen", size.frozen_pages}});
  }
  const RelationSize size = relation_size(rows.context(), relation);
  const bool is_known = size.rows > 0 || relation.is_index() || relation.statistics;
  rows.set({{"relpages", size.pages}, {"reltuples", is_known ? static_cast<float>(size.rows) : -1}});
}

void pg_class(SystemRows& rows) {
  for (const Relation* relation : rows.objects<Relation>("oid", "relname")) {
    if (!rows.admits("relkind", relation->kind)) continue;
    const bool is_index = relation->is_index();
    if (relation->partition_bound != nullptr)
      rows.set({{"relpartbound", ExpressionReference{ExpressionReference::partition_bound, relation->oid}.text()}});
    rows.set({{"oid", relation->oid},
              {"relname", relation->name},
              {"relnamespace", relation->schema},
              {"reltype", relation->row_type},
              {"reloftype", relation->of_type},
              {"relowner", relation->owner},
              {"relam", is_index ? index_method(relation->index.method).oid
                        : holds_rows(*relation) && (!relation->is_partitioned() || relation->names_access_method)
                            ? heap_method
                            : 0},
              {"relfilenode", file_number(*relation)},
              {"reltablespace", is_shared(*relation) ? global_tablespace : oid::none}});
    set_size(rows, *relation);
    rows.add({{"relhasindex", !relation->indexes.empty()},
              {"relisshared", is_shared(*relation)},
              {"relpersistence", relation->persistence},
              {"relkind", relation->kind},
              {"relnatts", relation->column_count()},
              {"relchecks", std::ranges::count(relation->constraints, ConstraintKind::check, &Constraint::kind)},
              {"relhasrules", has_rules(*relation)},
              {"relhastriggers", has_triggers(rows.catalog(), *relation)},
              {"relhassubclass", relation->has_had_children},
              {"relrowsecurity", relation->has_row_security},
              {"relforcerowsecurity", relation->forces_row_security},
              {"relispopulated", relation->populated},
              {"relreplident", holds_rows(*relation) ? relation->replica_identity : 'n'},
              {"relispartition", relation->is_partition},
              {"relacl", catalog::acl_of(rows.catalog(), *relation)},
              {"reloptions", options_of(*relation)}});
  }
}

void add_attribute(SystemRows& rows, const Relation& relation, const catalog::Column& column, int number) {
  const StorageTraits traits = column.dropped ? StorageTraits() : storage_traits(rows.catalog(), column.type.oid);
  const bool has_target = !column.dropped && number > 0 && column.statistics_target != -1;
  rows.add({{"attrelid", relation.oid},
            {"attname", column.dropped ? fmt::format("........pg.dropped.{}........", number) : column.name},
            {"atttypid", column.type.oid},
            {"attstattarget", Cell::when(has_target || !changes::null_statistics_targets.apply(),
                                         column.dropped ? 0 : column.statistics_target)},
            {"attlen", traits.length},
            {"attnum", number},
            {"attndims", column.dimensions},
            {"attcacheoff", -1},
            {"atttypmod", column.type.typmod},
            {"attbyval", traits.by_value},
            {"attalign", traits.alignment},
            {"attstorage", column.storage != 0 ? column.storage : traits.storage},
            {"attcompression", column.compression},
            {"attnotnull", column.not_null || relation.not_null_constraint(number) != nullptr},
            {"atthasdef", column.default_oid != oid::none},
            {"atthasmissing", !column.missing_value.get().is_null()},
            {"attidentity", column.identity},
            {"attgenerated", column.is_virtual  ? 'v'
                             : column.generated ? 's'
                                                : 0},
            {"attisdropped", column.dropped},
            {"attislocal", column.is_local},
            {"attinhcount", column.inherited_count},
            {"attcollation", column.type.collation},
            {"attacl", column.acl},
            {"attoptions", column.options},
            {"attfdwoptions", column.foreign_options}});
}

/// A column of an index, with what it takes from the table's column and from its operator class.
catalog::Column index_attribute(const SystemRows& rows, const Relation& index, int number) {
  catalog::Column column = index.column(number);
  const std::vector<catalog::IndexKey>& keys = index.index.keys;
  const auto place = static_cast<std::size_t>(number - 1);
  const bool is_key = place < keys.size();
  if (const int indexed = is_key ? keys[place].column : index.index.included_columns[place - keys.size()]) {
    const catalog::Column& source = rows.catalog().relation(index.index.table).column(indexed);
    column.dimensions = source.dimensions;
    column.storage = source.storage;
    column.compression = source.compression;
  }
  if (!is_key) {
    column.type.collation = oid::none;
    return column;
  }
  column.options = keys[place].class_options;
  const Type& type = rows.catalog().base_type(column.type.oid);
  const Oid method = index_method(index.index.method).oid;
  if (const Oid stored =
          stored_key_type(class_of_key(rows.catalog(), method, type, keys[place].operator_class), type)) {
    column.type = {stored, -1, column.type.collation};
    column.storage = column.compression = 0;
  }
  return column;
}

void pg_attribute(SystemRows& rows) {
  constexpr std::pair<const char*, Oid> system_columns[] = {{"ctid", oid::tid}, {"xmin", oid::xid},
                                                            {"cmin", oid::cid}, {"xmax", oid::xid},
                                                            {"cmax", oid::cid}, {"tableoid", oid::oid}};
  for (const Relation* relation : rows.objects<Relation>("attrelid")) {
    int number = 0;
    for (const catalog::Column& column : relation->columns) {
      ++number;
      if (relation->is_index()) {
        add_attribute(rows, *relation, index_attribute(rows, *relation, number), number);
      } else {
        add_attribute(rows, *relation, column, number);
      }
    }
    if (!holds_rows(*relation) && !relation->is_foreign() && relation->kind != RelationKind::sequence) continue;
    number = 0;
    for (const auto& [name, type] : system_columns) {
      --number;
      add_attribute(
          rows, *relation,
          {.name = name, .type = {type}, .not_null = true, .statistics_target = 0, .acl = relation->column_acl(number)},
          number);
    }
  }
}

void pg_attrdef(SystemRows& rows) {
  for (const Relation* relation : rows.user_relations("adrelid")) {
    for (int number = 1; number <= relation->column_count(); ++number) {
      const Oid default_oid = relation->column(number).default_oid;
      if (default_oid == oid::none) continue;
      const ExpressionReference value{ExpressionReference::column_default, relation->oid, static_cast<Oid>(number)};
      rows.add({{"oid", default_oid}, {"adrelid", relation->oid}, {"adnum", number}, {"adbin", value.text()}});
    }
  }
}

void add_index(SystemRows& rows, const Relation& relation) {
  const catalog::IndexDefinition& index = relation.index;
  std::vector<int> columns;
  std::vector<Oid> collations;
  std::vector<Oid> classes;
  std::vector<int> options;
  for (const catalog::IndexKey& key : index.keys) {
    columns.push_back(key.column);
    collations.push_back(key.collation);
    const Type& type = rows.catalog().base_type(key.expr->type.oid);
    classes.push_back(class_of_key(rows.catalog(), index_method(index.method).oid, type, key.operator_class).oid);
    options.push_back((key.order.descending ? 1 : 0) | (key.order.nulls_first ? 2 : 0));
  }
  const bool has_expressions = std::ranges::count(columns, 0) != 0;
  std::ranges::copy(index.included_columns, std::back_inserter(columns));
  const auto reference = [&](ExpressionReference::Part part) { return ExpressionReference{part, relation.oid}.text(); };
  rows.add({{"indexrelid", relation.oid},
            {"indrelid", index.table},
            {"indnatts", columns.size()},
            {"indnkeyatts", index.keys.size()},
            {"indisunique", index.unique || index.without_overlaps},
            {"indnullsnotdistinct", index.nulls_not_distinct},
            {"indisprimary", index.primary},
            {"indisexclusion", index.is_exclusion()},
            {"indimmediate", !index.deferrable},
            {"indisclustered", index.clustered},
            {"indisvalid", index.valid},
            {"indisready", !index.is_suspended && (index.valid || relation.store != 0 || relation.is_partitioned())},
            {"indislive", true},
            {"indisreplident", index.replica_identity},
            {"indkey", columns},
            {"indcollation", collations},
            {"indclass", classes},
            {"indoption", options},
            {"indexprs", Cell::when(has_expressions, reference(ExpressionReference::index_keys))},
            {"indpred", Cell::when(index.predicate != nullptr, reference(ExpressionReference::index_predicate))}});
}

void pg_index(SystemRows& rows) {
  if (rows.key_oid("indrelid")) {
    for (const Relation* table : rows.user_relations("indrelid")) {
      for (const Oid index : table->indexes) add_index(rows, rows.catalog().relation(index));
    }
    return;
  }
  for (const Relation* relation : rows.user_relations("indexrelid")) {
    if (relation->is_index()) add_index(rows, *relation);
  }
}

void add_parents(SystemRows& rows, const Relation& child) {
  for (const catalog::Parent& parent : child.parents)
    rows.add({{"inhrelid", child.oid},
              {"inhparent", parent.oid},
              {"inhseqno", parent.sequence_number},
              {"inhdetachpending", child.detach_pending}});
}

void pg_inherits(SystemRows& rows) {
  if (!rows.key_oid("inhparent")) {
    for (const Relation* child : rows.user_relations("inhrelid")) add_parents(rows, *child);
    return;
  }
  for (const Relation* parent : rows.user_relations("inhparent")) {
    for (const Oid child : parent->children) add_parents(rows, rows.catalog().relation(child));
  }
}

void pg_partitioned_table(SystemRows& rows) {
  for (const Relation* table : rows.user_relations("partrelid")) {
    const catalog::Partitioning* level = table->partitioning.get();
    if (level == nullptr) continue;
    const Oid method = level->strategy == catalog::PartitionStrategy::hash ? oid::hash_method : oid::btree_method;
    std::vector<int> columns;
    std::vector<Oid> classes;
    std::vector<Oid> collations;
    for (const catalog::PartitionKey& key : level->keys) {
      columns.push_back(key.column);
      classes.push_back(
          class_of_key(rows.catalog(), method, rows.catalog().base_type(key.expr->type.oid), key.operator_class).oid);
      collations.push_back(key.collation);
    }
    const ExpressionReference expressions{ExpressionReference::partition_keys, table->oid};
    rows.add({{"partrelid", table->oid},
              {"partstrat", level->strategy},
              {"partnatts", columns.size()},
              {"partdefid", level->default_partition},
              {"partattrs", columns},
              {"partclass", classes},
              {"partcollation", collations},
              {"partexprs", Cell::when(std::ranges::count(columns, 0) != 0, expressions.text())}});
  }
}

void pg_sequence(SystemRows& rows) {
  for (const Relation* relation : rows.user_relations("seqrelid")) {
    if (relation->kind != RelationKind::sequence) continue;
    const catalog::SequenceDefinition& sequence = relation->sequence;
    rows.add({{"seqrelid", relation->oid},
              {"seqtypid", sequence.type},
              {"seqstart", sequence.start},
              {"seqincrement", sequence.increment},
              {"seqmax", sequence.maximum},
              {"seqmin", sequence.minimum},
              {"seqcache", sequence.cache},
              {"seqcycle", sequence.cycle}});
  }
}

constexpr SystemTable relation_tables[] = {
    {1259, "pg_class", 83, 273,
     "*oid oid, *relname name, relnamespace oid, reltype oid, reloftype oid, relowner oid, relam oid, "
     "relfilenode oid, reltablespace oid, relpages int4, reltuples float4, relallvisible int4, "
     "relallfrozen int4 since 18, reltoastrelid oid, relhasindex bool, relisshared bool, relpersistence char, "
     "relkind char, relnatts int2, relchecks int2, relhasrules bool, relhastriggers bool, relhassubclass bool, "
     "relrowsecurity bool, relforcerowsecurity bool, relispopulated bool, relreplident char, relispartition bool, "
     "relrewrite oid, relfrozenxid xid, relminmxid xid, relacl _aclitem?, reloptions _text?, "
     "relpartbound pg_node_tree?",
     pg_class, 250},
    {1249, "pg_attribute", 75, 270,
     "*attrelid oid, attname name, atttypid oid, attstattarget int4 until 15, attlen int2, attnum int2, "
     "attndims int4 until 15, attcacheoff int4 until 17, atttypmod int4, attndims int2 since 16, attbyval bool, "
     "attalign char, attstorage char, attcompression char, attnotnull bool, atthasdef bool, atthasmissing bool, "
     "attidentity char, attgenerated char, attisdropped bool, attislocal bool, attinhcount int4 until 15, "
     "attinhcount int2 since 16, attstattarget int2 since 16 until 16, attcollation oid, "
     "attstattarget int2? since 17, attacl _aclitem?, attoptions _text?, attfdwoptions _text?, "
     "attmissingval anyarray?",
     pg_attribute, 2500},
    {2604, "pg_attrdef", 10001, 10000, "oid oid, *adrelid oid, adnum int2, adbin pg_node_tree", pg_attrdef, 50},
    {2610, "pg_index", 10007, 10006,
     "*indexrelid oid, *indrelid oid, indnatts int2, indnkeyatts int2, indisunique bool, indnullsnotdistinct bool, "
     "indisprimary bool, indisexclusion bool, indimmediate bool, indisclustered bool, indisvalid bool, "
     "indcheckxmin bool, indisready bool, indislive bool, indisreplident bool, indkey int2vector, "
     "indcollation oidvector, indclass oidvector, indoption int2vector, indexprs pg_node_tree?, indpred pg_node_tree?",
     pg_index, 60},
    {2611, "pg_inherits", 10005, 10004, "*inhrelid oid, *inhparent oid, inhseqno int4, inhdetachpending bool",
     pg_inherits, 20},
    {3350, "pg_partitioned_table", 10099, 10098,
     "*partrelid oid, partstrat char, partnatts int2, partdefid oid, partattrs int2vector, partclass oidvector, "
     "partcollation oidvector, partexprs pg_node_tree?",
     pg_partitioned_table, 5},
    {2224, "pg_sequence", 10105, 10104,
     "*seqrelid oid, seqtypid oid, seqstart int8, seqincrement int8, seqmax int8, seqmin int8, seqcache int8, "
     "seqcycle bool",
     pg_sequence, 30},
};

}  // namespace

constinit const Group relations = relation_tables;

}  // namespace pgwisp::system_tables
