#include "sql/commands/tables/columns.h"

#include "base/ascii.h"
#include "catalog/objects/changes.h"
#include "runtime/interrupts.h"
#include "sql/commands/external/foreign_tables.h"
#include "sql/commands/naming.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/generated_columns.h"
#include "sql/commands/tables/sequences.h"
#include "sql/deparse/names.h"
#include "sql/exec/footprint/type_traits.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

using ConstraintForm = ast::Constraint::Form;

/// The integer type that `serial` or one of its relatives stands for; none for any other name.
Oid serial_type(const syntax::TypeName& name) {
  static constexpr std::pair<std::string_view, Oid> types[] = {{"smallserial", oid::int2}, {"serial2", oid::int2},
                                                               {"serial", oid::int4},      {"serial4", oid::int4},
                                                               {"bigserial", oid::int8},   {"serial8", oid::int8}};
  if (!name.schema.empty() || !name.column.empty()) return oid::none;
  for (const auto& [spelling, type] : types) {
    if (name.name != spelling) continue;
    if (name.array_dimensions > 0)
      throw SqlError(SqlState::feature_not_supported, "array of serial is not implemented").at(name.location);
    if (!name.modifiers.empty())
      throw SqlError(SqlState::syntax_error, "a serial type takes no modifier").at(name.location);
    return type;
  }
  return oid::none;
}

bound::ValueType with_collation(Command& command, bound::ValueType type, const syntax::QualifiedName& collation) {
  if (collation.name.empty()) return type;
  const Oid chosen = bind_collation(collation, command.context);
  if (type.collation == oid::none) {
    throw SqlError(SqlState::datatype_mismatch, "collations are not supported by type {}",
                   deparse::type_name(command.catalog, type.oid))
        .at(collation.location);
  }
  type.collation = chosen;
  return type;
}

void require_storable_type(Command& command, const Relation& relation, std::string_view column, Oid oid) {
  check_stack_depth();
  check_interrupts();
  if (oid == relation.row_type)
    throw SqlError(SqlState::invalid_table_definition, "composite type {} cannot be made a member of itself",
                   relation.name);
  const Type& type = command.catalog.type(oid);
  if (type.kind == TypeKind::pseudo)
    throw SqlError(SqlState::invalid_table_definition, "column \"{}\" has pseudo-type {}", column,
                   deparse::type_name(command.catalog, oid));
  if (type.element != oid::none) require_storable_type(command, relation, column, type.element);
  for (const Field& field : type.fields) {
    if (!field.dropped) require_storable_type(command, relation, field.name, field.type);
  }
}

/// The complaint about two clauses that each give a column its value.
std::string two_values(ConstraintForm first, ConstraintForm second) {
  constexpr std::string_view plurals[] = {"default values specified", "identity specifications",
                                          "generation clauses specified"};
  constexpr std::string_view nouns[] = {"default", "identity", "generation expression"};
  const int low = std::min(first, second) - ConstraintForm::default_value;
  const int high = std::max(first, second) - ConstraintForm::default_value;
  return low == high ? fmt::format("multiple {}", plurals[low])
                     : fmt::format("both {} and {} specified", nouns[low], nouns[high]);
}

}  // namespace

bool is_system_column(const Relation& relation, std::string_view name) {
  return relation.kind != RelationKind::view && relation.kind != RelationKind::composite_type && !relation.is_index() &&
         catalog::system_column_number(name) != 0;
}

bool is_serial(const ast::ColumnDefinition& definition) {
  return definition.type != nullptr && serial_type(*definition.type) != oid::none;
}

char storage_of(const Command& command, const Column& column) {
  return column.storage != 0 ? column.storage : storage_traits(command.catalog, column.type.oid).storage;
}

bound::ValueType bind_column_type(Command& command, const ast::ColumnDefinition& definition) {
  const bound::ValueType type = bind_type(*definition.type, command.context);
  if (definition.type->is_set)
    throw SqlError(SqlState::invalid_table_definition, "column \"{}\" cannot be declared SETOF", definition.name);
  catalog::require_type_usage(command.catalog, type.oid);
  return with_collation(command, type, definition.collation);
}

void require_storable(Command& command, const Relation& relation, const Column& column) {
  require_storable_type(command, relation, column.name, column.type.oid);
  require_type_for_virtual(command, column);
  if (column.type.collation == oid::none && command.catalog.type(column.type.oid).collation != oid::none)
    throw SqlError(SqlState::indeterminate_collation, "no collation was derived for column \"{}\"", column.name);
}

