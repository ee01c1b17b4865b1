#include <algorithm>

#include "catalog/objects/changes.h"
#include "catalog/objects/inheritance.h"
#include "sql/commands/statistics/statistics_objects.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/checks.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/create_table.h"
#include "sql/commands/tables/indexes.h"

namespace pgwisp::ddl {

LikeClause::LikeClause(Command& command, const ast::Like& written, const Relation& table)
    : command_(command),
      source_(command.catalog.open_relation(name_of(written.source), LockMode::access_share)),
      including_(written.including) {
  if (table.is_foreign())
    including_ &=
        ~std::uint32_t{ast::Like::compression | ast::Like::identity | ast::Like::indexes | ast::Like::storage};
  if (source_.is_index() || source_.kind == RelationKind::sequence)
    throw SqlError(SqlState::wrong_object_type, "relation \"{}\" is invalid in LIKE clause", source_.name)
        .at(written.source.location);
  if (source_.kind != RelationKind::composite_type)
    catalog::require_privilege(command.catalog, command.catalog.role(), source_, catalog::privilege::select);
}

void LikeClause::copy_columns(Relation& table) const {
  for (const Column& column : source_.columns) {
    if (column.dropped) continue;
    append_column(command_, table,
                  {.name = column.name,
                   .type = column.type,
                   .not_null = column.not_null && !changes::named_not_null.apply(),
                   .generated = column.generated && includes(ast::Like::generated),
                   .is_virtual = column.is_virtual && includes(ast::Like::generated),
                   .storage = includes(ast::Like::storage) ? storage_of(command_, column) : '\0',
                   .compression = includes(ast::Like::compression) ? column.compression : '\0',
                   .comment = includes(ast::Like::comments) ? column.comment : ""});
  }
}

void LikeClause::copy_defaults(Relation& table) {
  numbers_ = column_map(source_, table);
  for (int number = 1; number <= source_.column_count(); ++number) {
    const Column& column = source_.column(number);
    if (column.identity != catalog::Identity::none && includes(ast::Like::identity)) {
      add_identity(command_, table, numbers_[number], column.identity == catalog::Identity::always, {},
                   &command_.catalog.relation(column.identity_sequence));
    } else if (column.default_oid != oid::none &&
               includes(column.generated ? ast::Like::generated : ast::Like::defaults)) {
      set_default(command_, table.column(numbers_[number]), renumber_columns(column.default_value, numbers_));
    }
  }
}

void LikeClause::list_not_nulls(std::vector<NotNull>& list) const {
  const std::ptrdiff_t first = std::ssize(list);
  for (int number = 1; number <= source_.column_count(); ++number) {
    if (!source_.refuses_null(number)) continue;
    NotNull& copy = list.emplace_back(NotNull{source_.column(number).name});
    // A system table has none by name.
    const Constraint* constraint = source_.not_null_constraint(number);
    if (constraint == nullptr) continue;
    copy.name = constraint->name;
    copy.no_inherit = constraint->no_inherit;
    if (includes(ast::Like::comments)) copy.comment = constraint->comment;
  }
  std::ranges::sort(list.begin() + first, list.end(), {}, &NotNull::name);
}

void LikeClause::copy_check(Oid table, Constraint check) const {
  check.oid = command_.catalog.new_oid();
  check.check = renumber_columns(check.check, numbers_);
  check.columns = columns_read(check.check);
  check.validated = check.enforced;
  check.is_local = true;
  check.inherited_count = 0;
  if (!includes(ast::Like::comments)) check.comment.clear();
  command_.change<Relation>(table, [&](Relation& changed) { merge_check(command_, changed, std::move(check)); });
}

void LikeClause::copy_index(Oid table, const Relation& index) const {
  const Oid made = create_index(command_, table, copy_of_index(index, numbers_));
  if (includes(ast::Like::comments) && !index.comment.empty())
    command_.change<Relation>(made, [&](Relation& changed) { changed.comment = index.comment; });
}

void LikeClause::copy_constraints(Oid table) const {
  for (const Constraint& constraint : source_.constraints) {
    if (constraint.kind == ConstraintKind::check && includes(ast::Like::constraints)) copy_check(table, constraint);
  }
  if (includes(ast::Like::statistics))
    copy_statistics_objects(command_, source_, table, numbers_, includes(ast::Like::comments));
  if (!includes(ast::Like::indexes)) return;
  for (const Oid index : source_.indexes) copy_index(table, command_.catalog.relation(index));
}

}  // namespace pgwisp::ddl
