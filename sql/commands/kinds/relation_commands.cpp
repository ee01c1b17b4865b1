#include "sql/commands/kinds/relation_commands.h"

#include "base/ascii.h"
#include "catalog/objects/partition.h"
#include "sql/commands/kinds/constraint_commands.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/erasure.h"
#include "sql/commands/objects/ownership.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/typed_tables.h"
#include "storage/transaction.h"

namespace pgwisp::ddl {
namespace {

std::string describe_relation(const Command& command, const catalog::Address& address) {
  std::string whole = usual::describe(command, address);
  if (address.column == 0) return whole;
  return fmt::format("column {} of {}", command.catalog.relation(address.oid).column(address.column).name, whole);
}

Target find_relation_to_drop(const Lookup& lookup) {
  Command& command = lookup.command;
  const ast::ObjectType word = lookup.written.type;
  if (const Relation* unlocked = command.catalog.find_relation(lookup.name)) {
    require_kind(*unlocked, word);
    require_right_to_drop(command, *unlocked);
    // Queries lock a table before its indexes and its partitions.
    command.catalog.lock_relation(unlocked->is_index() ? unlocked->index.table : unlocked->partition_parent(),
                                  lookup.mode);
  }
  const Relation* relation = command.catalog.try_open_relation(lookup.name, lookup.mode);
  if (relation == nullptr)
    return lookup.missing({word == ast::ObjectType::index || word == ast::ObjectType::foreign_table
                               ? SqlState::undefined_object
                               : SqlState::undefined_table,
                           "{} \"{}\" does not exist", ascii::to_lower(keyword_of(word)), lookup.name.name});
  require_kind(*relation, word);
  if (word == ast::ObjectType::index)
    command.require_idle(command.catalog.relation(relation->index.table), "DROP INDEX");
  return {relation};
}

Target find_relation_target(const Lookup& lookup) {
  if (lookup.purpose == Purpose::drop) return find_relation_to_drop(lookup);
  const Relation* relation = open_named_relation(lookup);
  if (relation == nullptr || lookup.written.type != ast::ObjectType::column) return {relation};
  const int column = column_number(*relation, lookup.written.part);
  if (lookup.purpose == Purpose::comment && relation->is_system())
    throw not_supported("a comment on a column of a system catalog");
  return {relation, column};
}

void comment_on_relation(Command& command, const Target& target, const ast::Comment& statement) {
  const Relation& relation = *target.object->as<Relation>();
  require_kind(relation, statement.target.type);
  if (target.column == 0) return usual::comment(command, target, statement);
  if (relation.is_index() || relation.kind == RelationKind::sequence)
    throw SqlError(SqlState::wrong_object_type, "cannot set comment on relation \"{}\"", relation.name);
  command.change<Relation>(relation.oid,
                           [&](Relation& changed) { changed.column(target.column).comment = statement.text; });
}

void rename_column(Command& command, const Relation& relation, int number, std::string_view name) {
  if (relation.kind == RelationKind::sequence)
    throw SqlError(SqlState::wrong_object_type, "cannot rename columns of relation \"{}\"", relation.name);
  if (relation.find_column(name) != 0)
    throw SqlError(SqlState::duplicate_column, "column \"{}\" of relation \"{}\" already exists", name, relation.name);
  if (is_system_column(relation, name))
    throw SqlError(SqlState::duplicate_column, "column name \"{}\" conflicts with a system column name", name);
  command.change<Relation>(relation.oid, [&](Relation& changed) { changed.column(number).name = name; });
}

void rename_column_in_family(Command& command, const Relation& relation, const ast::Rename& statement, bool only) {
  const std::string_view old_name = statement.target.part;
  if (only && !relation.children.empty())
    throw SqlError(SqlState::invalid_table_definition, "inherited column \"{}\" must be renamed in child tables too",
                   old_name);
  for_each_renamed(command, relation, [&](const Relation& table, int parents) {
    const int number = column_number(table, old_name);
    if (table.column(number).inherited_count > parents)
      throw SqlError(SqlState::invalid_table_definition, "cannot rename inherited column \"{}\"", old_name);
    rename_column(command, table, number, statement.new_name);
  });
}

void rename_relation(Command& command, const Target& target, const ast::Rename& statement) {
  const Relation& relation = *target.object->as<Relation>();
  const std::string_view name = statement.new_name;
  if (target.column != 0) {
    refuse_if_typed(relation, "rename column of");
    for (const Oid table : typed_tables_of(command, relation, statement.cascade))
      rename_column_in_family(command, command.catalog.relation(table), statement, false);
    return rename_column_in_family(command, relation, statement, statement.target.only);
  }
  const ast::ObjectType word = statement.target.type;
  require_alterable_as(relation, word == ast::ObjectType::index ? ast::ObjectType::table : word);
  usual::require_right_to_rename(command, relation);
  if (relation.index.constraint == oid::none) return place_relation(command, relation, relation.schema, name);
  const Relation& table = command.catalog.relation(relation.index.table);
  rename_table_constraint(command, table, *table.find_constraint(relation.index.constraint), name);
}

void move_relation(Command& command, const Object& object, const ast::SetSchema& statement) {
  const Relation& relation = *object.as<Relation>();
  require_alterable_as(relation, statement.target.type);
  const Oid schema = usual::destination(command, relation.schema, statement);
  if (relation.is_index())
    throw SqlError(SqlState::wrong_object_type, "cannot change schema of index \"{}\"", relation.name);
  if (relation.sequence.owner_table != oid::none)
    throw SqlError(SqlState::feature_not_supported, "cannot move an owned sequence into another schema");
  if (schema == relation.schema) return;
  for (const Oid oid : with_attachments(command, relation)) {
    const Relation& moved = command.catalog.relation(oid);
    place_relation(command, moved, schema, moved.name);
  }
}

void change_relation_owner(Command& command, const Object& object, Oid owner) {
  const Relation& relation = *object.as<Relation>();
  if (relation.owner == owner) return;
  if (relation.is_index())
    return command.notify({SqlState::wrong_object_type, "cannot change owner of index \"{}\"", relation.name},
                          Severity::warning);
  if (relation.sequence.owner_table != oid::none)
    throw SqlError(SqlState::feature_not_supported, "cannot change owner of sequence \"{}\"", relation.name)
        .detail("It belongs to a table.");
  usual::require_right_to_give_away(command, relation, owner);
  for (const Oid oid : with_attachments(command, relation)) transfer(command, oid, owner);
}

void detach_column(Erasure& erasure, const catalog::Address& address) {
  auto* table = erasure.survivor<Relation>(address.oid);
  if (table == nullptr) return;
  table->column(address.column) = {.name = fmt::format("........pg.dropped.{}........", address.column),
                                   .dropped = true};
  erasure.narrowed_types.insert(table->row_type);
}

void detach_relation(Erasure& erasure, const Object& object, const catalog::Address& address) {
  if (address.column != 0) return detach_column(erasure, address);
  const Relation& relation = *object.as<Relation>();
  for (const catalog::Parent& parent : relation.parents) {
    auto* surviving = erasure.survivor<Relation>(parent.oid);
    if (surviving == nullptr) continue;
    std::erase(surviving->children, relation.oid);
    forget_partition(*surviving, relation.oid);
    if (surviving->partitioning != nullptr)
      erasure.command.catalog.lock_relation(surviving->partitioning->default_partition, LockMode::access_exclusive);
  }
  if (relation.is_index()) {
    // A table's store takes those of its indexes with it.
    auto* table = erasure.survivor<Relation>(relation.index.table);
    if (table == nullptr) return;
    std::erase(table->indexes, relation.oid);
  } else {
    erasure.command.require_idle(relation, "DROP TABLE");
  }
  if (relation.store != 0) erasure.command.context.transaction().drop(relation.store);
}

}  // namespace

const Relation* open_named_relation(const Lookup& lookup) {
  catalog::Transaction& catalog = lookup.command.catalog;
  // Checked before the lock as well, so that a stranger cannot queue for it.
  if (const Relation* unlocked = lookup.purpose == Purpose::alter ? catalog.find_relation(lookup.name) : nullptr)
    lookup.command.require_owner(*unlocked);
  const Relation* relation = catalog.try_open_relation(lookup.name, lookup.mode);
  lookup.or_missing(relation, ObjectKind::relation);
  return relation;
}

void place_relation(Command& command, const Relation& relation, Oid schema, std::string_view name) {
  claim_relation_name(command, relation.kind, schema, name);
  usual::set_name(command, relation, schema, name);
}

constinit const KindCommands commands_for_relation{
    .describe = describe_relation,
    .words = {ast::ObjectType::table, ast::ObjectType::index, ast::ObjectType::sequence, ast::ObjectType::view,
              ast::ObjectType::materialized_view, ast::ObjectType::foreign_table, ast::ObjectType::column},
    .find = find_relation_target,
    .comment = comment_on_relation,
    .rename = rename_relation,
    .move = move_relation,
    .change_owner = change_relation_owner,
    .detach = detach_relation,
};

}  // namespace pgwisp::ddl
