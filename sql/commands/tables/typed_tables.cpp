#include "sql/commands/tables/typed_tables.h"

#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/generated_columns.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

const Relation& open_composite_type(Command& command, const syntax::TypeName& name) {
  const Oid oid = bind_type(name, command.context).oid;
  const auto* type = command.catalog.find<UserType>(oid);
  if (type == nullptr || !type->relation || type->relation->kind != RelationKind::composite_type)
    throw SqlError(SqlState::wrong_object_type, "type {} is not a composite type",
                   deparse::type_name(command.catalog, oid));
  catalog::require_privilege(command.catalog, command.catalog.role(), *type, catalog::privilege::usage);
  return command.catalog.open_relation(type->relation->oid, LockMode::access_share);
}

void require_same_columns(const Relation& table, const Relation& type) {
  const auto is_live = [](const Column& column) { return !column.dropped; };
  auto column = std::ranges::find_if(table.columns, is_live);
  for (const Column& field : type.columns) {
    if (field.dropped) continue;
    if (column == table.columns.end())
      throw SqlError(SqlState::datatype_mismatch, "table is missing column \"{}\"", field.name);
    if (column->name != field.name)
      throw SqlError(SqlState::datatype_mismatch, "table has column \"{}\" where type requires \"{}\"", column->name,
                     field.name);
    if (column->type != field.type)
      throw SqlError(SqlState::datatype_mismatch, "table \"{}\" has different type for column \"{}\"", table.name,
                     field.name);
    column = std::find_if(column + 1, table.columns.end(), is_live);
  }
  if (column != table.columns.end())
    throw SqlError(SqlState::datatype_mismatch, "table has extra column \"{}\"", column->name);
}

}  // namespace

void copy_type_columns(Command& command, Relation& table, const syntax::TypeName& type) {
  const Relation& fields = open_composite_type(command, type);
  table.of_type = fields.row_type;
  for (const Column& field : fields.columns) {
    if (!field.dropped) append_column(command, table, {.name = field.name, .type = field.type});
  }
}

void apply_column_options(Relation& table, const ast::ColumnDefinition& options) {
  const int number = table.find_column(options.name);
  if (number == 0) throw SqlError(SqlState::undefined_column, "column \"{}\" does not exist", options.name);
  const bool may_generate = table.of_type == oid::none && changes::own_generation_in_children.apply();
  Column own{.name = std::string(options.name)};
  for (const ast::Constraint& constraint : options.constraints) {
    if (constraint.form == ast::Constraint::not_null) table.column(number).not_null = true;
    if (constraint.form == ast::Constraint::generated && may_generate) {
      own.generated = true;
      own.is_virtual = constraint.is_virtual;
      continue;
    }
    if (constraint.form != ast::Constraint::identity && constraint.form != ast::Constraint::generated) continue;
    throw SqlError(SqlState::feature_not_supported, "{} columns are not supported on {}",
                   constraint.form == ast::Constraint::identity ? "identity" : "generated",
                   table.of_type != oid::none ? "typed tables" : "partitions");
  }
  if (may_generate) require_generation_fits(table.column(number), own, &options);
}

void set_of_type(Command& command, Oid table, const syntax::TypeName* type) {
  const Relation* fields = type != nullptr ? &open_composite_type(command, *type) : nullptr;
  command.change<Relation>(table, [&](Relation& changed) {
    if (fields == nullptr && changed.of_type == oid::none) throw wrong_kind(changed, "a typed table");
    if (fields != nullptr && !changed.parents.empty())
      throw SqlError(SqlState::wrong_object_type, "typed tables cannot inherit");
    if (fields != nullptr) require_same_columns(changed, *fields);
    changed.of_type = fields != nullptr ? fields->row_type : oid::none;
  });
}

std::vector<Oid> typed_tables_of(Command& command, const Relation& relation, bool cascade) {
  std::vector<Oid> tables;
  if (relation.kind != RelationKind::composite_type) return tables;
  for (const Object* dependent : command.catalog.objects().dependents(relation.row_type)) {
    const auto* table = dependent->as<Relation>();
    if (table != nullptr && table->of_type == relation.row_type) tables.push_back(table->oid);
  }
  if (!tables.empty() && !cascade) {
    throw SqlError(SqlState::dependent_objects_still_exist,
                   "cannot alter type \"{}\" because it is the type of a typed table", relation.name)
        .hint("Use ALTER ... CASCADE to alter the typed tables too.");
  }
  for (const Oid oid : tables) {
    const Relation& table = command.catalog.open_relation(oid, LockMode::access_exclusive);
    command.require_owner(table);
    command.require_idle(table, "ALTER TABLE");
  }
  return tables;
}

void refuse_if_typed(const Relation& table, std::string_view action) {
  if (table.of_type != oid::none) throw SqlError(SqlState::wrong_object_type, "cannot {} typed table", action);
}

}  // namespace pgwisp::ddl
