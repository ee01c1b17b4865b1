#include "sql/bind/writes/write_rules.h"

#include "base/sql_error.h"
#include "catalog/built_in/virtual_table.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"

namespace pgwisp {

using bound::Command;

void require_writable_relation(const catalog::Relation& relation) {
  if (relation.kind == catalog::RelationKind::view) return;
  if (!relation.is_table() && !relation.is_foreign()) {
    throw SqlError(SqlState::wrong_object_type, "cannot change {} \"{}\"", kind_name(relation.kind), relation.name);
  }
  if (relation.virtual_table != nullptr && relation.virtual_table->updatable_columns().empty())
    throw not_supported("writing to a system catalog");
}

bool passes_writes_on(const catalog::Relation& relation, Command command) {
  return relation.kind == catalog::RelationKind::view &&
         !relation.has_instead_trigger(catalog::trigger_event_of(command));
}

bound::ExprPtr default_for_write(const catalog::Relation& relation, int column, Command command,
                                 StatementContext& context) {
  const catalog::Column& described = relation.column(column);
  if (described.generated) return nullptr;
  if (described.default_value != nullptr) return described.default_value;
  if (described.type.oid < oid::first_user_object && context.type(described.type.oid).kind != TypeKind::domain)
    return nullptr;
  const auto* domain = context.catalog().find<catalog::UserType>(described.type.oid);
  if (context.type(described.type.oid).kind != TypeKind::domain)
    return domain != nullptr ? domain->default_value : nullptr;
  bound::ExprPtr value = domain != nullptr ? domain->default_value : nullptr;
  if (value == nullptr && command == Command::insert && passes_writes_on(relation, command)) return nullptr;
  if (value == nullptr) value = bound::make_constant(Datum::null(), {oid::unknown});
  return coerce(value, described.type, CastContext::assignment, context);
}

void require_assignable(const catalog::Column& column, Command command, bound::Overriding overriding) {
  const bool is_overridden = overriding == bound::Overriding::system_value;
  if (!column.generated && (column.identity != catalog::Identity::always || is_overridden)) return;
  SqlError error =
      command == Command::insert
          ? SqlError(SqlState::generated_always, "cannot insert a non-DEFAULT value into column \"{}\"", column.name)
          : SqlError(SqlState::generated_always, "column \"{}\" can only be updated to DEFAULT", column.name);
  if (column.generated) throw error.detail("Column \"{}\" is a generated column.", column.name);
  if (command == Command::insert) error.hint("Use OVERRIDING SYSTEM VALUE to override.");
  throw error.detail("Column \"{}\" is an identity column defined as GENERATED ALWAYS.", column.name);
}

}  // namespace pgwisp
