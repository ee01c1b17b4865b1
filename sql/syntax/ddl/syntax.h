#pragma once

#include <optional>
#include <variant>

#include "sql/syntax/parser.h"
#include "sql/syntax/syntax_expression.h"
#include "sql/syntax/utility/utility.h"

/// Statements that define, change and drop objects, as they were written. A name that was left out is empty.
namespace pgwisp::syntax::ddl {

/// The word after CREATE, ALTER, DROP or ON.
enum class ObjectType : std::uint8_t {
  table,
  index,
  sequence,
  view,
  materialized_view,
  column,
  table_constraint,
  trigger,
  type,
  domain,
  domain_constraint,
  function,
  procedure,
  routine,
  schema,
  collation,
  extension,
  role,
  database,
  foreign_table,
  aggregate,
  cast,
  operator_,
  operator_class,
  operator_family,
  transform,
  parameter,
  access_method,
  conversion,
  event_trigger,
  foreign_data_wrapper,
  foreign_server,
  language,
  policy,
  publication,
  rule,
  statistics,
  subscription,
  tablespace,
  large_object,
  text_search_configuration,
  text_search_dictionary,
  text_search_parser,
  text_search_template,
};

/// Such as "MATERIALIZED VIEW".
std::string_view keyword_of(ObjectType type);

struct RoleName {
  enum Form : std::uint8_t { absent, named, current_user, session_user, everyone };
  Form form = absent;
  std::string_view name;
};

struct ObjectName {
  ObjectType type = ObjectType::table;
  /// For a column, a constraint or a trigger, the name of what has it; its own is `part`.
  /// The index method of an operator class or family, and the language of a transform, are `part` too.
  QualifiedName name;
  std::string_view part;
  /// In place of `name`, where the grammar takes any way of writing a type.
  const TypeName* type_name = nullptr;
  /// The input types of a routine, if they were given; the two types of a cast or an operator, with null for NONE.
  std::optional<List<const TypeName*>> arguments;
  /// None of them was marked IN or OUT, so they may be all the parameters of a procedure.
  bool lacks_modes = false;
  /// ONLY was written before the table's name.
  bool only = false;
};

struct IndexElement {
  /// One of these two.
  std::string_view column;
  const Expr* expr = nullptr;
  QualifiedName collation;
  QualifiedName operator_class;
  List<Option> class_options;
  std::optional<bool> descending;
  std::optional<bool> nulls_first;
  /// After WITH, in an exclusion constraint.
  QualifiedName exclusion_operator;
};

struct Constraint {
  enum Form : std::uint8_t {
    null,
    not_null,
    default_value,
    identity,
    generated,
    check,
    primary_key,
    unique,
    exclusion,
    foreign_key
  };
  Form form = null;
  std::string_view name;
  int location = -1;
  bool deferrable = false;
  bool initially_deferred = false;
  bool not_valid = false;
  bool no_inherit = false;
  bool enforced = true;
  /// What ALTER CONSTRAINT names.
  bool sets_deferrability = false;
  bool sets_enforcement = false;
  bool sets_inheritance = false;
  const Expr* expr = nullptr;
  bool identity_always = false;
  bool is_virtual = false;
  /// Of the identity's sequence, or of the key's index.
  List<Option> options;

  /// The key; a column's key has that column here, and so has a table's NOT NULL.
  Names columns;
  /// The last of them is WITHOUT OVERLAPS or a PERIOD.
  bool has_period = false;
  Names included_columns;
  bool nulls_not_distinct = false;
  std::string_view existing_index;
  /// Of an exclusion constraint, whose WHERE is `expr`.
  std::string_view method;
  List<IndexElement> excluded;