Column describe_column(Command& command, const Relation& table, const ast::ColumnDefinition& definition) {
  const Oid serial = table.is_table() || table.is_foreign() ? serial_type(*definition.type) : oid::none;
  Column column{.name = std::string(definition.name),
                .type = serial != oid::none ? with_collation(command, {serial}, definition.collation)
                                            : bind_column_type(command, definition),
                .dimensions = definition.type->array_dimensions,
                .not_null = serial != oid::none};
  bool is_nullable = false;
  ConstraintForm value = serial != oid::none ? ConstraintForm::default_value : ConstraintForm::null;
  for (const ast::Constraint& constraint : definition.constraints) {
    const auto conflict = [&](std::string_view what) {
      return SqlError(SqlState::syntax_error, "{} for column \"{}\" of table \"{}\"", what, column.name, table.name)
          .at(constraint.location);
    };
    const bool gives_value =
        constraint.form >= ConstraintForm::default_value && constraint.form <= ConstraintForm::generated;
    if (gives_value && value != ConstraintForm::null) throw conflict(two_values(value, constraint.form));
    if (gives_value) value = constraint.form;
    const bool is_named_key = constraint.form == ConstraintForm::primary_key && changes::named_not_null.apply();
    is_nullable = is_nullable || constraint.form == ConstraintForm::null;
    column.not_null = column.not_null || is_named_key || constraint.form == ConstraintForm::not_null ||
                      constraint.form == ConstraintForm::identity;
    column.generated = column.generated || constraint.form == ConstraintForm::generated;
    column.is_virtual = column.is_virtual || constraint.is_virtual;
    if (is_nullable && column.not_null) throw conflict("conflicting NULL/NOT NULL declarations");
  }
  if (!definition.compression.empty()) column.compression = compression_code(command, column, definition.compression);
  if (!definition.storage.empty()) column.storage = storage_code(command, column, definition.storage);
  change_foreign_column(command, table, column, definition.foreign_options);
  return column;
}

void append_column(Command& command, Relation& relation, Column column) {
  if (relation.column_count() >= catalog::max_columns)
    throw SqlError(SqlState::too_many_columns, "tables can have at most {} columns", catalog::max_columns);
  if (relation.find_column(column.name) != 0)
    throw SqlError(SqlState::duplicate_column, "column \"{}\" specified more than once", column.name);
  if (is_system_column(relation, column.name))
    throw SqlError(SqlState::duplicate_column, "column name \"{}\" conflicts with a system column name", column.name);
  require_storable(command, relation, column);
  relation.columns.push_back(std::move(column));
}

void complete_column(Command& command, Relation& table, int number, const ast::ColumnDefinition& definition) {
  Column& column = table.column(number);
  if (is_serial(definition) && (table.is_table() || table.is_foreign()))
    set_default(command, column, next_value_of(command, create_column_sequence(command, table, number, false), column));
  for (const ast::Constraint& constraint : definition.constraints) {
    if (constraint.form == ConstraintForm::default_value)
      set_default(command, column, bind_default(command, *constraint.expr, column));
    if (constraint.form == ConstraintForm::generated)
      set_default(command, column, bind_generation(command, *constraint.expr, table, column));
    if (constraint.form == ConstraintForm::identity)
      add_identity(command, table, number, constraint.identity_always, constraint.options);
  }
}

void set_default(Command& command, Column& column, bound::ExprPtr value) {
  const auto* constant = value ? value->as<bound::Constant>() : nullptr;
  if (constant != nullptr && constant->value.get().is_null() && !column.generated) value = nullptr;
  column.default_oid = value ? command.catalog.new_oid() : oid::none;
  column.default_value = std::move(value);
}

bound::ExprPtr bind_default(Command& command, const syntax::Expr& expr, const Column& column) {
  return bind_expression(expr, command.context, {.type = column.type, .column = column.name});
}

void add_identity(Command& command, Relation& table, int number, bool always, syntax::List<syntax::Option> options,
                  const Relation* model) {
  Column& column = table.column(number);
  column.identity = always ? catalog::Identity::always : catalog::Identity::by_default;
  column.identity_sequence = create_column_sequence(command, table, number, true, options, model);
  column.default_value = next_value_of(command, column.identity_sequence, column);
}

bound::ExprPtr next_value_of(Command& command, Oid sequence, const Column& column) {
  const std::string_view function = column.identity != catalog::Identity::none ? identity_function : "nextval";
  const bound::ExprPtr call =
      bound::make_expr(bound::Call{registry::functions_named(function).front().oid}, {oid::int8},
                       {bound::make_constant(Datum::of_integer(sequence), {oid::regclass})});
  return coerce(call, column.type, CastContext::assignment, command.context);
}

bool is_toastable(const Command& command, Oid type) { return command.catalog.base_type(type).length == -1; }

char storage_code(const Command& command, const Column& column, std::string_view written) {
  const std::string word = ascii::to_lower(written);
  if (word == "default" && changes::default_storage.apply())
    return storage_traits(command.catalog, column.type.oid).storage;
  if (word != "plain" && word != "external" && word != "extended" && word != "main")
    throw SqlError(SqlState::invalid_parameter_value, "invalid storage type \"{}\"", written);
  if (word != "plain" && !is_toastable(command, column.type.oid))
    throw SqlError(SqlState::feature_not_supported, "column data type {} can only have storage PLAIN",
                   deparse::type_name(command.catalog, column.type.oid));
  return word == "extended" ? 'x' : word.front();
}

char compression_code(const Command& command, const Column& column, std::string_view method) {
  if (method == "default") return 0;
  if (!is_toastable(command, column.type.oid)) {
    throw SqlError(SqlState::feature_not_supported, "column data type {} does not support compression",
                   deparse::type_name(command.catalog, column.type.oid));
  }
  if (method != "pglz" && method != "lz4")
    throw SqlError(SqlState::invalid_parameter_value, "invalid compression method \"{}\"", method);
  return method.front();
}

}  // namespace pgwisp::ddl
