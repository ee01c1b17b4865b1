#pragma once

#include <array>

#include "catalog/bound/query.h"
#include "catalog/objects/object.h"
#include "catalog/objects/policy.h"
#include "catalog/objects/rule.h"
#include "catalog/objects/trigger.h"

namespace pgwisp::catalog {

struct PartitionBound;
struct Partitioning;
class VirtualTable;
struct TableStatistics;

/// Names a table's rows, an index's entries or a sequence's counter within one database.
using StoreId = std::uint32_t;

inline constexpr int max_columns = 1600;
inline constexpr int max_index_columns = 32;

/// As `pg_class.relkind`.
enum class RelationKind : char {
  table = 'r',
  index = 'i',
  sequence = 'S',
  view = 'v',
  materialized_view = 'm',
  composite_type = 'c',
  foreign_table = 'f',
  partitioned_table = 'p',
  partitioned_index = 'I',
};
/// The kind by whose word statements name it.
constexpr RelationKind unpartitioned(RelationKind kind) {
  if (kind == RelationKind::partitioned_table) return RelationKind::table;
  return kind == RelationKind::partitioned_index ? RelationKind::index : kind;
}
/// As `pg_class.relpersistence`.
enum class Persistence : char { permanent = 'p', unlogged = 'u', temporary = 't' };
/// As `pg_attribute.attidentity`.
enum class Identity : char { none = 0, always = 'a', by_default = 'd' };
enum class OnCommit : std::uint8_t { preserve_rows, delete_rows, drop };
enum class CheckOption : std::uint8_t { none, local, cascaded };

/// Its number is its place in `Relation::columns`, counted from 1. Stored rows have dropped columns too.
struct Column {
  std::string name;
  /// The OID is none once it is dropped.
  bound::ValueType type;
  /// As `pg_attribute.attndims`.
  int dimensions = 0;
  /// No stored row has NULL here. A NOT NULL constraint that is NOT VALID leaves it unset.
  bool not_null = false;
  bool dropped = false;
  /// As `pg_attribute.attislocal` and `attinhcount`: the table defines it itself, and this many parents give it.
  bool is_local = true;
  int inherited_count = 0;
  /// It is computed by `default_value` from the row's other columns whenever the row is written.
  bool generated = false;
  /// Of a generated column: it is computed when it is read instead, and stored rows have NULL.
  bool is_virtual = false;
  Identity identity = Identity::none;
  Oid identity_sequence = oid::none;
  /// Of the column's type and modifier. An identity column has its call of nextval here.
  bound::ExprPtr default_value;
  /// Its row of `pg_attrdef`; none if it has no default, and for an identity column.
  Oid default_oid = oid::none;
  /// What it holds in the rows that were stored before it was added.
  OwnedDatum missing_value;
  int statistics_target = -1;
  /// As `pg_attribute.attstorage` and `attcompression`; 0 unless they were set.
  char storage = 0;
  char compression = 0;
  std::vector<Option> options;
  std::optional<Acl> acl;
  /// In a foreign table: its OPTIONS.
  std::vector<Option> foreign_options;
  std::string comment;
};

/// As `pg_constraint.contype`.
enum class ConstraintKind : char {
  check = 'c',
  not_null = 'n',
  primary_key = 'p',
  unique = 'u',
  foreign_key = 'f',
  trigger = 't',
  exclusion = 'x'
};
/// As `pg_constraint.confupdtype`.
enum class ReferentialAction : char {
  no_action = 'a',
  restrict = 'r',
  cascade = 'c',
  set_null = 'n',
  set_default = 'd',
};

struct ForeignKey {
  Oid table = oid::none;
  /// Pairs with `Constraint::columns`. The constraint's index may have them in another order.
  std::vector<int> columns;
  /// For each pair, what converts the referencing value, read from its row as source 0, to a type that
  /// compares as the referenced column does; null where it does so already.
  bound::ExprList conversions;
  bool match_full = false;
  ReferentialAction on_update = ReferentialAction::no_action;
  ReferentialAction on_delete = ReferentialAction::no_action;
  /// The columns of ON DELETE SET NULL or SET DEFAULT; empty for all.
  std::vector<int> delete_sets;
  std::array<KeyTrigger, 4> triggers;

