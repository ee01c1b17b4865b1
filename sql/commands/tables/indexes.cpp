#include "sql/commands/tables/indexes.h"

#include "catalog/function_keys.h"
#include "catalog/objects/generated_name.h"
#include "sql/commands/naming.h"
#include "sql/commands/statements.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/exclusions.h"
#include "sql/commands/tables/generated_columns.h"
#include "sql/commands/tables/maintenance.h"
#include "sql/commands/tables/operator_classes.h"
#include "sql/commands/tables/partition_indexes.h"
#include "sql/commands/tables/storage_options.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/exec/write/table_rebuild.h"
#include "sql/statements/transaction_control.h"
#include "storage/transaction.h"
#include "types/index_method.h"

namespace pgwisp::ddl {
namespace {

/// Numbers the names that repeat, as in "expr", "expr1".
std::vector<std::string> made_distinct(const std::vector<std::string>& names) {
  std::vector<std::string> distinct;
  for (const std::string& name : names) {
    std::string candidate = name;
    for (int attempt = 1; std::ranges::count(distinct, candidate) != 0; ++attempt) {
      const std::string suffix = std::to_string(attempt);
      candidate = std::string(catalog::clip_name(name, catalog::max_name_length - suffix.size())) + suffix;
    }
    distinct.push_back(std::move(candidate));
  }
  return distinct;
}

std::string choose_index_name(Command& command, const Relation& table, const NewIndex& index) {
  if (index.definition.primary) return choose_name(command, Among::both, table.schema, table.name, {}, "pkey");
  std::string columns;
  for (const std::string& name : index.column_names) columns.append(columns.empty() ? "" : "_").append(name);
  // PostgreSQL names the copy of a key WITHOUT OVERLAPS as it does an exclusion constraint.
  const bool excludes =
      index.definition.is_exclusion() && (!index.definition.without_overlaps || index.model != nullptr);
  return choose_name(command, index.is_constraint ? Among::both : Among::relations, table.schema, table.name, columns,
                     excludes              ? "excl"
                     : index.is_constraint ? "key"
                                           : "idx");
}

/// An index is only recorded if a key lacks what its structure needs: an order, or tokens or boxes.
bool is_stored(const Command& command, const catalog::IndexDefinition& index) {
  const bool is_ordered = index_method(index.method).structure == IndexStructure::ordered;
  return std::ranges::all_of(index.keys, [&](const catalog::IndexKey& key) {
    if (is_function_key(command.catalog, key)) return is_ordered && index.can_arbitrate();
    return is_ordered ? command.catalog.base_type(key.expr->type.oid).ops->compare != nullptr
                      : key.searched_class != oid::none;
  });
}

int indexed_column(const Relation& table, std::string_view name) {
  if (const int number = table.find_column(name); number != 0) return number;
  if (is_system_column(table, name))
    throw SqlError(SqlState::feature_not_supported, "index creation on system columns is not supported");
  throw SqlError(SqlState::undefined_column, "column \"{}\" does not exist", name);
}

bound::ExprPtr bind_indexed(Command& command, const syntax::Expr& expr, const Relation& table, ExpressionUse use) {
  bound::ExprPtr value = bind_over(command, expr, table, {.use = use});
  if (std::ranges::any_of(columns_read(value), [](int number) { return number < 0; }))
    throw SqlError(SqlState::feature_not_supported, "index creation on system columns is not supported");
  return value;
}

catalog::IndexKey bind_key(Command& command, const ast::IndexElement& element, const Relation& table,
                           const IndexMethod& method) {
  catalog::IndexKey key;
  key.expr = element.expr != nullptr ? bind_indexed(command, *element.expr, table, ExpressionUse::index_expression)
                                     : column_reference(table, indexed_column(table, element.column));
  key.collation = key.expr->type.collation;
  while (key.expr->is<bound::Collate>()) key.expr = key.expr->args.front();
  if (const auto* column = key.expr->as<bound::Column>()) key.column = column->number;
  const Oid type = key.expr->type.oid;
  if (!element.collation.name.empty()) key.collation = bind_collation(element.collation, command.context);
  if (command.catalog.type(type).collation == oid::none && key.collation != oid::none)
    throw SqlError(SqlState::datatype_mismatch, "collations are not supported by type {}",
                   deparse::type_name(command.catalog, type));
  const OperatorClass* named =
      element.operator_class.name.empty()
          ? nullptr
          : &named_operator_class(command.catalog, method.name, name_of(element.operator_class));
  key.operator_class = choose_operator_class(command, method.name, named, type);
  if (named != nullptr) key.class_options = class_options(*named, element.class_options);
  key.searched_class = searched_class_of(command, method.name, key);
  if (!element.exclusion_operator.name.empty())
    key.exclusion_operator = exclusion_operator_for(command, method.name, key, element.exclusion_operator);
  if (!method.can_order && (element.descending || element.nulls_first))
    throw SqlError(SqlState::feature_not_supported, "access method \"{}\" does not support ASC/DESC or NULLS options",
                   method.name);
  key.order.descending = element.descending.value_or(false);
  key.order.nulls_first = element.nulls_first.value_or(key.order.descending);
  return key;
}

void require_capable(const IndexMethod& method, const ast::CreateIndex& statement) {
  std::string_view lacking;
  if (!statement.keys.front().exclusion_operator.name.empty() && !method.can_exclude) lacking = "exclusion constraints";
  if (statement.keys.size() > 1 && !method.takes_several_keys) lacking = "multicolumn indexes";
  if (!statement.included.empty() && !method.takes_included_columns) lacking = "included columns";
  if (statement.unique && !method.can_be_unique) lacking = "unique indexes";
  if (!lacking.empty())
    throw SqlError(SqlState::feature_not_supported, "access method \"{}\" does not support {}", method.name, lacking);
}

void refuse_virtual_keys(const Relation& table, const NewIndex& index) {
  const catalog::IndexDefinition& definition = index.definition;
  const std::string_view what = definition.primary    ? "primary keys"
                                : index.is_constraint ? "unique constraints"
                                                      : "indexes";
  for (const catalog::IndexKey& key : definition.keys) refuse_virtual_columns(table, columns_read(key.expr), what);
  refuse_virtual_columns(table, definition.included_columns, what);
  refuse_virtual_columns(table, columns_read(definition.predicate), what);
}

/// Fills an invalid index. If that fails or is cancelled, the index is committed as it is.
void build_concurrently(Command& command, Oid table, Oid index) {
  TransactionControl& control = *command.control;
  control.begin_subtransaction();
  try {
    lock_concurrently(command, table, LockMode::share);
    command.change<Relation>(index,
                             [&](Relation& changed) { fill_index(command, command.catalog.relation(table), changed); });
  } catch (const std::exception&) {
    control.roll_back_subtransaction();
    control.commit_step();
    throw;
  }
  control.commit_subtransaction();
}

}  // namespace

NewIndex bind_index(Command& command, const ast::CreateIndex& statement, const Relation& table) {
  const IndexMethod& method = index_method(statement.method);
  if (!has_access_method(command.catalog, method.oid))
    throw SqlError(SqlState::undefined_object, "access method \"{}\" does not exist", method.name);
  require_capable(method, statement);
  NewIndex index{.name = std::string(statement.name), .options = statement.options, .only = statement.table.only};
  catalog::IndexDefinition& definition = index.definition;
  definition.method = method.name;
  definition.unique = statement.unique;
  definition.nulls_not_distinct = statement.nulls_not_distinct;
  if (statement.predicate != nullptr)
    definition.predicate = bind_indexed(command, *statement.predicate, table, ExpressionUse::index_predicate);
  for (const ast::IndexElement& element : statement.keys) {
    definition.keys.push_back(bind_key(command, element, table, method));
    const std::string_view name = element.expr != nullptr ? column_name_of(*element.expr) : element.column;
    index.column_names.emplace_back(name.empty() ? "expr" : name);
  }
  for (const ast::IndexElement& element : statement.included) {
    if (element.expr != nullptr)
      throw SqlError(SqlState::feature_not_supported, "expressions are not supported in included columns");
    definition.included_columns.push_back(indexed_column(table, element.column));
    if (!element.collation.name.empty() || !element.operator_class.name.empty() || element.descending ||
        element.nulls_first)
      throw SqlError(SqlState::invalid_object_definition,
                     "an included column takes no collation, operator class or order");
    index.column_names.emplace_back(element.column);
  }
  return index;
}

void add_key_column(Command& command, NewIndex& index, const Relation& table, int column) {
  const bound::ValueType& type = table.column(column).type;
  const Oid operator_class = choose_operator_class(command, index.definition.method, nullptr, type.oid);
  index.definition.keys.push_back({column, column_reference(table, column), type.collation});
  index.column_names.push_back(table.column(column).name);
  index.definition.keys.back().operator_class = operator_class;
}

NewIndex copy_of_index(const Relation& index, const std::vector<int>& numbers) {
  NewIndex copy{.definition = index.index, .is_constraint = index.index.constraint != oid::none, .model = &index};
  catalog::IndexDefinition& definition = copy.definition;
  definition.valid = true;
  definition.is_suspended = definition.has_been_suspended = false;
  definition.clustered = definition.replica_identity = false;
  definition.predicate = renumber_columns(definition.predicate, numbers);
  for (catalog::IndexKey& key : definition.keys) {
    key.column = numbers[key.column];
    key.expr = renumber_columns(key.expr, numbers);
  }
  for (int& column : definition.included_columns) column = numbers[column];
  for (const Column& column : index.columns) copy.column_names.push_back(column.name);
  return copy;
}

Constraint key_constraint(Command& command, const Relation& index) {
  Constraint constraint{.oid = index.index.constraint,
                        .name = index.name,
                        .kind = index.index.primary ? ConstraintKind::primary_key : ConstraintKind::unique,
                        .no_inherit = true,
                        .index = index.oid,
                        .deferrable = index.index.deferrable,
                        .initially_deferred = index.index.initially_deferred,
                        .has_period = index.index.without_overlaps};
  if (index.index.is_exclusion() && !constraint.has_period) constraint.kind = ConstraintKind::exclusion;
  for (const catalog::IndexKey& key : index.index.keys) constraint.columns.push_back(key.column);
  if (constraint.deferrable) constraint.recheck.oid = command.catalog.new_oid();
  return constraint;
}

void retype_index_columns(Relation& index, const Relation& table) {
  auto column = index.columns.begin();
  for (const catalog::IndexKey& key : index.index.keys)
    column++->type = {key.expr->type.oid, key.expr->type.typmod, key.collation};
  for (const int included : index.index.included_columns) column++->type = table.column(included).type;
}

Oid create_index(Command& command, Oid table_oid, NewIndex made) {
  if (made.column_names.size() > catalog::max_index_columns)
    throw SqlError(SqlState::too_many_columns, "cannot use more than {} columns in an index",
                   catalog::max_index_columns);
  const Relation* table = &command.catalog.relation(table_oid);
  if (made.definition.primary) require_no_primary_key(*table);
  if (table->is_partitioned() && made.definition.is_exclusion() && !changes::partitioned_exclusions.apply()) {
    throw SqlError(SqlState::feature_not_supported, "exclusion constraints are not supported on partitioned tables")
        .hint("{}", changes::partitioned_exclusions.hint());
  }
  refuse_virtual_keys(*table, made);
  require_usual_equality(command, made.definition);
  require_partition_key_among(command, *table, made);
  made.column_names = made_distinct(made.column_names);
  if (made.name.empty()) made.name = choose_index_name(command, *table, made);
  const std::shared_ptr<Relation> index =
      make_relation(command, table->is_partitioned() ? RelationKind::partitioned_index : RelationKind::index,
                    table->schema, made.name);
  index->owner = table->owner;
  index->persistence = table->persistence;
  index->index = std::move(made.definition);
  index->index.table = table_oid;
  index->index.constraint = made.is_constraint ? command.catalog.new_oid() : oid::none;
  for (std::string& name : made.column_names) index->columns.push_back({.name = std::move(name)});
  retype_index_columns(*index, *table);
  for (const Column& column : index->columns) require_storable(command, *index, column);
  if (made.model != nullptr) index->options = made.model->options;
  set_storage_options(*index, made.options);
  if (index->index.valid) fill_index(command, *table, *index);
  if (made.only && table->is_partitioned() && !table->children.empty()) index->index.valid = false;
  command.catalog.put(index);

  if (made.is_constraint)
    command.change<Relation>(
        table_oid, [&](Relation& changed) { changed.constraints.push_back(key_constraint(command, *index)); });
  if (table->is_partitioned() && !made.only) extend_index_to_partitions(command, index->oid);
  return index->oid;
}

void fill_index(Command& command, const Relation& table, Relation& index, Uniqueness uniqueness) {
  std::optional<RestrictedOperation> as_owner;
  if (index.index.predicate || std::ranges::count(index.index.keys, 0, &catalog::IndexKey::column) != 0)
    as_owner.emplace(table.owner, command.context);
  const auto build = [&] { index.store = build_index(command.context, table, index, uniqueness); };
  if (!index.is_partitioned() && is_stored(command, index.index))
    as_owner ? with_safe_search_path(command.context, build) : build();
  index.index.valid = true;
  index.index.is_suspended = index.index.has_been_suspended = false;
}

void lock_concurrently(Command& command, Oid table, LockMode mode) {
  command.catalog.lock_relation(table, LockMode::share_update_exclusive);
  command.context.transaction().locks().acquire_politely(
      storage::LockTag::relation(command.catalog.database().oid, table), mode);
  command.catalog.refresh();
}

void run(const ast::CreateIndex& statement, Command& command) {
  if (statement.concurrently) command.context.require_no_transaction_block("CREATE INDEX CONCURRENTLY");
  const Relation& table =
      *command.open_owned(statement.table, statement.concurrently ? LockMode::share_update_exclusive : LockMode::share);
  if (!table.is_table() && table.kind != RelationKind::materialized_view)
    throw SqlError(SqlState::wrong_object_type, "cannot create index on relation \"{}\"", table.name);
  if (table.is_partitioned() && statement.concurrently)
    throw SqlError(SqlState::feature_not_supported, "cannot create index on partitioned table \"{}\" concurrently",
                   table.name);
  command.require_idle(table, "CREATE INDEX");
  catalog::require_privilege(command.catalog, command.catalog.role(),
                             command.catalog.get<catalog::Schema>(table.schema), catalog::privilege::create);
  NewIndex index = bind_index(command, statement, table);
  if (!index.name.empty() &&
      !claim_name(command, ObjectKind::relation, table.schema, index.name, statement.if_not_exists))
    return;
  const bool starts_invalid = statement.concurrently && !table.is_temporary();
  index.definition.valid = !starts_invalid;
  const Oid made = create_index(command, table.oid, std::move(index));
  if (starts_invalid) build_concurrently(command, table.oid, made);
}

}  // namespace pgwisp::ddl
