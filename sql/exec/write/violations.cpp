#include "sql/exec/write/violations.h"

#include <algorithm>

#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "conversion/utf8.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/deparse.h"
#include "sql/deparse/partition_definitions.h"
#include "sql/exec/write/changes.h"
#include "types/text/quoting.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

using catalog::Relation;

/// A value in the description of a whole row is cut to this many bytes.
constexpr std::size_t longest_shown_value = 64;

/// A list of names and one of values, as in "(a, b)=(1, 2)".
class Description {
 public:
  Description(StatementContext& context, const Relation& table) : context_(context), table_(table) {}

  /// Column 0 is an expression, which may read any column.
  void add(std::string_view name, int column, Oid type, Datum value, std::size_t limit = SIZE_MAX) {
    if (!may_select(column)) {
      complete_ = false;
      return;
    }
    Arena arena;
    const std::string_view absent = column > 0 && table_.column(column).is_virtual ? "virtual" : "null";
    const std::string_view text = value.is_null() ? absent : ValueIo(context_, arena, type).text(value);
    const std::string_view separator = std::exchange(empty_, false) ? "" : ", ";
    names_.append(separator).append(name);
    values_.append(separator).append(utf8::truncate(text, limit)).append(text.size() > limit ? "..." : "");
  }

  bool is_complete() const { return complete_; }
  bool is_empty() const { return empty_; }
  std::string key() const { return fmt::format("({})=({})", names_, values_); }
  std::string named_row() const { return fmt::format("({}) = ({})", names_, values_); }
  std::string row() const { return complete_ ? fmt::format("({})", values_) : named_row(); }

 private:
  bool may_select(int column) const {
    const Oid user = context_.current_user();
    if (is_subject_to_policies(context_.catalog(), user, table_)) return false;
    const catalog::Privileges held = column > 0 ? held_column_privileges(context_.catalog(), user, table_, column)
                                                : held_privileges(context_.catalog(), user, table_);
    return (held & catalog::privilege::select) != 0;
  }

  StatementContext& context_;
  const Relation& table_;
  std::string names_;
  std::string values_;
  bool complete_ = true;
  bool empty_ = true;
};

Description describe_key(StatementContext& context, const Relation& table, const Relation& index,
                         std::span<const Datum> key) {
  Description description(context, table);
  for (std::size_t position = 0; position < key.size(); ++position) {
    const catalog::IndexKey& part = index.index.keys[position];
    std::string name = part.column > 0 ? quote_identifier(table.column(part.column).name)
                                       : deparse::expression(context, *part.expr, &table, {.pretty = true});
    const auto* call = part.expr->as<bound::Call>();
    const bool reads_as_call =
        call != nullptr ? call->spelling == bound::Spelling::function || call->spelling == bound::Spelling::keyword
                        : part.expr->is<bound::Choice>() || part.expr->is<bound::NullIf>();
    if (part.column <= 0 && !reads_as_call) name = fmt::format("({})", name);
    description.add(name, part.column, part.expr->type.oid, key[position]);
  }
  return description;
}

SqlError with_key(const SqlError& error, StatementContext& context, const Relation& table, const Relation& index,
                  std::span<const Datum> key, std::string_view complaint) {
  const Description description = describe_key(context, table, index, key);
  SqlError placed = about_table(error, context, table).on_constraint(index.name);
  return description.is_complete() ? placed.detail("Key {} {}.", description.key(), complaint) : placed;
}

/// "Key (a)=(1)", or just "Key".
std::string reference_key(StatementContext& context, const Relation& table, std::span<const int> columns,
                          std::span<const Datum> row) {
  Description description(context, table);
  for (const int number : columns) {
    description.add(table.column(number).name, number, table.column(number).type.oid, row[number - 1]);
  }
  return description.is_complete() ? "Key " + description.key() : "Key";
}

SqlError bad_reference(StatementContext& context, const Relation& table, const catalog::Constraint& key) {
  const SqlError error(SqlState::foreign_key_violation,
                       R"(insert or update on table "{}" violates foreign key constraint "{}")", table.name, key.name);
  return about_table(error, context, table).on_constraint(key.name);
}

}  // namespace

SqlError with_row(SqlError error, StatementContext& context, const Relation& table, std::span<const Datum> row) {
  Description description(context, table);
  for (int number = 1; number <= table.column_count(); ++number) {
    const catalog::Column& column = table.column(number);
    if (!column.dropped) description.add(column.name, number, column.type.oid, row[number - 1], longest_shown_value);
  }
  if (!description.is_empty()) error.detail("Failing row contains {}.", description.row());
  return error;
}

SqlError about_table(SqlError error, StatementContext& context, const Relation& table) {
  return error.on_table(context.catalog().schema_name(table.schema), table.name);
}

SqlError not_null_violation(StatementContext& context, const Relation& table, int column, std::span<const Datum> row) {
  const std::string& name = table.column(column).name;
  const SqlError error(SqlState::not_null_violation,
                       R"(null value in column "{}" of relation "{}" violates not-null constraint)", name, table.name);
  return with_row(about_table(error, context, table), context, table, row).on_column(name);
}

SqlError check_violation(StatementContext& context, const Relation& table, const catalog::Constraint& check,
                         std::span<const Datum> row) {
  if (check.kind == catalog::ConstraintKind::not_null) return not_null_violation(context, table, check.columns[0], row);
  const SqlError error(SqlState::check_violation, R"(new row for relation "{}" violates check constraint "{}")",
                       table.name, check.name);
  return with_row(about_table(error, context, table), context, table, row).on_constraint(check.name);
}