  /// The part of a key for a referencing partition has only checks, and that for a referenced one only actions.
  bool has_checks() const { return triggers[KeyTrigger::insert_check].oid != oid::none; }
  bool has_actions() const { return triggers[KeyTrigger::delete_action].oid != oid::none; }
};

/// Of a table or a domain.
struct Constraint {
  Oid oid = oid::none;
  std::string name;
  ConstraintKind kind = ConstraintKind::check;
  /// The key, the column of a NOT NULL, or the columns that a check reads.
  std::vector<int> columns;
  bound::ExprPtr check;
  bool no_inherit = false;
  /// As `pg_constraint.conislocal` and `coninhcount`.
  bool is_local = true;
  int inherited_count = 0;
  /// As `pg_constraint.conparentid`: the key or foreign key of which this is the part for one partition.
  Oid parent = oid::none;
  /// The index that enforces a key; for a foreign key, the referenced table's unique index.
  Oid index = oid::none;
  ForeignKey references;
  /// Of a deferrable primary key, unique or exclusion constraint.
  KeyTrigger recheck;
  bool deferrable = false;
  bool initially_deferred = false;
  bool validated = true;
  /// A check or a foreign key that is not is never validated, and has no triggers.
  bool enforced = true;
  /// Its last column is WITHOUT OVERLAPS, or a foreign key's PERIOD.
  bool has_period = false;
  std::string comment;
};

/// A foreign key, from the side of the table that it references.
struct IncomingKey {
  Oid table = oid::none;
  Oid constraint = oid::none;
  bool operator==(const IncomingKey&) const = default;
};

struct IndexKey {
  /// 0 for an expression.
  int column = 0;
  /// Over the table's row, and set for a plain column too.
  bound::ExprPtr expr;
  /// What the index orders by, which may differ from the expression's.
  Oid collation = oid::none;
  bound::SortOrder order;
  /// None for the type's default.
  Oid operator_class = oid::none;
  /// In an index of tokens or boxes, the class that gives those, even if it is the default.
  Oid searched_class = oid::none;
  /// Of an exclusion constraint: two rows conflict if the operators of all the keys hold between them.
  Oid exclusion_operator = oid::none;
  std::vector<Option> class_options = {};

  /// The class that its definition names, or none. Even the default one is named if it has options.
  Oid written_class() const {
    return operator_class == oid::none && !class_options.empty() ? searched_class : operator_class;
  }
};

struct IndexDefinition {
  Oid table = oid::none;
  std::string method = "btree";
  std::vector<IndexKey> keys;
  std::vector<int> included_columns;
  bound::ExprPtr predicate;
  bool unique = false;
  bool nulls_not_distinct = false;
  bool primary = false;
  /// Of a key WITHOUT OVERLAPS, which is an exclusion constraint rather than `unique`.
  bool without_overlaps = false;
  /// The key or exclusion constraint that it belongs to, and that constraint's deferrability.
  Oid constraint = oid::none;
  bool deferrable = false;
  bool initially_deferred = false;
  /// False after a concurrent build that failed, which leaves no store, or an UPDATE of pg_index. Nothing may rely on
  /// it.
  bool valid = true;
  /// An UPDATE of `pg_index.indisready` suspends its check for duplicates, which only REINDEX makes up for.
  bool is_suspended = false;
  bool has_been_suspended = false;
  bool clustered = false;
  bool replica_identity = false;

  bool is_exclusion() const { return !keys.empty() && keys.front().exclusion_operator != oid::none; }
  /// Whether an ON CONFLICT with no target means it.
  bool can_arbitrate() const { return unique || is_exclusion(); }
};

struct SequenceDefinition {
  Oid type = oid::int8;
  std::int64_t start = 1;
  std::int64_t increment = 1;
  std::int64_t minimum = 1;
  std::int64_t maximum = 0;
  std::int64_t cache = 1;
  bool cycle = false;
  /// The serial or identity column that it is dropped with, or the one of OWNED BY.
  Oid owner_table = oid::none;
  int owner_column = 0;
  bool is_identity = false;
};

/// A row of `pg_inherits`.
struct Parent {
  Oid oid = oid::none;
  int sequence_number = 1;
};

struct Relation : ObjectOf<ObjectKind::relation> {
  RelationKind kind = RelationKind::table;
  Persistence persistence = Persistence::permanent;
  /// 0 if it stores nothing: views, types, system relations, and indexes that are only recorded.
  StoreId store = 0;
  /// The relations whose stores are part of its `StoreSet`. Each has its columns, under the same names; those of an
  /// index have its keys.
  std::vector<Oid> children;
  /// The other side of that, in the order of `pg_inherits.inhseqno`. A partition, of a table or of an index, has one.
  std::vector<Parent> parents;
  bool is_partition = false;
  /// As `pg_class.relhassubclass`, which stays set until an ANALYZE finds no children.
  bool has_had_children = false;
  /// Set for just a partitioned table, and for just a table that is a partition. See `partition.h`.
  std::shared_ptr<const Partitioning> partitioning;
  std::shared_ptr<const PartitionBound> partition_bound;
  /// Of a partitioned table: it names the table access method, which `pg_class.relam` shows.
  bool names_access_method = false;
  /// As `pg_inherits.inhdetachpending`: DETACH PARTITION CONCURRENTLY has begun on it.
  bool detach_pending = false;
  /// As `pg_class.relfilenode` once PostgreSQL would have rewritten the relation; none until then.
  Oid file = oid::none;
  /// None for indexes and sequences.
  Oid row_type = oid::none;
  std::vector<Column> columns;
  /// For `column_acl`: those of the columns -1, -2 and so on, as far as any has had one.
  std::vector<std::optional<Acl>> system_column_acls;
  /// In the order of their creation, as are the next two.
  std::vector<Constraint> constraints;
  std::vector<Oid> indexes;
  std::vector<IncomingKey> referenced_by;
  /// In the order of their names, in which they fire.
  std::vector<Trigger> triggers;
  /// As `pg_class.relhastriggers`, which stays set when the last trigger is dropped.
  bool has_had_triggers = false;
  /// Both are in the order of their names. A view's own rule is not among them.
  std::vector<Rule> rules;
  std::vector<Policy> policies;
  /// Stays set when the last of `rules` is dropped.
  bool has_had_rules = false;
  /// Its policies apply, and with the second to its owner too.
  bool has_row_security = false;
  bool forces_row_security = false;
  std::vector<Option> options;
  OnCommit on_commit = OnCommit::preserve_rows;
  /// As `pg_class.relreplident`.
  char replica_identity = 'd';