  RelationName referenced_table;
  Names referenced_columns;
  bool references_period = false;
  bool match_full = false;
  /// As `pg_constraint.confupdtype`.
  char on_update = 'a';
  char on_delete = 'a';
  Names delete_sets;
};

/// An entry of OPTIONS.
struct ForeignOption {
  enum Action : std::uint8_t { add, set, drop };
  Action action = add;
  std::string_view name;
  std::string_view value;
};

struct ColumnDefinition {
  std::string_view name;
  const TypeName* type = nullptr;
  QualifiedName collation;
  std::string_view compression;
  std::string_view storage;
  List<Constraint> constraints;
  int location = -1;
  List<ForeignOption> foreign_options;
};

struct Like {
  /// The bits of `including`.
  enum Part : std::uint16_t {
    comments = 1,
    compression = 2,
    constraints = 4,
    defaults = 8,
    generated = 16,
    identity = 32,
    indexes = 64,
    statistics = 128,
    storage = 256,
  };
  RelationName source;
  std::uint32_t including = 0;
};

/// PARTITION BY.
struct PartitionBy {
  struct Key {
    /// One of these two.
    std::string_view column;
    const Expr* expr = nullptr;
    QualifiedName collation;
    QualifiedName operator_class;
    int location = -1;
  };
  /// As `pg_partitioned_table.partstrat`.
  char strategy = 'l';
  List<Key> keys;
};

/// FOR VALUES, or DEFAULT.
struct PartitionBound {
  /// That of its form; 0 for DEFAULT.
  char strategy = 0;
  int modulus = 0;
  int remainder = 0;
  ExprList values;
  /// MINVALUE and MAXVALUE are among these as references to columns.
  ExprList lower;
  ExprList upper;
  int location = -1;
};

/// What CREATE TABLE and CREATE TABLE AS have in common.
struct NewTable {
  enum OnCommit : std::uint8_t { unspecified, preserve_rows, delete_rows, drop };
  RelationName name;
  List<Option> options;
  OnCommit on_commit = unspecified;
  bool if_not_exists = false;
};

struct CreateTable : NewTable {
  using Element = std::variant<ColumnDefinition, Constraint, Like>;
  List<Element> elements;
  /// Of a typed table, whose columns are written with no types.
  const TypeName* of_type = nullptr;
  /// Those of INHERITS, or the one of PARTITION OF. A partition's columns are written with no types.
  List<RelationName> parents;
  bool is_partition = false;
  const PartitionBound* partition_bound = nullptr;
  const PartitionBy* partition_by = nullptr;
  /// Of a foreign table.
  std::string_view server;
  List<ForeignOption> foreign_options;
  bool names_access_method = false;
};

/// Also SELECT INTO and CREATE MATERIALIZED VIEW.
struct CreateTableAs : NewTable {
  bool is_materialized_view = false;
  Names column_names;
  const Query* query = nullptr;
  bool with_data = true;
  /// In place of `query`.
  ExecutePrepared prepared;
};

struct RefreshView {
  RelationName name;
  bool concurrently = false;
  bool with_data = true;
};

struct CreateView {
  RelationName name;
  Names column_names;
  const Query* query = nullptr;
  bool or_replace = false;
  List<Option> options;
  /// "local" or "cascaded".
  std::string_view check_option;
};

struct CreateIndex {
  std::string_view name;
  RelationName table;
  std::string_view method;
  List<IndexElement> keys;
  List<IndexElement> included;
  List<Option> options;
  const Expr* predicate = nullptr;
  bool unique = false;
  bool nulls_not_distinct = false;
  bool concurrently = false;
  bool if_not_exists = false;
};

struct CreateStatistics {
  QualifiedName name;
  Names kinds;
  /// Each has only a column or an expression.
  List<IndexElement> elements;
  RelationName table;
  bool if_not_exists = false;
};

/// ALTER STATISTICS ... SET STATISTICS.
struct AlterStatistics {
  QualifiedName name;
  int target = -1;
  bool if_exists = false;
};

struct Reindex {
  ObjectName target;
  bool concurrently = false;
  /// REINDEX SYSTEM.
  bool only_system = false;
};

/// With no table, it is about all those that have been clustered.
struct Cluster {
  RelationName table;
  std::string_view index;
};

struct AlterAction {
  enum Form : std::uint8_t {
    add_column,
    drop_column,
    set_default,
    set_not_null,
    drop_not_null,
    set_type,
    set_expression,
    drop_expression,
    add_identity,
    set_identity,
    drop_identity,
    set_statistics,
    set_storage,
    set_compression,
    set_column_options,
    reset_column_options,
    /// OPTIONS, which are in `column` for both.
    foreign_table_options,
    foreign_column_options,
    add_constraint,
    alter_constraint,
    validate_constraint,
    drop_constraint,
    change_owner,
    set_options,
    reset_options,
    set_logged,
    set_unlogged,
    /// To `name`, or with none to DEFAULT.
    set_access_method,
    cluster_on,
    replica_identity,
    /// OF `column.type`, or with none NOT OF.
    set_of_type,
    add_parent,
    drop_parent,
    /// ENABLE or DISABLE TRIGGER, with a name, ALL or USER.
    switch_trigger,
    switch_all_triggers,
    switch_user_triggers,
    attach_partition,
    detach_partition,
    finalize_detach,
    switch_rule,
    enable_row_security,
    disable_row_security,
    force_row_security,
    no_force_row_security,
    /// It asks for what always holds here, such as SET WITHOUT OIDS.
    nothing,
  };
  Form form = nothing;
  /// The column, constraint, index or trigger.
  std::string_view name;
  /// To add, or the new type and collation.
  ColumnDefinition column;
  Constraint constraint;
  /// The default, the generation expression, or USING.
  const Expr* expr = nullptr;
  List<Option> options;
  /// The storage, compression or kind of replica identity.
  std::string_view word;
  int number = 0;
  /// In place of `name`, for a column of an index.
  int column_number = 0;
  /// As `pg_trigger.tgenabled`.
  char firing = 'O';
  RoleName owner;
  /// Of INHERIT and NO INHERIT.
  RelationName parent;
  /// IF EXISTS, or IF NOT EXISTS.
  bool lenient = false;
  bool cascade = false;
  /// Of ATTACH and DETACH PARTITION. An index is attached with no bound.
  RelationName partition;
  const PartitionBound* partition_bound = nullptr;
  bool concurrently = false;
};

/// Of any kind of relation, and the attributes of a composite type.
struct AlterRelation {
  ObjectName target;
  List<AlterAction> actions;
  bool if_exists = false;
};

struct AlterDomain {
  QualifiedName name;
  AlterAction action;
};

struct Truncate {
  List<RelationName> tables;
  bool restart_identity = false;
  bool cascade = false;
};

struct CreateTrigger {
  /// An entry of REFERENCING.
  struct Transition {
    std::string_view name;
    bool is_new = false;
    bool is_table = false;
  };
  std::string_view name;
  RelationName table;
  bool or_replace = false;
  /// These two are bits of `pg_trigger.tgtype`.
  std::uint8_t timing = 0;
  std::uint8_t events = 0;
  Names columns;
  List<Transition> transitions;
  bool for_each_row = false;
  const Expr* condition = nullptr;
  QualifiedName function;
  Names arguments;

