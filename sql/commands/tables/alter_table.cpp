#include "sql/commands/events/event_log.h"
#include "sql/commands/external/foreign_tables.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/objects/ownership.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/partitions/partitions.h"
#include "sql/commands/rewriting/policies.h"
#include "sql/commands/rewriting/rules.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/action_words.h"
#include "sql/commands/tables/alter_constraint.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/checks.h"
#include "sql/commands/tables/cluster.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/family_columns.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/not_null.h"
#include "sql/commands/tables/partition_indexes.h"
#include "sql/commands/tables/partition_keys.h"
#include "sql/commands/tables/sequences.h"
#include "sql/commands/tables/storage_options.h"
#include "sql/commands/tables/typed_tables.h"
#include "sql/commands/tables/views.h"
#include "sql/commands/triggers/triggers.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

using Form = ast::AlterAction::Form;
using catalog::Persistence;

/// A statement's actions run in this order, whatever the order they were written in.
enum class Pass : std::uint8_t { drops, types, new_columns, expressions, nullability, keys, other_constraints, rest };

struct Rule {
  /// The kinds of relation that take the action, as in `pg_class.relkind`.
  std::string_view kinds;
  Pass pass = Pass::rest;
  LockMode lock = LockMode::access_exclusive;
};

/// Most options only tune how a relation is stored.
LockMode lock_for_options(syntax::List<syntax::Option> options) {
  const bool changes_meaning = std::ranges::any_of(options, [](const syntax::Option& option) {
    return option.name.starts_with("security_") || option.name == "check_option" || option.name == "user_catalog_table";
  });
  return changes_meaning ? LockMode::access_exclusive : LockMode::share_update_exclusive;
}

Rule rule_for(const ast::AlterAction& action) {
  switch (action.form) {
    case Form::add_column: return {"rc", Pass::new_columns};
    case Form::drop_column: return {"rc", Pass::drops};
    case Form::set_default: return {"rv", action.expr != nullptr ? Pass::other_constraints : Pass::drops};
    case Form::set_expression: return {"r", Pass::expressions};
    case Form::set_not_null: return {"r", Pass::nullability};
    case Form::drop_not_null:
    case Form::drop_expression:
    case Form::drop_identity:
    case Form::drop_constraint: return {"r", Pass::drops};
    case Form::set_type: return {"rc", Pass::types};
    case Form::add_identity: return {"r", Pass::other_constraints};
    case Form::add_constraint:
      if (action.constraint.form == ast::Constraint::not_null) return {"r", Pass::nullability};
      if (action.constraint.form == ast::Constraint::foreign_key)
        return {"r", Pass::other_constraints, LockMode::share_row_exclusive};
      return {"r", action.constraint.form == ast::Constraint::check ? Pass::other_constraints : Pass::keys};
    case Form::set_statistics: return {"rmi", Pass::rest, LockMode::share_update_exclusive};
    case Form::set_column_options:
    case Form::reset_column_options:
    case Form::cluster_on: return {"rm", Pass::rest, LockMode::share_update_exclusive};
    case Form::validate_constraint: return {"r", Pass::rest, LockMode::share_update_exclusive};
    case Form::set_options:
    case Form::reset_options: return {"rvmi", Pass::rest, lock_for_options(action.options)};
    case Form::set_access_method:
    case Form::set_storage:
    case Form::set_compression:
    case Form::replica_identity: return {"rm"};
    case Form::switch_all_triggers:
    case Form::switch_user_triggers:
    case Form::switch_trigger: return {"r", Pass::rest, LockMode::share_row_exclusive};
    case Form::set_logged:
    case Form::set_unlogged: return {"rS"};
    case Form::attach_partition:
    case Form::finalize_detach: return {"r", Pass::rest, LockMode::share_update_exclusive};
    case Form::detach_partition:
      return {"r", Pass::rest, action.concurrently ? LockMode::share_update_exclusive : LockMode::access_exclusive};
    case Form::change_owner: return {"rvmiS"};
    case Form::foreign_table_options:
    case Form::foreign_column_options: return {"f"};
    case Form::nothing: return {"rmi"};
    default: return {"r"};
  }
}

bool is_taken_by(const Relation& relation, const ast::AlterAction& action) {
  if (relation.is_foreign()) return is_taken_by_foreign_table(action);
  const bool sets_options = action.form == Form::set_options || action.form == Form::reset_options;
  if (sets_options && relation.kind == RelationKind::partitioned_index) return false;
  if (action.form == Form::attach_partition && relation.is_index()) return relation.is_partitioned();
  const bool sets_persistence = action.form == Form::set_logged || action.form == Form::set_unlogged;
  if (sets_persistence && relation.is_partitioned() && !changes::unlogged_partitioned_tables.apply()) return false;
  const bool is_about_partitions = action.form == Form::attach_partition || action.form == Form::detach_partition ||
                                   action.form == Form::finalize_detach;
  if (is_about_partitions && !relation.is_partitioned() && changes::partition_actions_by_kind.apply()) return false;
  return rule_for(action).kinds.find(static_cast<char>(unpartitioned(relation.kind))) != std::string_view::npos;
}