  /// Of a view or a materialized view. `rule` is the OID of its row of `pg_rewrite`.
  bound::QueryPtr query;
  Oid rule = oid::none;
  std::string rule_comment;
  CheckOption check_option = CheckOption::none;
  bool populated = true;

  /// Null until it is analysed.
  std::shared_ptr<const TableStatistics> statistics;

  /// Set for just the system relations.
  const VirtualTable* virtual_table = nullptr;

  /// Of a foreign table, whose store stays empty.
  Oid foreign_server = oid::none;
  std::vector<Option> foreign_options;
  /// The composite type of a typed table, whose columns follow it.
  Oid of_type = oid::none;

  /// Each means something only for its own kind.
  IndexDefinition index;
  SequenceDefinition sequence;

  const Column& column(int number) const { return columns[number - 1]; }
  Column& column(int number) { return columns[number - 1]; }
  int column_count() const { return static_cast<int>(columns.size()); }
  /// Of a column or a system column.
  const std::optional<Acl>& column_acl(int number) const;
  std::optional<Acl>& column_acl(int number);
  /// The numbers of those that have one.
  std::vector<int> columns_with_acls() const;
  /// The number of the column, or 0.
  int find_column(std::string_view column_name) const;
  const Constraint* find_constraint(Oid constraint) const;
  const Constraint* find_constraint(std::string_view constraint_name) const;
  const Constraint* primary_key() const;
  /// Null if the column has none, as in all the versions before 18.
  const Constraint* not_null_constraint(int number) const;
  /// As `pg_attribute.attnotnull`: new rows cannot have NULL in the column.
  bool refuses_null(int number) const { return column(number).not_null || not_null_constraint(number) != nullptr; }
  const Trigger* find_trigger(Oid trigger) const;
  const Trigger* find_trigger(std::string_view trigger_name) const;
  const Rule* find_rule(std::string_view rule_name) const;
  const Policy* find_policy(std::string_view policy_name) const;
  /// Whether or not it is enabled.
  bool has_instead_trigger(TriggerEvent event) const;
  bool is_temporary() const { return persistence == Persistence::temporary; }
  /// These two hold whether or not it is partitioned.
  bool is_table() const { return kind == RelationKind::table || kind == RelationKind::partitioned_table; }
  bool is_index() const { return kind == RelationKind::index || kind == RelationKind::partitioned_index; }
  bool is_partitioned() const {
    return kind == RelationKind::partitioned_table || kind == RelationKind::partitioned_index;
  }
  bool is_foreign() const { return kind == RelationKind::foreign_table; }
  /// What it is a partition of, or none.
  Oid partition_parent() const { return is_partition ? parents.front().oid : oid::none; }
};

/// The negative number of a system column, or 0.
int system_column_number(std::string_view name);
/// An empty query with the sources that the relation's policies read, or that its rules read.
bound::Query policy_surroundings(const Relation& table);
bound::Query rule_surroundings(const Relation& relation);

/// For INSERT, UPDATE or DELETE.
TriggerEvent trigger_event_of(bound::Command command);

/// As messages call it, such as "materialized view".
std::string_view kind_name(RelationKind kind);

}  // namespace pgwisp::catalog
