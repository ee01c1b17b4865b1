#include "catalog/function_keys.h"
#include "catalog/operator_classes.h"
#include "sql/commands/naming.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/generated_columns.h"
#include "sql/commands/tables/partition_keys.h"
#include "sql/deparse/names.h"
#include "sql/eval/key_order.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

using catalog::Persistence;
using catalog::ReferentialAction;

std::vector<int> key_columns(const Relation& table, syntax::Names names) {
  if (names.size() > catalog::max_index_columns)
    throw SqlError(SqlState::too_many_columns, "cannot have more than {} keys in a foreign key",
                   catalog::max_index_columns);
  std::vector<int> numbers;
  for (const std::string_view name : names) {
    if (is_system_column(table, name))
      throw SqlError(SqlState::feature_not_supported, "system columns cannot be used in foreign keys");
    numbers.push_back(table.find_column(name));
    if (numbers.back() == 0)
      throw SqlError(SqlState::undefined_column, "column \"{}\" referenced in foreign key constraint does not exist",
                     name);
  }
  return numbers;
}

const Relation& open_referenced(Command& command, const syntax::RelationName& name, Persistence referencing) {
  catalog::QualifiedName wanted = name_of(name);
  wanted.location = -1;
  const Relation& table = command.catalog.open_relation(wanted, LockMode::share_row_exclusive);
  if (!table.is_table())
    throw SqlError(SqlState::wrong_object_type, "referenced relation \"{}\" is not a table", table.name);
  if (table.is_system()) command.require_owner(table);
  if (table.persistence != referencing && (referencing != Persistence::unlogged || table.is_temporary()))
    throw SqlError(SqlState::invalid_table_definition, "a foreign key cannot reference a table of another persistence");
  return table;
}

Oid searchable_index(const Command& command, Oid index) {
  if (!has_function_key(command.catalog, command.catalog.relation(index).index)) return index;
  throw not_supported("a foreign key to a key whose operator class has an order of its own");
}

void reference_primary_key(const Command& command, const Relation& referenced, Constraint& key) {
  const Constraint* primary = referenced.primary_key();
  if (primary == nullptr || !command.catalog.relation(primary->index).index.valid)
    throw SqlError(SqlState::undefined_object, "there is no primary key for referenced table \"{}\"", referenced.name);
  if (primary->deferrable)
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   "cannot use a deferrable primary key for referenced table \"{}\"", referenced.name);
  if (primary->has_period && !key.has_period)
    throw SqlError(SqlState::invalid_foreign_key,
                   "foreign key uses PERIOD on the referenced table but not the referencing table");
  if (key.has_period && !primary->has_period)
    throw SqlError(SqlState::undefined_object, "could not identify an overlaps operator for foreign key");
  key.references.columns = primary->columns;
  key.index = searchable_index(command, primary->index);
}

Oid find_unique_index(const Command& command, const Relation& referenced, const Constraint& key) {
  std::vector<int> columns = key.references.columns;
  std::ranges::sort(columns);
  if (std::ranges::adjacent_find(columns) != columns.end())
    throw SqlError(SqlState::invalid_foreign_key, "foreign key referenced-columns list must not contain duplicates");
  bool saw_deferrable = false;
  for (const Oid oid : referenced.indexes) {
    const catalog::IndexDefinition& index = command.catalog.relation(oid).index;
    if (!(index.without_overlaps || (index.unique && !key.has_period)) || !index.valid || index.predicate ||
        !std::ranges::is_permutation(index.keys, columns, {}, &catalog::IndexKey::column) ||
        (key.has_period && index.keys.back().column != key.references.columns.back()))
      continue;
    if (index.without_overlaps && !key.has_period)
      throw SqlError(SqlState::invalid_foreign_key,
                     "foreign key must use PERIOD when referencing a primary key using WITHOUT OVERLAPS");
    if (!index.deferrable) return searchable_index(command, oid);
    saw_deferrable = true;
  }
  if (saw_deferrable)
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   "cannot use a deferrable unique constraint for referenced table \"{}\"", referenced.name);
  throw SqlError(SqlState::invalid_foreign_key,
                 "there is no unique constraint matching given keys for referenced table \"{}\"", referenced.name);
}

