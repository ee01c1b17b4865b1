#include "sql/commands/kinds/constraint_commands.h"

#include "sql/commands/kinds/relation_commands.h"
#include "sql/commands/kinds/type_commands.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/erasure.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/inheritance.h"

namespace pgwisp::ddl {
namespace {

std::string describe_constraint(const Command& command, const catalog::Address& address) {
  const Object& holder = *command.catalog.objects().find_holder(address.oid);
  if (holder.object_kind == ObjectKind::type) return fmt::format("constraint {}", usual::part_name(holder, address));
  return usual::describe_part(command, address);
}

Target find_constraint_target(const Lookup& lookup) {
  const std::string_view name = lookup.written.part;
  if (lookup.written.type == ast::ObjectType::table_constraint) {
    const Relation* table = open_named_relation(lookup);
    return table != nullptr ? Target{.object = table, .part = constraint_named(*table, name).oid} : Target();
  }
  const Object* domain = find_type_target(lookup).object;
  if (domain == nullptr) return {};
  for (const Constraint& constraint : constraints_of(*domain)) {
    if (constraint.name == name) return {.object = domain, .part = constraint.oid};
  }
  return lookup.missing(
      {SqlState::undefined_object, "constraint \"{}\" for domain {} does not exist", name, domain->name});
}

void comment_on_constraint(Command& command, const Target& target, const ast::Comment& statement) {
  const auto write = [&](Constraint& changed) { changed.comment = statement.text; };
  if (target.object->object_kind == ObjectKind::type)
    return change_constraint<UserType>(command, target.object->oid, target.part, write);
  change_constraint(command, target.object->oid, target.part, write);
}

void rename_in_family(Command& command, const Relation& relation, const Constraint& constraint,
                      const ast::Rename& statement) {
  if (!is_inheritable(constraint)) return rename_table_constraint(command, relation, constraint, statement.new_name);
  if (statement.target.only && !relation.children.empty())
    throw SqlError(SqlState::invalid_table_definition,
                   "inherited constraint \"{}\" must be renamed in child tables too", constraint.name);
  for_each_renamed(command, relation, [&](const Relation& table, int parents) {
    const Constraint& own = constraint_named(table, constraint.name);
    if (own.inherited_count > parents)
      throw SqlError(SqlState::invalid_table_definition, "cannot rename inherited constraint \"{}\"", own.name);
    rename_table_constraint(command, table, own, statement.new_name);
  });
}

void rename_constraint(Command& command, const Target& target, const ast::Rename& statement) {
  const std::string_view name = statement.new_name;
  if (const auto* table = target.object->as<Relation>())
    return rename_in_family(command, *table, *table->find_constraint(target.part), statement);
  const Object& domain = *target.object;
  if (std::ranges::count(constraints_of(domain), name, &Constraint::name) != 0)
    throw SqlError(SqlState::duplicate_object, "constraint \"{}\" for domain {} already exists", name, domain.name);
  change_constraint<UserType>(command, domain.oid, target.part, [&](Constraint& changed) { changed.name = name; });
}

void detach_constraint(Erasure& erasure, const Object& holder, const catalog::Address& address) {
  const auto is_it = [&](const Constraint& constraint) { return constraint.oid == address.oid; };
  if (holder.object_kind == ObjectKind::type) {
    if (auto* domain = erasure.survivor<UserType>(holder.oid)) std::erase_if(domain->constraints, is_it);
    return;
  }
  const Constraint* key = holder.as<Relation>()->find_constraint(address.oid);
  if (key != nullptr && key->kind == ConstraintKind::foreign_key) {
    if (auto* referenced = erasure.survivor<Relation>(key->references.table))
      std::erase(referenced->referenced_by, catalog::IncomingKey{holder.oid, address.oid});
  }
  auto* table = erasure.survivor<Relation>(holder.oid);
  if (table == nullptr) return;
  if (key != nullptr && key->kind == ConstraintKind::not_null) table->column(key->columns.front()).not_null = false;
  std::erase_if(table->constraints, is_it);
}

}  // namespace

void rename_table_constraint(Command& command, const Relation& table, const Constraint& constraint,
                             std::string_view name) {
  if (constraint.index != oid::none && constraint.kind != ConstraintKind::foreign_key)
    place_relation(command, command.catalog.relation(constraint.index), table.schema, name);
  require_free_constraint_name(table, name);
  change_constraint(command, table.oid, constraint.oid, [&](Constraint& changed) { changed.name = name; });
}

constinit const KindCommands commands_for_constraint{
    .describe = describe_constraint,
    .words = {ast::ObjectType::table_constraint, ast::ObjectType::domain_constraint},
    .find = find_constraint_target,
    .comment = comment_on_constraint,
    .rename = rename_constraint,
    .detach = detach_constraint,
};

}  // namespace pgwisp::ddl
