#include "catalog/bound/walk.h"
#include "catalog/objects/inheritance.h"
#include "catalog/privileges.h"
#include "runtime/interrupts.h"
#include "sql/commands/utility/changes.h"
#include "sql/commands/utility/utility.h"
#include "sql/context/instance.h"
#include "sql/context/session_access.h"
#include "sql/context/shared_transactions.h"
#include "sql/routines/routine_context.h"
#include "sql/statements/setting_changes.h"

namespace pgwisp::commands {
namespace {

void set_modes(syntax::List<syntax::TransactionMode> modes, std::string_view prefix, SettingScope scope,
               RoutineContext& session) {
  for (const syntax::TransactionMode& mode : modes) {
    const SettingDefinition& definition = *find_setting(std::string(prefix).append(mode.setting));
    change_setting(definition, mode.value, scope, SettingSource::session, session);
  }
}

/// The constraints of this name in the first schema that has any.
void add_deferrable_constraints(const syntax::QualifiedName& name, bool deferred, catalog::Transaction& catalog,
                                std::vector<Oid>& found) {
  std::vector<Oid> schemas(catalog.search_path().begin(), catalog.search_path().end());
  if (!name.schema.empty()) schemas = {catalog.named_schema({name.database, name.schema, name.name}).oid};
  for (const Oid schema : schemas) {
    const std::vector<const catalog::Object*> holders = catalog.objects().constraint_holders(schema, name.name);
    for (const catalog::Object* holder : holders) {
      const auto* table = holder->as<catalog::Relation>();
      const catalog::Constraint* constraint = table != nullptr ? table->find_constraint(name.name) : nullptr;
      if (constraint != nullptr && constraint->deferrable) {
        found.push_back(constraint->oid);
        for (const catalog::HeldConstraint& part : derived_constraints(catalog, {table->oid, constraint->oid}))
          found.push_back(part.constraint);
      } else if (deferred) {
        throw SqlError(SqlState::wrong_object_type, "constraint \"{}\" is not deferrable", name.name);
      }
    }
    if (!holders.empty()) return;
  }
  throw SqlError(SqlState::undefined_object, "constraint \"{}\" does not exist", name.name);
}

catalog::Privileges privileges_to_lock(storage::LockMode mode) {
  namespace privilege = catalog::privilege;
  const catalog::Privileges changing =
      privilege::update | privilege::delete_rows | privilege::truncate | privilege::maintain;
  if (changes::weaker_locks_included.apply() && mode < storage::LockMode::row_exclusive)
    return changing | privilege::insert | (mode == storage::LockMode::access_share ? privilege::select : 0);
  if (mode == storage::LockMode::access_share) return privilege::select;
  return mode == storage::LockMode::row_exclusive ? changing | privilege::insert : changing;
}

void require_lockable(const catalog::Relation& relation, storage::LockMode mode, Oid role,
                      catalog::Transaction& catalog) {
  if (!relation.is_table() && relation.kind != catalog::RelationKind::view) {
    throw SqlError(SqlState::wrong_object_type, "cannot lock relation \"{}\"", relation.name);
  }
  catalog::require_privilege(catalog, role, relation, privileges_to_lock(mode));
}

/// The privileges on the parent are enough.
void lock_descendants(const catalog::Relation& table, const syntax::LockTables& lock, catalog::Transaction& catalog) {
  const auto mode = static_cast<storage::LockMode>(lock.mode);
  descendants_of(table, [&](Oid oid) {
    if (const auto* child = catalog.find<catalog::Relation>(oid);
        child != nullptr && lock.no_wait && !child->is_temporary())
      catalog.open_relation({{}, catalog.schema_name(child->schema), child->name}, mode, false);
    return open_child(catalog, oid, mode);
  });
}

/// Locking a view locks all that it reads, with its owner's privileges.
void lock_under_view(const catalog::Relation& view, const syntax::LockTables& lock, catalog::Transaction& catalog,
                     std::set<Oid>& seen) {
  if (view.kind != catalog::RelationKind::view || view.query == nullptr || !seen.insert(view.oid).second) return;
  check_stack_depth();
  const auto mode = static_cast<storage::LockMode>(lock.mode);
  bound::for_each_query(*view.query, [&](const bound::Query& query, int) {
    for (const bound::Source& source : query.sources) {
      const auto* read = std::get_if<bound::RelationSource>(&source.what);
      if (read == nullptr) continue;
      const catalog::Relation& relation = catalog.relation(read->relation);
      if (!relation.is_table() && relation.kind != catalog::RelationKind::view) continue;
      require_lockable(relation, mode, view.owner, catalog);
      if (lock.no_wait) catalog.open_relation({{}, catalog.schema_name(relation.schema), relation.name}, mode, false);
      const catalog::Relation& locked = catalog.open_relation(read->relation, mode);
      lock_under_view(locked, lock, catalog, seen);
      if (!read->only) lock_descendants(locked, lock, catalog);
    }
  });
}

Completion finish_prepared(std::string_view name, bool commits, RoutineContext& session) {
  const std::string_view tag = commits ? "COMMIT PREPARED" : "ROLLBACK PREPARED";
  session.control().require_no_block(tag);
  session.own_session().instance().prepared_transactions().finish(name, commits, session.catalog());
  return {tag};
}

}  // namespace

Completion run(const syntax::TransactionCommand& command, const UtilityCall& call) {
  using Command = syntax::TransactionCommand;
  TransactionControl& control = call.session.control();
  switch (command.kind) {
    case Command::commit: return {control.end_block(true, command.chain) ? "COMMIT" : "ROLLBACK"};
    case Command::rollback: control.end_block(false, command.chain); return {"ROLLBACK"};
    case Command::savepoint: control.define_savepoint(command.savepoint_name); return {"SAVEPOINT"};
    case Command::release: control.release_savepoint(command.savepoint_name); return {"RELEASE"};
    case Command::rollback_to: control.roll_back_to_savepoint(command.savepoint_name); return {"ROLLBACK"};
    case Command::prepare: return {control.prepare_block(command.name) ? "PREPARE TRANSACTION" : "ROLLBACK"};
    case Command::commit_prepared: return finish_prepared(command.name, true, call.session);
    case Command::rollback_prepared: return finish_prepared(command.name, false, call.session);
    default:
      set_modes(command.modes, "", SettingScope::local, call.session);
      control.begin_block();
      return {command.kind == Command::begin ? "BEGIN" : "START TRANSACTION"};
  }
}

Completion run(const syntax::SetTransaction& set, const UtilityCall& call) {
  if (!set.sets_defaults) call.session.control().warn_unless_block("SET TRANSACTION");
  set_modes(set.modes, set.sets_defaults ? "default_" : "", set.is_local ? SettingScope::local : SettingScope::session,
            call.session);
  return {"SET"};
}

Completion run(const syntax::SetSnapshot& set, const UtilityCall& call) {
  call.session.control().warn_unless_block("SET TRANSACTION");
  call.session.control().import_snapshot(set.name);
  return {"SET"};
}

Completion run(const syntax::SetConstraints& set, const UtilityCall& call) {
  RoutineContext& session = call.session;
  session.control().warn_unless_block("SET CONSTRAINTS");
  std::vector<Oid> constraints;
  for (const syntax::QualifiedName& name : set.constraints) {
    add_deferrable_constraints(name, set.deferred, session.catalog(), constraints);
  }
  if (set.constraints.empty() || !constraints.empty())
    session.after_queue().set_deferred(constraints, set.deferred, session);
  return {"SET CONSTRAINTS"};
}

Completion run(const syntax::LockTables& lock, const UtilityCall& call) {
  call.session.control().require_block("LOCK TABLE");
  catalog::Transaction& catalog = call.session.catalog();
  const auto mode = static_cast<storage::LockMode>(lock.mode);
  for (const syntax::RelationName& written : lock.relations) {
    const catalog::QualifiedName name{written.database, written.schema, written.name};
    // Checked first too, so that nobody can queue for a lock that they may not have.
    if (const catalog::Relation* found = catalog.find_relation(name))
      require_lockable(*found, mode, catalog.role(), catalog);
    const catalog::Relation& relation = catalog.open_relation(name, mode, !lock.no_wait);
    require_lockable(relation, mode, catalog.role(), catalog);
    std::set<Oid> seen;
    lock_under_view(relation, lock, catalog, seen);
    if (!written.only) lock_descendants(relation, lock, catalog);
  }
  return {"LOCK TABLE"};
}

}  // namespace pgwisp::commands