class Alteration {
 public:
  Alteration(Command& command, Oid relation, bool only, LockMode lock)
      : command_(command), oid_(relation), only_(only), lock_(lock), columns_(command, relation, only) {}

  void run(syntax::List<ast::AlterAction> actions) {
    if (std::ranges::count(actions, Form::set_type, &ast::AlterAction::form) != 0) columns_.prepare_types();
    for (const Pass pass : {Pass::drops, Pass::types, Pass::new_columns, Pass::expressions, Pass::nullability,
                            Pass::keys, Pass::other_constraints, Pass::rest}) {
      std::vector<const ast::AlterAction*> due;
      for (const ast::AlterAction& action : actions) {
        if (rule_for(action).pass == pass) due.push_back(&action);
      }
      if (pass == Pass::types && !due.empty()) {
        columns_.change_types(due);
        continue;
      }
      for (const ast::AlterAction* action : due) apply(*action);
      if (pass == Pass::keys) add_constraints(command_, oid_, column_constraints_, adding());
    }
  }

 private:
  const Relation& relation() const { return command_.catalog.relation(oid_); }
  Adding adding() const { return only_ ? Adding::to_table_only : Adding::to_family; }

  void apply(const ast::AlterAction& action) {
    if (action.form == Form::attach_partition && relation().is_index()) {
      if (action.partition_bound != nullptr)
        throw SqlError(SqlState::invalid_object_definition, "\"{}\" is not a partitioned table", relation().name);
      return attach_index(command_, oid_, action.partition);
    }
    switch (action.form) {
      case Form::add_column:
        if (!columns_.add(action)) return;
        for (const ast::Constraint& constraint : action.column.constraints) column_constraints_.push_back(&constraint);
        return;
      case Form::drop_column: return columns_.drop(action);
      case Form::add_constraint: return add_constraint(action.constraint);
      case Form::alter_constraint: return alter_constraint(command_, relation(), action.constraint, only_);
      case Form::validate_constraint:
        return validate_constraint(command_, relation(), constraint_named(relation(), action.name), only_);
      case Form::drop_constraint: return drop_named_constraint(action);
      case Form::set_access_method: return set_access_method(action.name);
      case Form::change_owner: return change_owner(command_, relation(), command_.role(action.owner).oid);
      case Form::set_options:
      case Form::reset_options: return change_options(action);
      case Form::foreign_table_options:
      case Form::foreign_column_options: return alter_foreign_options(command_, oid_, action);
      case Form::set_logged: return set_persistence(Persistence::permanent);
      case Form::set_unlogged: return set_persistence(Persistence::unlogged);
      case Form::cluster_on: return mark_clustered(action.name);
      case Form::set_of_type: return set_of_type(command_, oid_, action.column.type);
      case Form::attach_partition: return attach_partition(command_, oid_, action);
      case Form::detach_partition:
      case Form::finalize_detach: return detach_partition(command_, oid_, action);
      case Form::add_parent: return add_parent(command_, oid_, action.parent);
      case Form::drop_parent: return drop_parent(command_, oid_, action.parent);
      case Form::replica_identity: return set_replica_identity(action);
      case Form::switch_trigger:
      case Form::switch_all_triggers:
      case Form::switch_user_triggers: return switch_triggers(command_, oid_, action, only_);
      case Form::switch_rule: return switch_rule(command_, oid_, action);
      case Form::enable_row_security:
      case Form::disable_row_security:
      case Form::force_row_security:
      case Form::no_force_row_security: return switch_row_security(command_, oid_, action.form);
      case Form::nothing: return;
      default: return columns_.alter(action, lock_);
    }
  }

  void add_constraint(const ast::Constraint& written) {
    std::vector<NotNull> not_null;
    list_not_null(relation(), written, not_null);
    if (!not_null.empty()) return add_not_null(command_, oid_, not_null.front(), only_);
    add_constraints(command_, oid_, {&written}, adding());
  }

  void set_access_method(std::string_view name) {
    if (!relation().is_partitioned()) return;
    if (!changes::partitioned_access_methods.apply()) {
      throw SqlError(SqlState::wrong_object_type, "cannot change access method of a partitioned table")
          .hint("{}", changes::partitioned_access_methods.hint());
    }
    command_.change<Relation>(oid_, [&](Relation& changed) { changed.names_access_method = !name.empty(); });
  }

  void drop_named_constraint(const ast::AlterAction& action) {
    if (action.lenient && relation().find_constraint(action.name) == nullptr) {
      return command_.skip_or_raise(
          true, {SqlState::undefined_object, "constraint \"{}\" of relation \"{}\" does not exist", action.name,
                 relation().name});
    }
    drop_constraint(command_, relation(), constraint_named(relation(), action.name), only_, action.cascade);
  }

  void change_options(const ast::AlterAction& action) {
    command_.change<Relation>(oid_, [&](Relation& changed) {
      (action.form == Form::set_options ? set_storage_options : reset_storage_options)(changed, action.options);
      require_checkable(command_, changed);
    });
  }