  bool is_constraint = false;
  RelationName referenced_table;
  bool deferrable = false;
  bool initially_deferred = false;
};

/// What CREATE POLICY and ALTER POLICY have in common. The latter keeps whatever it leaves out.
struct PolicyClauses {
  std::string_view name;
  RelationName table;
  List<RoleName> roles;
  const Expr* condition = nullptr;
  const Expr* check = nullptr;
};

struct CreatePolicy : PolicyClauses {
  /// As `pg_policy.polcmd`.
  char command = '*';
  bool is_permissive = true;
};

struct AlterPolicy : PolicyClauses {};

struct CreateRule {
  std::string_view name;
  RelationName table;
  /// Numbered as `QueryKind`.
  enum Event : std::uint8_t { on_select, on_insert, on_update, on_delete };
  Event event = on_select;
  const Expr* condition = nullptr;
  bool is_instead = false;
  /// Queries and NOTIFY.
  List<Statement> actions;
  bool or_replace = false;
};

struct CreateSequence {
  RelationName name;
  List<Option> options;
  bool if_not_exists = false;
};

struct AlterSequence {
  RelationName name;
  List<Option> options;
  bool if_exists = false;
};

struct CreateSchema {
  std::string_view name;
  RoleName owner;
  List<const DdlStatement*> elements;
  bool if_not_exists = false;
};

struct CreateEnum {
  QualifiedName name;
  Names labels;
};

struct AlterEnum {
  QualifiedName name;
  std::string_view label;
  std::optional<std::string_view> renamed_from;
  std::optional<std::string_view> neighbour;
  bool after = true;
  bool if_not_exists = false;
};

struct CreateComposite {
  QualifiedName name;
  List<ColumnDefinition> fields;
};

struct CreateRange {
  QualifiedName name;
  List<Option> options;
};

struct CreateDomain {
  QualifiedName name;
  ColumnDefinition definition;
};

struct CreateCollation {
  QualifiedName name;
  List<Option> options;
  bool if_not_exists = false;
};

struct RefreshCollation {
  ObjectName target;
};

struct CreateExtension {
  std::string_view name;
  List<Option> options;
  bool if_not_exists = false;
};

struct RoutineParameter {
  std::string_view name;
  const TypeName* type = nullptr;
  /// As `pg_proc.proargmodes`.
  char mode = 'i';
  const Expr* default_value = nullptr;
};

struct RoutineOptions {
  List<Option> options;
  List<SetVariable> settings;
};

struct CreateRoutine : RoutineOptions {
  QualifiedName name;
  bool is_procedure = false;
  bool or_replace = false;
  List<RoutineParameter> parameters;
  const TypeName* result = nullptr;
  /// RETURN, or BEGIN ATOMIC; a body in a string is the option "as".
  const Expr* return_value = nullptr;
  std::optional<List<Statement>> atomic_body;
};

struct AlterRoutine : RoutineOptions {
  ObjectName target;
};

struct CreateAggregate {
  QualifiedName name;
  bool or_replace = false;
  /// Absent in the old form, which has BASETYPE among its options.
  std::optional<List<RoutineParameter>> parameters;
  /// How many of them come before ORDER BY; -1 without that.
  int direct_count = -1;
  List<Option> options;
};

struct CreateOperator {
  QualifiedName name;
  List<Option> options;
};

struct AlterOperator {
  ObjectName target;
  List<Option> options;
};

/// With no options, it makes a shell.
struct CreateBaseType {
  QualifiedName name;
  List<Option> options;
};

struct AlterBaseType {
  QualifiedName name;
  List<Option> options;
};

struct CreateCast {
  const TypeName* source = nullptr;
  const TypeName* target = nullptr;
  std::optional<ObjectName> function;
  bool through_text = false;
  /// As `pg_cast.castcontext`.
  char context = 'e';
};

struct FamilyItem {
  enum Form : std::uint8_t { operator_, function, storage };
  Form form = operator_;
  int number = 0;
  /// An operator that was written with no operands has an empty list of them.
  ObjectName target;
  QualifiedName sort_family;
  /// Those in brackets after the number, or the one of STORAGE.
  List<const TypeName*> types;
};

struct CreateOperatorClass {
  QualifiedName name;
  std::string_view method;
  const TypeName* type = nullptr;
  bool is_default = false;
  QualifiedName family;
  List<FamilyItem> items;
};

struct CreateOperatorFamily {
  QualifiedName name;
  std::string_view method;
};

struct AlterOperatorFamily {
  ObjectName target;
  bool drops = false;
  List<FamilyItem> items;
};

struct UpdateExtension {
  std::string_view name;
  List<Option> options;
};

/// ALTER EXTENSION ... ADD or DROP.
struct AlterExtensionMember {
  std::string_view name;
  bool adds = true;
  ObjectName member;
};

struct DependOnExtension {
  ObjectName target;
  std::string_view extension;
  bool removes = false;
};

/// CREATE or ALTER, as are the next two.
struct DefineWrapper {
  bool creates = false;
  std::string_view name;
  /// "handler" and "validator", with no value after NO.
  List<Option> functions;
  List<ForeignOption> options;
};

struct DefineServer {
  bool creates = false;
  std::string_view name;
  std::string_view wrapper;
  std::optional<std::string_view> type;
  bool sets_version = false;
  std::optional<std::string_view> version;
  List<ForeignOption> options;
  bool if_not_exists = false;
};

struct DefineUserMapping {
  bool creates = false;
  RoleName user;
  std::string_view server;
  List<ForeignOption> options;
  bool if_not_exists = false;
};

struct DropUserMapping {
  RoleName user;
  std::string_view server;
  bool if_exists = false;
};

/// It always fails, so it keeps only what its errors depend on.
struct ImportForeignSchema {
  std::string_view server;
  std::string_view local_schema;
};

struct PublicationMembers {
  struct Table {
    RelationName name;
    Names columns;
    const Expr* filter = nullptr;
  };
  List<Table> tables;
  /// An empty name stands for CURRENT_SCHEMA.
  Names schemas;
};

struct CreatePublication {
  std::string_view name;
  List<Option> options;
  PublicationMembers members;
  bool all_tables = false;
};

/// It has either options or members.
struct AlterPublication {
  enum Action : std::uint8_t { add, drop, set };
  std::string_view name;
  List<Option> options;
  PublicationMembers members;
  Action action = add;
};

/// A parser, a template, a dictionary or a configuration.
struct CreateTextSearch {
  ObjectType type = ObjectType::text_search_configuration;
  QualifiedName name;
  List<Option> options;
};

struct AlterTextDictionary {
  QualifiedName name;
  List<Option> options;
};

/// ALTER TEXT SEARCH CONFIGURATION ... MAPPING.
struct AlterTextMapping {
  enum Action : std::uint8_t { add, set, replace, drop };
  QualifiedName name;
  Action action = add;
  /// To replace, none stands for all.
  Names token_types;
  /// To replace, the old one and the new.
  List<QualifiedName> dictionaries;
  bool if_exists = false;
};

struct CreateEventTrigger {
  std::string_view name;
  std::string_view event;
  /// After WHEN: each variable with its list of values.
  List<Option> filters;
  QualifiedName function;
};

struct AlterEventTrigger {
  std::string_view name;
  /// As `pg_event_trigger.evtenabled`.
  char firing = 'O';
};

struct Drop {
  List<ObjectName> targets;
  bool if_exists = false;
  bool cascade = false;
  bool concurrently = false;
};

struct Rename {
  ObjectName target;
  /// The word after ALTER, which for a column says what its relation must be.
  ObjectType statement_type = ObjectType::table;
  std::string_view new_name;
  bool if_exists = false;
  bool cascade = false;
};

struct SetSchema {
  ObjectName target;
  std::string_view schema;
  bool if_exists = false;
};

struct SetOwner {
  ObjectName target;
  RoleName owner;
};

struct Comment {
  ObjectName target;
  std::string_view text;
};

struct CreateDatabase {
  std::string_view name;
  List<Option> options;
};

struct AlterDatabase {
  std::string_view name;
  List<Option> options;
};

struct DropDatabase {
  std::string_view name;
  List<Option> options;
  bool if_exists = false;
};

/// ALTER ROLE ... SET. ALTER ROLE ALL and ALTER DATABASE ... SET have no role.
struct AlterSettings {
  RoleName role;
  std::string_view database;
  SetVariable change;
};

/// CREATE or ALTER.
struct DefineRole {
  bool creates = false;
  RoleName role;
  List<Option> options;
  List<RoleName> member_of;
  List<RoleName> members;
  List<RoleName> admins;
  bool removes_members = false;
};

struct DropRole {
  List<RoleName> roles;
  bool if_exists = false;
};

/// REASSIGN OWNED, or with no new owner DROP OWNED.
struct DisposeOwned {
  List<RoleName> roles;
  RoleName new_owner;
  bool cascade = false;
};

/// GRANT or REVOKE.
struct Grant {
  struct Privilege {
    /// Empty for ALL.
    std::string_view name;
    Names columns;
  };
  bool grants = true;
  ObjectType type = ObjectType::table;
  /// Schemas, if it is about all the objects in them.
  List<ObjectName> targets;
  bool all_in_schemas = false;
  /// Empty for ALL.
  List<Privilege> privileges;
  List<RoleName> grantees;
  RoleName grantor;
  bool grant_option = false;
  bool cascade = false;
};

struct GrantRole {
  bool grants = true;
  Names roles;
  List<RoleName> members;
  /// For REVOKE, the option that is named is false, and with none the whole membership goes.
  struct Options {
    std::optional<bool> admin;
    std::optional<bool> inherit;
    std::optional<bool> set;
  };
  Options options;
  RoleName grantor;
  bool cascade = false;
};

struct AlterDefaultPrivileges {
  List<RoleName> roles;
  Names schemas;
  Grant grant;
};

}  // namespace pgwisp::syntax::ddl

