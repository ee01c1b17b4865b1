#pragma once

#include <algorithm>
#include <functional>

#include "base/sql_error.h"
#include "catalog/kinds/kind.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/syntax/ddl/syntax.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp {
class TransactionControl;
}

namespace pgwisp::ddl {

namespace ast = syntax::ddl;
using catalog::Column;
using catalog::Constraint;
using catalog::ConstraintKind;
using catalog::Object;
using catalog::ObjectKind;
using catalog::Relation;
using catalog::RelationKind;
using catalog::UserType;
using storage::LockMode;

struct EventLog;

/// One DDL statement as it runs. A description that was read before a change is out of date after it, so the
/// steps of a statement pass each other OIDs.
struct Command {
  explicit Command(StatementContext& statement) : context(statement), catalog(statement.catalog()) {}

  /// Changes a copy of an object's latest description, and puts that in its place.
  template <class T, class Edit>
  const T& change(Oid oid, const Edit& edit) {
    const std::shared_ptr<T> object = catalog.edit<T>(oid);
    edit(*object);
    catalog.put(object);
    return *object;
  }
  /// The same for any kind of object.
  void change_object(Oid oid, const std::function<void(Object&)>& edit);

  /// An object of the current user's with a new OID, to fill in and then put.
  template <class T>
  std::shared_ptr<T> make(Oid schema, std::string_view name) {
    auto object = std::make_shared<T>();
    object->oid = catalog.new_oid();
    object->schema = schema;
    object->name = name;
    object->owner = catalog.role();
    if (events != nullptr) note_made(object->oid);
    return object;
  }

  /// Tells event triggers what the statement is about, where that is neither the first object that it makes nor the
  /// first that it finds with `find_target` or `open_owned`. Only the first call counts.
  void note_subject(const catalog::Address& subject) const;
  void note_made(Oid object) const;

  void notify(SqlError notice, Severity severity = Severity::notice) const;
  /// Raises the error, unless IF EXISTS or IF NOT EXISTS makes it a notice.
  void skip_or_raise(bool lenient, SqlError error) const;

  /// Finds and locks a relation that the user must own. It is null only if it is missing and `if_exists`.
  const Relation* open_owned(const syntax::QualifiedName& name, LockMode mode, bool if_exists = false);
  /// Raises 42501 unless the user owns the object and it is not built in.
  void require_owner(const Object& object) const;
  /// The second half of that.
  void refuse_if_built_in(const Object& object) const;
  /// Raises 55006 if a cursor reads the relation or checks of its rows are pending.
  void require_idle(const Relation& relation, std::string_view verb) const;
  bool is_superuser() const { return catalog::is_superuser(catalog, catalog.role()); }
  /// Raises 42704 if there is none, and for PUBLIC.
  const catalog::Role& role(const ast::RoleName& name) const;

  StatementContext& context;
  /// For the statements that commit in steps. Null unless the work is a statement of its own.
  TransactionControl* control = nullptr;
  catalog::Transaction& catalog;
  std::span<const Oid> parameter_types;
  std::span<const Datum> parameters;
  Variables* variables = nullptr;
  /// Null unless an event trigger may ask what the statement did.
  EventLog* events = nullptr;
  /// Replaces the statement's own command tag.
  std::string tag;
  /// While the statements inside CREATE SCHEMA run, that schema.
  Oid enclosing_schema = oid::none;
};

inline catalog::QualifiedName name_of(const syntax::QualifiedName& name) {
  return {name.database, name.schema, name.name, name.location};
}

/// Raises 42601 if an option is given twice.
void require_distinct(syntax::List<syntax::Option> options);
/// Null if it was not given.
const syntax::Option* find_option(syntax::List<syntax::Option> options, std::string_view name);

/// The 42809 error for a relation that is not, for instance, "a table".
SqlError wrong_kind(const Object& object, std::string_view expected);
/// The number of a user's column; raises 42703, or 0A000 for a system column.
int column_number(const Relation& relation, std::string_view name);

}  // namespace pgwisp::ddl