void check_actions(const Relation& table, const Constraint& key) {
  for (const int column : key.references.delete_sets) {
    if (std::ranges::count(key.columns, column) == 0)
      throw SqlError(SqlState::invalid_column_reference,
                     "column \"{}\" referenced in ON DELETE SET action must be part of foreign key",
                     table.column(column).name);
  }
  const auto sets = [](ReferentialAction action) {
    return action == ReferentialAction::set_null || action == ReferentialAction::set_default;
  };
  const bool updates = sets(key.references.on_update) || key.references.on_update == ReferentialAction::cascade;
  if ((updates || sets(key.references.on_delete)) &&
      std::ranges::any_of(key.columns, [&](int column) { return table.column(column).generated; }))
    throw SqlError(SqlState::syntax_error, "invalid {} action for foreign key constraint containing generated column",
                   updates ? "ON UPDATE" : "ON DELETE");
  refuse_virtual_columns(table, key.columns, "foreign key constraints");
}

void check_period(const ast::Constraint& written, const Constraint& key) {
  if (written.has_period != written.references_period && !written.referenced_columns.empty()) {
    throw SqlError(SqlState::invalid_foreign_key, "foreign key uses PERIOD on the {} table but not the {} table",
                   key.has_period ? "referencing" : "referenced", key.has_period ? "referenced" : "referencing");
  }
  const bool acts_on_update = key.references.on_update != ReferentialAction::no_action;
  if (key.has_period && (acts_on_update || key.references.on_delete != ReferentialAction::no_action))
    throw SqlError(SqlState::feature_not_supported, "unsupported {} action for foreign key constraint using PERIOD",
                   acts_on_update ? "ON UPDATE" : "ON DELETE");
}

std::string both_sides(const Column& from, const Column& to) {
  if (!changes::matching_key_collations.apply()) return fmt::format(R"(Key columns "{}" and "{}")", from.name, to.name);
  return fmt::format(R"(Key columns "{}" of the referencing table and "{}" of the referenced table)", from.name,
                     to.name);
}

void require_one_equality(const Command& command, const Constraint& key, const Column& from, const Column& to) {
  if (!changes::matching_key_collations.apply() || from.type.collation == to.type.collation ||
      from.type.collation == oid::none || to.type.collation == oid::none)
    return;
  const auto& left = command.catalog.get<catalog::CollationDefinition>(from.type.collation);
  const auto& right = command.catalog.get<catalog::CollationDefinition>(to.type.collation);
  if (left.deterministic && right.deterministic) return;
  throw SqlError(SqlState::collation_mismatch, "foreign key constraint \"{}\" cannot be implemented", key.name)
      .detail(R"({} have incompatible collations: "{}" and "{}".  If either collation is nondeterministic, then both )"
              "collations have to be the same.",
              both_sides(from, to), left.name, right.name);
}

void require_references_privilege(const Command& command, const Relation& referenced, const std::vector<int>& columns) {
  const catalog::Transaction& catalog = command.catalog;
  for (const int column : columns) {
    if ((catalog::held_column_privileges(catalog, catalog.role(), referenced, column) &
         catalog::privilege::references) == 0)
      catalog::require_privilege(catalog, catalog.role(), referenced, catalog::privilege::references);
  }
}

/// A timestamp as a date, or without its zone. One that would change becomes a value out of range, which no key equals.
bound::ExprPtr narrowed(Command& command, const bound::ExprPtr& column, const Type& source, const Type& target) {
  const bound::ExprPtr value = coerce(column, {source.oid}, CastContext::implicit, command.context);
  const bound::ExprPtr narrow = coerce(value, {target.oid}, CastContext::assignment, command.context);
  const Oid equality = catalog::comparison_operator(Comparison::equal, source.oid, source.oid);
  const bound::Call equals{command.catalog.get<catalog::Operator>(equality).function};
  const bound::ExprPtr is_exact = bound::make_expr(
      equals, {oid::boolean}, {value, coerce(narrow, {source.oid}, CastContext::implicit, command.context)});
  const std::int64_t infinity = target.oid == oid::date ? INT32_MAX : INT64_MAX;
  const bound::ExprPtr no_key = bound::make_constant(Datum::of_integer(infinity - 1), {target.oid});
  const bound::ExprPtr is_changed = bound::make_expr(bound::Logic{bound::Logic::negation}, {oid::boolean}, {is_exact});
  return bound::make_expr(bound::Case{}, {target.oid}, {is_changed, no_key, narrow});
}

std::string key_name(Command& command, const Relation& table, const ast::Constraint& written) {
  require_free_constraint_name(table, written.name);
  if (!written.name.empty()) return std::string(written.name);
  std::string columns;
  for (const std::string_view name : written.columns) columns.append(columns.empty() ? "" : "_").append(name);
  return choose_name(command, Among::constraints, table.schema, table.name, columns, "fkey");
}

}  // namespace