  void set_persistence(Persistence persistence) {
    const Relation& table = relation();
    const auto refuse = [&](std::string_view why) {
      return SqlError(SqlState::invalid_table_definition, "cannot change logged status of table \"{}\" because it {}",
                      table.name, why);
    };
    const auto differs = [&](Oid other) {
      return other != oid_ && command_.catalog.relation(other).persistence != persistence;
    };
    if (table.is_temporary()) throw refuse("is temporary");
    if (persistence == Persistence::unlogged &&
        std::ranges::count(command_.catalog.objects().dependents(oid_), ObjectKind::published_table,
                           &Object::object_kind) != 0)
      throw SqlError(SqlState::object_not_in_prerequisite_state,
                     "cannot change table \"{}\" to unlogged because it is part of a publication", table.name);
    for (const Constraint& key : table.constraints) {
      if (persistence == Persistence::permanent && key.kind == ConstraintKind::foreign_key &&
          differs(key.references.table))
        throw refuse("references an unlogged table");
    }
    for (const catalog::IncomingKey& key : table.referenced_by) {
      if (persistence == Persistence::unlogged && differs(key.table)) throw refuse("is referenced by a logged table");
    }
    // It has no file, and PostgreSQL 15 notes the change only as it rewrites one.
    if (table.is_partitioned()) return;
    if (table.is_table() && table.persistence != persistence) note_rewrite(command_, oid_, RewriteReason::persistence);
    for (const Oid part : with_attachments(command_, table)) {
      command_.change<Relation>(part, [&](Relation& changed) {
        if (std::exchange(changed.persistence, persistence) != persistence) changed.file = command_.catalog.new_oid();
      });
    }
  }

  void mark_clustered(std::string_view name) {
    const Relation* index = name.empty() ? nullptr : &index_of_table(command_, relation(), name);
    if (index != nullptr) require_clusterable(*index);
    if (relation().is_partitioned())
      throw SqlError(SqlState::feature_not_supported, "cannot mark index clustered in partitioned table");
    mark_index(command_, oid_, index != nullptr ? index->oid : oid::none, &catalog::IndexDefinition::clustered);
  }

  void set_replica_identity(const ast::AlterAction& action) {
    Oid marked = oid::none;
    if (!action.name.empty()) {
      const Relation& index = index_of_table(command_, relation(), action.name);
      marked = index.oid;
      if (!index.index.unique && !index.index.without_overlaps) throw wrong_kind(index, "a unique index");
      if (index.index.deferrable || index.index.predicate ||
          std::ranges::count(index.index.keys, 0, &catalog::IndexKey::column) != 0)
        throw SqlError(SqlState::feature_not_supported,
                       "a deferrable, partial or expression index cannot be a replica identity");
      for (const catalog::IndexKey& key : index.index.keys) {
        if (!relation().refuses_null(key.column)) throw wrong_kind(index, "an index of NOT NULL columns");
      }
    }
    mark_index(command_, oid_, marked, &catalog::IndexDefinition::replica_identity);
    command_.change<Relation>(oid_, [&](Relation& changed) { changed.replica_identity = action.word.front(); });
  }

  Command& command_;
  Oid oid_;
  bool only_;
  LockMode lock_;
  FamilyColumns columns_;
  /// Of the columns that were added.
  std::vector<const ast::Constraint*> column_constraints_;
};

}  // namespace

void run(const ast::AlterRelation& statement, Command& command) {
  LockMode lock = LockMode::access_share;
  for (const ast::AlterAction& action : statement.actions) lock = std::max(lock, rule_for(action).lock);
  const Relation* relation = command.open_owned(statement.target.name, lock, statement.if_exists);
  if (relation == nullptr) return;
  require_alterable_as(*relation, statement.target.type);
  command.require_idle(*relation, "ALTER TABLE");
  refuse_if_detaching(*relation);
  for (const ast::AlterAction& action : statement.actions) {
    if (is_taken_by(*relation, action)) continue;
    throw SqlError(SqlState::wrong_object_type, "ALTER action {} cannot be performed on relation \"{}\"",
                   words_of(action), relation->name)
        .detail("This operation is not supported for {}{}.", relation->is_partitioned() ? "partitioned " : "",
                relation->is_index() ? "indexes" : fmt::format("{}s", catalog::kind_name(relation->kind)));
  }
  for (const ast::AlterAction& action : statement.actions) {
    if (action.form == Form::add_column) refuse_if_typed(*relation, "add column to");
    if (action.form == Form::drop_column) refuse_if_typed(*relation, "drop column from");
    if (action.form == Form::set_type) refuse_if_typed(*relation, "alter column type of");
  }
  const std::vector<Oid> followers =
      typed_tables_of(command, *relation, std::ranges::all_of(statement.actions, &ast::AlterAction::cascade));
  Alteration(command, relation->oid, statement.target.only && relation->kind != RelationKind::composite_type, lock)
      .run(statement.actions);
  for (const Oid table : followers) Alteration(command, table, false, lock).run(statement.actions);
}

}  // namespace pgwisp::ddl
