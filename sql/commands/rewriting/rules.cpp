#include "sql/commands/rewriting/rules.h"

#include <algorithm>

#include "sql/bind/policies_and_rules.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/changes.h"
#include "sql/exec/scans/relation_scan.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/syntax/utility/utility.h"
#include "storage/transaction.h"

namespace pgwisp::ddl {
namespace {

using catalog::RuleAction;

SqlError unimplemented_rule(std::string_view message) { return {SqlState::feature_not_supported, "{}", message}; }

RuleAction bind_action(Command& command, const syntax::Statement& written, const Relation& relation,
                       const catalog::Rule& rule) {
  if (const auto* utility = written.as<syntax::UtilityStatement>()) {
    if (rule.condition != nullptr) {
      throw SqlError(SqlState::invalid_object_definition,
                     "rules with WHERE conditions can only have SELECT, INSERT, UPDATE, or DELETE actions");
    }
    const syntax::Notify& notify = *utility->as<syntax::Notify>();
    return {nullptr, std::string(notify.channel), std::string(notify.payload)};
  }
  const auto* query = written.as<syntax::Query>();
  if (query == nullptr) throw not_supported("SELECT INTO as the action of a rule");
  const bound::QueryPtr action = bind_rule_action(*query, relation, rule.event, command.context);
  const int input = inserted_query_of(*action);
  const bound::Query& rows = input < 0 ? *action : *std::get<bound::SubquerySource>(action->sources[input].what).query;
  if (rows.set_operation && rule.condition != nullptr)
    throw unimplemented_rule("conditional UNION/INTERSECT/EXCEPT statements are not implemented");
  return {action};
}

/// The outputs of a view's query, or of an action's RETURNING, must make a row of the relation.
void require_rows_of(const Relation& relation, const bound::Query& query) {
  const bool is_select = query.command == bound::Command::select;
  const std::string_view list = is_select ? "SELECT rule's target list" : "RETURNING list";
  const auto mismatch = [&](std::string_view how) {
    return SqlError(SqlState::invalid_object_definition, "{} has {}", list, how);
  };
  int number = 0;
  for (const bound::Target& target : query.targets) {
    if (++number > relation.column_count()) throw mismatch("too many entries");
    const Column& column = relation.column(number);
    if (column.dropped) {
      throw unimplemented_rule(is_select ? "cannot convert relation containing dropped columns to view"
                                         : "cannot create a RETURNING list for a relation containing dropped columns");
    }
    const auto differs = [&](std::string_view what) {
      return SqlError(SqlState::invalid_object_definition, R"({} entry {} has different {} from column "{}")",
                      is_select ? "SELECT rule's target" : "RETURNING list's", number, what, column.name);
    };
    const bound::ValueType& type = target.expr->type;
    if (is_select && target.name != column.name) throw differs("column name");
    if (type.oid != column.type.oid) throw differs("type");
    if (type.typmod != column.type.typmod && type.typmod != -1 && column.type.typmod != -1) throw differs("size");
  }
  if (number < relation.column_count()) throw mismatch("too few entries");
}

void check_returning(const catalog::Rule& rule, const Relation& relation) {
  bool has_returning = false;
  for (const RuleAction& action : rule.actions) {
    if (action.query == nullptr || !action.query->modification || !action.query->returns_rows()) continue;
    if (std::exchange(has_returning, true)) throw unimplemented_rule("cannot have multiple RETURNING lists in a rule");
    if (rule.condition != nullptr) throw unimplemented_rule("RETURNING lists are not supported in conditional rules");
    if (!rule.is_instead) throw unimplemented_rule("RETURNING lists are not supported in non-INSTEAD rules");
    require_rows_of(relation, *action.query);
  }
}

const bound::QueryPtr& query_of_select_rule(const catalog::Rule& rule) {
  if (rule.actions.empty())
    throw unimplemented_rule("INSTEAD NOTHING rules on SELECT are not implemented").hint("Use views instead.");
  if (rule.actions.size() > 1) throw unimplemented_rule("multiple actions for rules on SELECT are not implemented");
  const bound::QueryPtr& query = rule.actions.front().query;
  if (!rule.is_instead || query == nullptr || query->modification)
    throw unimplemented_rule("rules on SELECT must have action INSTEAD SELECT");
  if (std::ranges::any_of(query->common_tables,
                          [](const auto& table) { return table.query->modification.has_value(); }))
    throw unimplemented_rule("rules on SELECT must not contain data-modifying statements in WITH");
  if (rule.condition != nullptr)
    throw unimplemented_rule("event qualifications are not implemented for rules on SELECT");
  return query;
}

bool holds_rows(Command& command, const Relation& table) {
  const OwnSnapshot snapshot(command.context, storage::Snapshot::Kind::latest);
  const catalog::StoreSet stores(table);
  storage::RowBuffer<1> found;
  return RelationScan(stores, command.catalog, snapshot).next(found.batch()) != 0;
}

void require_convertible_to_view(Command& command, const Relation& table) {
  if (table.is_partitioned() || table.is_partition) {
    throw SqlError(SqlState::wrong_object_type, "cannot convert {} \"{}\" to a view",
                   table.is_partition ? "partition" : "partitioned table", table.name);
  }
  const bool has_foreign_key =
      std::ranges::count(table.constraints, ConstraintKind::foreign_key, &Constraint::kind) != 0;
  const std::pair<bool, std::string_view> obstacles[] = {
      {holds_rows(command, table), "is not empty"},
      {table.has_had_triggers || has_foreign_key || !table.referenced_by.empty(), "has triggers"},
      {!table.indexes.empty(), "has indexes"},
      {table.has_had_children, "has child tables"},
      {!table.parents.empty(), "has parent tables"},
      {table.has_row_security, "has row security enabled"},
      {!table.policies.empty(), "has row security policies"}};
  for (const auto& [applies, reason] : obstacles) {
    if (!applies) continue;
    throw SqlError(SqlState::object_not_in_prerequisite_state, "could not convert table \"{}\" to a view because it {}",
                   table.name, reason);
  }
}

/// A rule on SELECT replaces a view's query, or makes a view of an empty table.
void define_select_rule(Command& command, const Relation& relation, const catalog::Rule& rule, bool or_replace) {
  if (relation.is_table() && !changes::tables_become_views.apply()) {
    throw SqlError(SqlState::wrong_object_type, "relation \"{}\" cannot have ON SELECT rules", relation.name)
        .detail("This operation is not supported for {}tables.", relation.is_partitioned() ? "partitioned " : "");
  }
  const bound::QueryPtr& query = query_of_select_rule(rule);
  require_rows_of(relation, *query);
  if (!or_replace && relation.query != nullptr)
    throw SqlError(SqlState::object_not_in_prerequisite_state, "\"{}\" is already a view", relation.name);
  if (rule.name != catalog::view_rule_name && rule.name != "_RET" + relation.name) {
    throw SqlError(SqlState::invalid_object_definition, R"(view rule for "{}" must be named "{}")", relation.name,
                   catalog::view_rule_name);
  }
  if (relation.kind != RelationKind::view) {
    command.require_idle(relation, "CREATE RULE");
    require_convertible_to_view(command, relation);
    command.context.transaction().drop(relation.store);
  }
  command.change<Relation>(relation.oid, [&](Relation& view) {
    view.kind = RelationKind::view;
    view.store = 0;
    view.replica_identity = 'n';
    view.on_commit = catalog::OnCommit::preserve_rows;
    view.query = query;
    if (view.rule == oid::none) view.rule = command.catalog.new_oid();
  });
}

void define_write_rule(Command& command, const Relation& relation, catalog::Rule rule, bool or_replace) {
  check_returning(rule, relation);
  if (rule.name == catalog::view_rule_name) {
    throw SqlError(SqlState::invalid_object_definition, R"(non-view rule for "{}" must not be named "{}")",
                   relation.name, rule.name);
  }
  const catalog::Rule* existing = relation.find_rule(rule.name);
  if (existing != nullptr && !or_replace) throw duplicate_rule(relation, rule.name);
  rule.oid = existing != nullptr ? existing->oid : command.catalog.new_oid();
  if (existing != nullptr) {
    rule.firing = existing->firing;
    rule.comment = existing->comment;
  }
  command.change<Relation>(relation.oid, [&](Relation& changed) {
    std::erase_if(changed.rules, [&](const catalog::Rule& other) { return other.oid == rule.oid; });
    changed.rules.push_back(rule);
    std::ranges::sort(changed.rules, {}, &catalog::Rule::name);
    changed.has_had_rules = true;
  });
}

}  // namespace

void run(const ast::CreateRule& statement, Command& command) {
  const Relation& relation = *command.open_owned(statement.table, LockMode::access_exclusive);
  if (relation.kind == RelationKind::materialized_view)
    throw unimplemented_rule("rules on materialized views are not supported");
  if (relation.kind != RelationKind::view && (!relation.is_table() || relation.kind == RelationKind::foreign_table))
    throw SqlError(SqlState::wrong_object_type, "relation \"{}\" cannot have rules", relation.name);

  catalog::Rule rule{.name = std::string(statement.name),
                     .event = static_cast<bound::Command>(statement.event),
                     .is_instead = statement.is_instead};
  rule.condition = bind_rule_condition(statement.condition, relation, rule.event, command.context);
  for (const syntax::Statement& action : statement.actions)
    rule.actions.push_back(bind_action(command, action, relation, rule));
  if (rule.event == bound::Command::select) return define_select_rule(command, relation, rule, statement.or_replace);
  define_write_rule(command, relation, std::move(rule), statement.or_replace);
}

void change_rule(Command& command, Oid relation, Oid rule, const std::function<void(catalog::Rule&)>& edit) {
  command.change<Relation>(relation, [&](Relation& changed) {
    const auto found = std::ranges::find(changed.rules, rule, &catalog::Rule::oid);
    if (found != changed.rules.end()) edit(*found);
    std::ranges::sort(changed.rules, {}, &catalog::Rule::name);
  });
}

Oid rule_named(const Relation& relation, std::string_view name) {
  if (name == catalog::view_rule_name && relation.rule != oid::none) return relation.rule;
  const catalog::Rule* rule = relation.find_rule(name);
  return rule != nullptr ? rule->oid : oid::none;
}

void switch_rule(Command& command, Oid table, const ast::AlterAction& action) {
  const Relation& relation = command.catalog.relation(table);
  const Oid rule = rule_named(relation, action.name);
  if (rule == oid::none) throw missing_rule(relation.name, action.name);
  change_rule(command, table, rule,
              [&](catalog::Rule& changed) { changed.firing = static_cast<catalog::Firing>(action.firing); });
}

SqlError duplicate_rule(const Relation& relation, std::string_view name) {
  return {SqlState::duplicate_object, R"(rule "{}" for relation "{}" already exists)", name, relation.name};
}

SqlError missing_rule(std::string_view relation, std::string_view name) {
  return {SqlState::undefined_object, R"(rule "{}" for relation "{}" does not exist)", name, relation};
}

}  // namespace pgwisp::ddl