void match_key_types(Command& command, const Relation& table, Constraint& key) {
  const Relation& referenced = command.catalog.relation(key.references.table);
  key.references.conversions.clear();
  for (std::size_t pair = 0; pair < key.columns.size(); ++pair) {
    const Column& from = table.column(key.columns[pair]);
    const Column& to = referenced.column(key.references.columns[pair]);
    const Type& source = command.catalog.base_type(from.type.oid);
    const Type& target = command.catalog.base_type(to.type.oid);
    const bool widens =
        !source.is_array() && can_coerce(source.oid, target.oid, CastContext::implicit, command.context);
    // The classes of a temporal key's index compare no two types.
    const bool compares_alike = (widens || !key.has_period) &&
                                eval::have_one_order(source.oid, target.oid, command.context) &&
                                source.category == target.category && !source.is_array() &&
                                (widens || can_coerce(target.oid, source.oid, CastContext::implicit, command.context));
    if (source.oid == target.oid || compares_alike) {
      key.references.conversions.emplace_back();
    } else if (widens) {
      key.references.conversions.push_back(coerce(column_reference(table, key.columns[pair]),
                                                  {target.oid, -1, to.type.collation}, CastContext::implicit,
                                                  command.context));
    } else if (!key.has_period && (target.oid == oid::date || target.oid == oid::timestamp) &&
               (source.oid == oid::timestamp || source.oid == oid::timestamptz)) {
      key.references.conversions.push_back(
          narrowed(command, column_reference(table, key.columns[pair]), source, target));
    } else {
      throw SqlError(SqlState::datatype_mismatch, "foreign key constraint \"{}\" cannot be implemented", key.name)
          .detail("{} are of incompatible types: {} and {}.", both_sides(from, to),
                  deparse::type_name(command.catalog, from.type.oid), deparse::type_name(command.catalog, to.type.oid));
    }
    require_one_equality(command, key, from, to);
  }
}

void add_foreign_key(Command& command, Oid table_oid, const ast::Constraint& written, Adding adding) {
  const Relation& table = command.catalog.relation(table_oid);
  const bool is_new_table = adding == Adding::to_new_table;
  Constraint key{.oid = command.catalog.new_oid(),
                 .name = key_name(command, table, written),
                 .kind = ConstraintKind::foreign_key,
                 .no_inherit = !table.is_partitioned(),
                 .deferrable = written.deferrable,
                 .initially_deferred = written.initially_deferred,
                 .validated = written.enforced && (is_new_table || !written.not_valid),
                 .enforced = written.enforced,
                 .has_period = written.has_period};
  const Relation& referenced = open_referenced(command, written.referenced_table, table.persistence);
  if (table.is_partitioned() &&
      (adding == Adding::to_table_only || (!key.validated && !changes::unvalidated_partitioned_keys.apply()))) {
    throw SqlError(SqlState::wrong_object_type,
                   R"(cannot {} foreign key on partitioned table "{}" referencing relation "{}")",
                   adding == Adding::to_table_only ? "use ONLY for" : "add NOT VALID", table.name, referenced.name);
  }
  key.columns = key_columns(table, written.columns);
  key.references = {.table = referenced.oid,
                    .columns = key_columns(referenced, written.referenced_columns),
                    .match_full = written.match_full,
                    .on_update = static_cast<ReferentialAction>(written.on_update),
                    .on_delete = static_cast<ReferentialAction>(written.on_delete),
                    .delete_sets = key_columns(table, written.delete_sets)};
  for (catalog::KeyTrigger& trigger : key.references.triggers) trigger.oid = command.catalog.new_oid();
  check_actions(table, key);
  check_period(written, key);
  if (written.referenced_columns.empty()) {
    reference_primary_key(command, referenced, key);
  } else {
    key.index = find_unique_index(command, referenced, key);
  }
  require_references_privilege(command, referenced, key.references.columns);
  if (key.columns.size() != key.references.columns.size())
    throw SqlError(SqlState::invalid_foreign_key,
                   "number of referencing and referenced columns for foreign key disagree");
  match_key_types(command, table, key);
  if (key.validated && !is_new_table && !table.is_partitioned()) validate_foreign_key(command.context, table, key);
  store_foreign_key(command, table_oid, key);
  extend_foreign_key(command, table_oid, key);
}

}  // namespace pgwisp::ddl
