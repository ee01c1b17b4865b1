#include "sql/commands/tables/inherited_columns.h"

#include "catalog/objects/changes.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/generated_columns.h"
#include "sql/commands/tables/inheritance.h"

namespace pgwisp::ddl {
namespace {

std::string_view storage_word(char storage) {
  return storage == 'p' ? "PLAIN" : storage == 'e' ? "EXTERNAL" : storage == 'm' ? "MAIN" : "EXTENDED";
}

std::string_view compression_word(char compression) { return compression == 'l' ? "lz4" : "pglz"; }

void inherit_check(Command& command, Relation& table, const Constraint& model, const std::vector<int>& numbers) {
  bound::ExprPtr check = renumber_columns(model.check, numbers);
  const auto same = std::ranges::find(table.constraints, model.name, &Constraint::name);
  if (same == table.constraints.end()) {
    table.constraints.push_back({.oid = command.catalog.new_oid(),
                                 .name = model.name,
                                 .columns = columns_read(check),
                                 .check = check,
                                 .is_local = false,
                                 .inherited_count = 1,
                                 .validated = model.enforced,
                                 .enforced = model.enforced});
  } else if (bound::equal(*same->check, *check)) {
    ++same->inherited_count;
    if (model.enforced) same->enforced = same->validated = true;
  } else {
    throw SqlError(SqlState::duplicate_object,
                   "check constraint name \"{}\" appears multiple times but with different expressions", model.name);
  }
}

}  // namespace

void Inheritance::merge(Relation& table) {
  if (statement_.parents.empty()) return;
  if (table.is_partitioned() && !statement_.is_partition)
    throw SqlError(SqlState::invalid_object_definition, "cannot create partitioned table as inheritance child");
  std::vector<Column> own = std::exchange(table.columns, {});
  for (const syntax::RelationName& name : statement_.parents) {
    const Relation& parent = open_parent(name, table);
    parents_.push_back(parent.oid);
    table.names_access_method |= table.is_partitioned() && parent.names_access_method;
    for (const Column& column : parent.columns) {
      if (!column.dropped) inherit_column(table, column);
    }
    inherit_expressions(table, parent);
  }
  int place = 0;
  for (Column& column : own) merge_own_column(table, std::move(column), ++place);
  for (const auto& [number, inherited] : defaults_) {
    const Column& column = table.column(number);
    if (!inherited.is_disputed || is_given(column.name, ast::Constraint::default_value) ||
        (changes::own_generation_in_children.apply() && is_given(column.name, ast::Constraint::generated)))
      continue;
    SqlError error(SqlState::invalid_column_definition, "column \"{}\" inherits conflicting {}", column.name,
                   column.generated ? "generation expressions" : "default values");
    throw column.generated ? error : error.hint("To resolve the conflict, specify a default explicitly.");
  }
}

void Inheritance::add_defaults(Relation& table) const {
  for (const auto& [number, inherited] : defaults_) {
    Column& column = table.column(number);
    if (!column.default_value && !is_given(column.name, ast::Constraint::default_value))
      set_default(command_, column, inherited.value);
  }
}

void Inheritance::link(Oid table) const {
  for (const Oid parent : parents_) record_link(command_, parent, table, statement_.is_partition);
}

const Relation& Inheritance::open_parent(const syntax::RelationName& name, const Relation& table) const {
  const bool as_partition = statement_.is_partition;
  const Relation& parent =
      command_.catalog.open_relation({name.database, name.schema, name.name},
                                     as_partition ? LockMode::access_exclusive : LockMode::share_update_exclusive);
  if (std::ranges::count(parents_, parent.oid) != 0)
    throw SqlError(SqlState::duplicate_table, "relation \"{}\" would be inherited from more than once", parent.name);
  if (as_partition) command_.require_idle(parent, "CREATE TABLE .. PARTITION OF");
  require_inheritable(command_, parent, table, as_partition);
  if (as_partition && !parent.is_partitioned())
    throw SqlError(SqlState::invalid_object_definition, "\"{}\" is not partitioned", parent.name);
  return parent;
}

void Inheritance::inherit_column(Relation& table, const Column& column) const {
  Column inherited{.name = column.name,
                   .type = column.type,
                   .not_null = column.not_null && !changes::named_not_null.apply(),
                   .is_local = false,
                   .inherited_count = 1,
                   .generated = column.generated,
                   .is_virtual = column.is_virtual,
                   .storage = storage_of(command_, column),
                   .compression = column.compression};
  const int number = parents_.size() > 1 ? table.find_column(column.name) : 0;
  if (number == 0) return append_column(command_, table, std::move(inherited));
  command_.notify(
      {SqlState::successful_completion, "merging multiple inherited definitions of column \"{}\"", column.name});
  Column& merged = table.column(number);
  merge_definitions(merged, inherited, "inherited column");
  if (merged.generated != column.generated || merged.is_virtual != column.is_virtual)
    throw SqlError(SqlState::datatype_mismatch, "inherited column \"{}\" has a generation conflict", column.name);
  ++merged.inherited_count;
}

void Inheritance::inherit_expressions(Relation& table, const Relation& parent) {
  const std::vector<int> numbers = column_map(parent, table);
  for (int number = 1; number <= parent.column_count(); ++number) {
    if (parent.column(number).default_oid == oid::none) continue;
    const bound::ExprPtr value = renumber_columns(parent.column(number).default_value, numbers);
    const auto [entry, is_new] = defaults_.try_emplace(numbers[number], Default{value});
    if (!is_new && !bound::equal(*entry->second.value, *value)) entry->second.is_disputed = true;
  }
  std::vector<const Constraint*> checks;
  for (const Constraint& constraint : parent.constraints) {
    if (constraint.check && is_inheritable(constraint)) checks.push_back(&constraint);
  }
  std::ranges::sort(checks, {}, &Constraint::name);
  for (const Constraint* check : checks) inherit_check(command_, table, *check, numbers);
}

void Inheritance::merge_own_column(Relation& table, Column own, int place) const {
  const int number = table.find_column(own.name);
  if (number == 0) return append_column(command_, table, std::move(own));
  if (number == place) {
    command_.notify({SqlState::successful_completion, "merging column \"{}\" with inherited definition", own.name});
  } else {
    command_.notify(SqlError(SqlState::successful_completion,
                             "moving and merging column \"{}\" with inherited definition", own.name)
                        .detail("User-specified column moved to the position of the inherited column."));
  }
  Column& merged = table.column(number);
  const ast::ColumnDefinition* written = definition_of(own.name);
  // As in PostgreSQL, the parent's storage wins over a STORAGE clause. Only what LIKE copies can conflict.
  if (written != nullptr) own.storage = 0;
  merge_definitions(merged, own, "column");
  require_generation_fits(merged, own, written);
  merged.generated = merged.generated || own.generated;
  merged.is_local = true;
  merged.comment = std::move(own.comment);
}

void Inheritance::merge_definitions(Column& merged, const Column& other, std::string_view subject) const {
  const auto conflict = [&](SqlState state, std::string_view what, std::string_view one, std::string_view another) {
    return SqlError(state, "{} \"{}\" has a {} conflict", subject, merged.name, what)
        .detail("{} versus {}", one, another);
  };
  const auto type = [&](const Column& column) {
    return command_.context.type_name(column.type.oid, column.type.typmod);
  };
  const auto collation = [&](const Column& column) {
    return fmt::format("\"{}\"", command_.catalog.get<catalog::CollationDefinition>(column.type.collation).name);
  };
  if (merged.type.oid != other.type.oid || merged.type.typmod != other.type.typmod)
    throw conflict(SqlState::datatype_mismatch, "type", type(merged), type(other));
  if (merged.type.collation != other.type.collation)
    throw conflict(SqlState::collation_mismatch, "collation", collation(merged), collation(other));
  if (other.storage != 0 && merged.storage != other.storage)
    throw conflict(SqlState::datatype_mismatch, "storage parameter", storage_word(merged.storage),
                   storage_word(other.storage));
  if (merged.compression != 0 && other.compression != 0 && merged.compression != other.compression) {
    subject = "column";
    throw conflict(SqlState::datatype_mismatch, "compression method", compression_word(merged.compression),
                   compression_word(other.compression));
  }
  if (merged.compression == 0) merged.compression = other.compression;
  merged.not_null = merged.not_null || other.not_null;
}

const ast::ColumnDefinition* Inheritance::definition_of(std::string_view column) const {
  for (const ast::CreateTable::Element& element : statement_.elements) {
    const auto* written = std::get_if<ast::ColumnDefinition>(&element);
    if (written != nullptr && written->name == column) return written;
  }
  return nullptr;
}

bool Inheritance::is_given(std::string_view column, ast::Constraint::Form form) const {
  const ast::ColumnDefinition* written = definition_of(column);
  return written != nullptr && (std::ranges::count(written->constraints, form, &ast::Constraint::form) != 0 ||
                                (form == ast::Constraint::default_value && is_serial(*written)));
}

}  // namespace pgwisp::ddl
