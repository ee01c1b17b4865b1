#include <bit>

#include "catalog/bound/walk.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/triggers/cloned_triggers.h"

namespace pgwisp::ddl {
namespace {

using catalog::Trigger;
using catalog::TriggerEvent;
using catalog::TriggerTiming;

void check_relation(const ast::CreateTrigger& statement, const Relation& relation, const Trigger& trigger) {
  const auto refusal = [&](std::string_view detail) {
    return SqlError(SqlState::wrong_object_type, "\"{}\" is a {}", relation.name, kind_name(relation.kind))
        .detail("{}", detail);
  };
  const bool is_instead = trigger.timing == TriggerTiming::instead_of;
  if (relation.is_table()) {
    if (is_instead) throw refusal("Tables cannot have INSTEAD OF triggers.");
  } else if (relation.is_foreign()) {
    const bool truncates =
        trigger.is_on(TriggerEvent::truncate) && !changes::truncate_triggers_on_foreign_tables.apply();
    if (is_instead || truncates || statement.is_constraint || !statement.transitions.empty())
      throw refusal(truncates ? "Foreign tables cannot have TRUNCATE triggers."
                              : "Foreign tables cannot have INSTEAD OF or constraint triggers, nor transition tables.");
  } else if (relation.kind == RelationKind::view) {
    if (!is_instead && trigger.for_each_row) throw refusal("Views cannot have row-level BEFORE or AFTER triggers.");
    if (trigger.is_on(TriggerEvent::truncate)) throw refusal("Views cannot have TRUNCATE triggers.");
  } else {
    throw SqlError(SqlState::wrong_object_type, "relation \"{}\" cannot have triggers", relation.name)
        .detail("Only tables and views can.");
  }
}

void check_form(const ast::CreateTrigger& statement, const Trigger& trigger) {
  const auto refuse = [](std::string_view message) { throw SqlError(SqlState::feature_not_supported, "{}", message); };
  if (trigger.for_each_row && trigger.is_on(TriggerEvent::truncate))
    refuse("TRUNCATE FOR EACH ROW triggers are not supported");
  if (trigger.timing != TriggerTiming::instead_of) return;
  if (!trigger.for_each_row) refuse("INSTEAD OF triggers must be FOR EACH ROW");
  if (statement.condition != nullptr) refuse("INSTEAD OF triggers cannot have WHEN conditions");
  if (!statement.columns.empty()) refuse("INSTEAD OF triggers cannot have column lists");
}

void check_transition_form(const ast::CreateTrigger& statement, const Relation& relation, const Trigger& trigger) {
  if (relation.kind == RelationKind::view) {
    throw SqlError(SqlState::wrong_object_type, "\"{}\" is a view", relation.name)
        .detail("Triggers on views cannot have transition tables.");
  }
  if (trigger.for_each_row && relation.is_partitioned()) {
    throw SqlError(SqlState::feature_not_supported, "\"{}\" is a partitioned table", relation.name)
        .detail("ROW triggers with transition tables are not supported on partitioned tables.");
  }
  if (trigger.for_each_row && !relation.parents.empty()) {
    throw SqlError(SqlState::feature_not_supported, "ROW triggers with transition tables are not supported on {}",
                   relation.is_partition ? "partitions" : "inheritance children");
  }
  if (trigger.timing != TriggerTiming::after) {
    throw SqlError(SqlState::invalid_object_definition,
                   "transition table name can only be specified for an AFTER trigger");
  }
  const auto refuse = [](std::string_view message) { throw SqlError(SqlState::feature_not_supported, "{}", message); };
  if (trigger.is_on(TriggerEvent::truncate)) refuse("TRUNCATE triggers with transition tables are not supported");
  if (std::popcount(trigger.events) != 1)
    refuse("transition tables cannot be specified for triggers with more than one event");
  if (!statement.columns.empty()) refuse("transition tables cannot be specified for triggers with column lists");
}

void name_transition_tables(const ast::CreateTrigger& statement, const Relation& relation, Trigger& trigger) {
  for (const ast::CreateTrigger::Transition& transition : statement.transitions) {
    if (!transition.is_table) {
      throw SqlError(SqlState::feature_not_supported, "ROW variable naming in the REFERENCING clause is not supported")
          .hint("Use OLD TABLE or NEW TABLE for naming transition tables.");
    }
    check_transition_form(statement, relation, trigger);
    const std::string_view side = transition.is_new ? "NEW" : "OLD";
    if (trigger.is_on(transition.is_new ? TriggerEvent::delete_rows : TriggerEvent::insert)) {
      throw SqlError(SqlState::invalid_object_definition, "{} TABLE can only be specified for {} or UPDATE trigger",
                     side, transition.is_new ? "an INSERT" : "a DELETE");
    }
    std::string& name = transition.is_new ? trigger.new_table : trigger.old_table;
    if (!name.empty())
      throw SqlError(SqlState::invalid_object_definition, "{} TABLE cannot be specified multiple times", side);
    name = transition.name;
  }
  if (!trigger.old_table.empty() && trigger.old_table == trigger.new_table)
    throw SqlError(SqlState::invalid_object_definition, "OLD TABLE name and NEW TABLE name cannot be the same");
}

/// A condition may read only what is known when it is tested.
void check_read(const bound::Column& read, const Relation& relation, const Trigger& trigger) {
  const bool is_new = read.source == 1;
  if (!trigger.for_each_row) {
    throw SqlError(SqlState::invalid_object_definition,
                   "statement trigger's WHEN condition cannot reference column values");
  }
  if (trigger.is_on(is_new ? TriggerEvent::delete_rows : TriggerEvent::insert)) {
    throw SqlError(SqlState::invalid_object_definition, "{} trigger's WHEN condition cannot reference {} values",
                   is_new ? "DELETE" : "INSERT", is_new ? "NEW" : "OLD");
  }
  if (!is_new || trigger.timing != TriggerTiming::before) return;
  if (read.number < 0) {
    throw SqlError(SqlState::feature_not_supported,
                   "BEFORE trigger's WHEN condition cannot reference NEW system columns");
  }
  const bool is_whole = read.number == bound::column_number::whole_row;
  if (is_whole ? std::ranges::none_of(relation.columns, &Column::generated) : !relation.column(read.number).generated)
    return;
  throw SqlError(SqlState::invalid_object_definition,
                 "BEFORE trigger's WHEN condition cannot reference NEW generated columns")
      .detail("{}", is_whole ? "A whole-row reference is used and the table contains generated columns."
                             : fmt::format("Column \"{}\" is a generated column.", relation.column(read.number).name));
}

bound::ExprPtr bind_condition(Command& command, const syntax::Expr& written, const Relation& relation,
                              const Trigger& trigger) {
  std::vector<bound::SourceColumn> columns;
  columns.reserve(relation.columns.size());
  for (const Column& column : relation.columns) columns.push_back({column.name, column.type});
  const ExpressionTable rows[] = {{"old", columns, relation.row_type}, {"new", columns, relation.row_type}};
  bound::ExprPtr condition =
      bind_expression(written, command.context, {.use = ExpressionUse::trigger_when, .tables = rows});
  bound::contains(*condition, [&](const bound::Expr& node) {
    if (const auto* read = node.as<bound::Column>()) check_read(*read, relation, trigger);
    return false;
  });
  return condition;
}

Oid find_function(const Command& command, const syntax::QualifiedName& written) {
  const catalog::QualifiedName name{written.database, written.schema, written.name};
  if (!name.schema.empty()) command.catalog.named_schema(name);
  for (const catalog::Routine* routine : command.catalog.find_routines(name)) {
    if (!routine->input_types.empty()) continue;
    catalog::require_privilege(command.catalog, command.catalog.role(), *routine, catalog::privilege::execute);
    if (routine->result == oid::trigger) return routine->oid;
    throw SqlError(SqlState::invalid_object_definition, "function {} must return type trigger", name.text());
  }
  throw SqlError(SqlState::undefined_function, "function {}() does not exist", name.text());
}

std::vector<int> listed_columns(syntax::Names names, const Relation& relation) {
  std::vector<int> numbers;
  numbers.reserve(names.size());
  for (const std::string_view name : names) {
    const int number = relation.find_column(name);
    if (number == 0)
      throw SqlError(SqlState::undefined_column, R"(column "{}" of relation "{}" does not exist)", name, relation.name);
    if (std::ranges::count(numbers, number) != 0)
      throw SqlError(SqlState::duplicate_column, "column \"{}\" specified more than once", name);
    numbers.push_back(number);
  }
  return numbers;
}

const Relation& open_triggered(Command& command, const syntax::RelationName& written, LockMode mode) {
  const catalog::QualifiedName name{written.database, written.schema, written.name};
  const auto require_right = [&](const Relation& relation) {
    if (relation.is_system()) command.require_owner(relation);
    if (!relation.is_table() && !relation.is_foreign() && relation.kind != RelationKind::view) return;
    catalog::require_privilege(command.catalog, command.catalog.role(), relation, catalog::privilege::trigger);
  };
  if (!name.schema.empty()) command.catalog.named_schema(name);
  // Checked first as well, so that a stranger cannot queue for the lock.
  if (const Relation* unlocked = command.catalog.find_relation(name)) require_right(*unlocked);
  const Relation& relation = command.catalog.open_relation(name, mode);
  require_right(relation);
  return relation;
}

}  // namespace

void run(const ast::CreateTrigger& statement, Command& command) {
  if (statement.is_constraint && statement.or_replace)
    throw SqlError(SqlState::feature_not_supported, "CREATE OR REPLACE CONSTRAINT TRIGGER is not supported");
  const Relation& relation = open_triggered(command, statement.table, LockMode::share_row_exclusive);
  Trigger trigger{.name = std::string(statement.name),
                  .arguments = {statement.arguments.begin(), statement.arguments.end()},
                  .timing = static_cast<TriggerTiming>(statement.timing),
                  .events = statement.events,
                  .for_each_row = statement.for_each_row};
  check_relation(statement, relation, trigger);
  if (!statement.referenced_table.name.empty())
    trigger.referenced_table = open_triggered(command, statement.referenced_table, LockMode::access_share).oid;
  check_form(statement, trigger);
  name_transition_tables(statement, relation, trigger);
  if (statement.condition != nullptr)
    trigger.condition = bind_condition(command, *statement.condition, relation, trigger);
  trigger.function = find_function(command, statement.function);
  trigger.columns = listed_columns(statement.columns, relation);
  const Constraint timing{.deferrable = statement.deferrable, .initially_deferred = statement.initially_deferred};
  store_trigger(command, relation.oid, std::move(trigger), statement.is_constraint ? &timing : nullptr,
                statement.or_replace);
}

}  // namespace pgwisp::ddl