SqlError partition_violation(StatementContext& context, const Relation& table, std::span<const Datum> row) {
  const SqlError error(SqlState::check_violation, R"(new row for relation "{}" violates partition constraint)",
                       table.name);
  return with_row(about_table(error, context, table), context, table, row);
}

SqlError no_partition(StatementContext& context, const Relation& table, std::span<const Datum> key) {
  Description description(context, table);
  for (std::size_t part = 0; part < key.size(); ++part) {
    const catalog::PartitionKey& defined = table.partitioning->keys[part];
    description.add(deparse::partition_key(context, table, defined, {.pretty = true}), defined.column,
                    defined.expr->type.oid, key[part], longest_shown_value);
  }
  SqlError error(SqlState::check_violation, R"(no partition of relation "{}" found for row)", table.name);
  if (description.is_complete()) error.detail("Partition key of the failing row contains {}.", description.named_row());
  return about_table(error, context, table);
}

SqlError view_check_violation(StatementContext& context, const Relation& table, std::string_view view,
                              std::span<const Datum> row) {
  return with_row({SqlState::with_check_option_violation, "new row violates check option for view \"{}\"", view},
                  context, table, row);
}

SqlError unique_violation(StatementContext& context, const Relation& table, const Relation& index,
                          std::span<const Datum> key) {
  const SqlError error(SqlState::unique_violation, R"(duplicate key value violates unique constraint "{}")",
                       index.name);
  return with_key(error, context, table, index, key, "already exists");
}

SqlError duplicated_key(StatementContext& context, const Relation& table, const Relation& index,
                        std::span<const Datum> key) {
  const SqlError error(SqlState::unique_violation, R"(could not create unique index "{}")", index.name);
  return with_key(error, context, table, index, key, "is duplicated");
}

SqlError exclusion_violation(StatementContext& context, const Relation& table, const Relation& index,
                             std::span<const Datum> key, std::span<const Datum> existing) {
  SqlError error(SqlState::exclusion_violation, R"(conflicting key value violates exclusion constraint "{}")",
                 index.name);
  return with_key(error.detail("Key conflicts with existing key."), context, table, index, key,
                  "conflicts with existing key " + describe_key(context, table, index, existing).key());
}

SqlError conflicting_keys(StatementContext& context, const Relation& table, const Relation& index,
                          std::span<const Datum> key, std::span<const Datum> other) {
  SqlError error(SqlState::exclusion_violation, R"(could not create exclusion constraint "{}")", index.name);
  return with_key(error.detail("Key conflicts exist."), context, table, index, key,
                  "conflicts with key " + describe_key(context, table, index, other).key());
}

SqlError missing_reference(StatementContext& context, const Relation& table, const catalog::Constraint& key,
                           const Relation& referenced, std::span<const Datum> row) {
  return bad_reference(context, table, key)
      .detail(R"({} is not present in table "{}".)", reference_key(context, table, key.columns, row), referenced.name);
}

SqlError partly_null_reference(StatementContext& context, const Relation& table, const catalog::Constraint& key) {
  return bad_reference(context, table, key).detail("MATCH FULL does not allow mixing of null and nonnull key values.");
}

SqlError still_referenced(StatementContext& context, const Relation& table, const catalog::Constraint& key,
                          const Relation& referenced, std::span<const Datum> row) {
  const SqlError error(SqlState::foreign_key_violation,
                       R"(update or delete on table "{}" violates foreign key constraint "{}" on table "{}")",
                       referenced.name, key.name, table.name);
  return about_table(error, context, table)
      .on_constraint(key.name)
      .detail(R"({} is still referenced from table "{}".)",
              reference_key(context, referenced, key.references.columns, row), table.name);
}

SqlError restricted_change(StatementContext& context, const Relation& table, const catalog::Constraint& key,
                           const Relation& referenced, std::span<const Datum> row) {
  if (!changes::restrict_violations.apply()) return still_referenced(context, table, key, referenced, row);
  const SqlError error(
      SqlState::restrict_violation,
      R"(update or delete on table "{}" violates RESTRICT setting of foreign key constraint "{}" on table "{}")",
      referenced.name, key.name, table.name);
  return about_table(error, context, table)
      .on_constraint(key.name)
      .detail(R"({} is referenced from table "{}".)", reference_key(context, referenced, key.references.columns, row),
              table.name);
}

SqlError partition_still_referenced(StatementContext& context, const Relation& table, const catalog::Constraint& key,
                                    const Relation& partition, std::span<const Datum> row) {
  const SqlError error(SqlState::foreign_key_violation,
                       R"(removing partition "{}" violates foreign key constraint "{}")", partition.name, key.name);
  return about_table(error, context, table)
      .on_constraint(key.name)
      .detail(R"({} is still referenced from table "{}".)", reference_key(context, table, key.columns, row),
              table.name);
}

SqlError changed_by_trigger(std::string_view verb) {
  return SqlError(SqlState::triggered_data_change_violation,
                  "tuple to be {} was already modified by an operation triggered by the current command", verb)
      .hint("An AFTER trigger can change other rows of its table safely; a BEFORE trigger cannot.");
}

}  // namespace pgwisp