namespace pgwisp::syntax {

struct DdlStatement {
  std::variant<
      ddl::CreateTable, ddl::CreateTableAs, ddl::RefreshView, ddl::CreateView, ddl::CreateIndex, ddl::CreateStatistics,
      ddl::AlterStatistics, ddl::Reindex, ddl::Cluster, ddl::AlterRelation, ddl::AlterDomain, ddl::Truncate,
      ddl::CreateTrigger, ddl::CreateSequence, ddl::AlterSequence, ddl::CreateSchema, ddl::CreateEnum, ddl::AlterEnum,
      ddl::CreateComposite, ddl::CreateRange, ddl::CreateDomain, ddl::CreateCollation, ddl::RefreshCollation,
      ddl::CreateTextSearch, ddl::AlterTextDictionary, ddl::AlterTextMapping, ddl::CreateExtension, ddl::DefineWrapper,
      ddl::DefineServer, ddl::DefineUserMapping, ddl::DropUserMapping, ddl::ImportForeignSchema, ddl::CreatePublication,
      ddl::AlterPublication, ddl::CreateEventTrigger, ddl::AlterEventTrigger, ddl::CreateRoutine, ddl::CreateAggregate,
      ddl::CreateOperator, ddl::AlterOperator, ddl::CreateBaseType, ddl::AlterBaseType, ddl::CreateCast,
      ddl::CreateOperatorClass, ddl::CreateOperatorFamily, ddl::AlterOperatorFamily, ddl::UpdateExtension,
      ddl::AlterExtensionMember, ddl::DependOnExtension, ddl::AlterRoutine, ddl::Drop, ddl::Rename, ddl::SetSchema,
      ddl::SetOwner, ddl::Comment, ddl::CreateDatabase, ddl::AlterDatabase, ddl::DropDatabase, ddl::AlterSettings,
      ddl::DefineRole, ddl::DropRole, ddl::DisposeOwned, ddl::Grant, ddl::GrantRole, ddl::AlterDefaultPrivileges,
      ddl::CreatePolicy, ddl::AlterPolicy, ddl::CreateRule>
      body;
  /// Its command tag, unless that counts rows.
  std::string_view tag;
};

}  // namespace pgwisp::syntax
