#include "sql/rewrite/defaults.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/bind/writes/write_rules.h"
#include "sql/context/statement_context.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::rewrite {
namespace {

using bound::Assignment;
using bound::Command;

/// Leaves the value null where the column gets a plain NULL.
void give_default(Assignment& assignment, bound::Query& query, const catalog::Relation& relation,
                  bound::Overriding overriding, StatementContext& context) {
  const catalog::Column& column = relation.column(assignment.column);
  if (column.identity != catalog::Identity::none && overriding == bound::Overriding::user_value)
    assignment.value = assignment.pending_default = nullptr;
  const bool has_values = assignment.value != assignment.pending_default;
  if (has_values) require_assignable(column, Command::insert, overriding);
  if (has_values && assignment.pending_default == nullptr) return;

  const bound::ExprPtr value = default_for_write(relation, assignment.column, Command::insert, context);
  if (value == nullptr && passes_writes_on(relation, Command::insert)) return;
  if (!has_values) {
    assignment.value = value;
  } else if (value != nullptr) {
    const bound::Column& read = *assignment.value->as<bound::Column>();
    for (bound::ExprList& row : std::get<bound::ValuesSource>(query.sources[read.source].what).rows) {
      check_interrupts();
      if (row[read.number - 1] == assignment.pending_default) row[read.number - 1] = value;
    }
  }
  assignment.pending_default = nullptr;
}

void complete_update(std::vector<Assignment>& assignments, const catalog::Relation& relation,
                     StatementContext& context) {
  for (Assignment& assignment : assignments) {
    if (assignment.origin == Assignment::written) {
      require_assignable(relation.column(assignment.column), Command::update, bound::Overriding::nothing);
    } else if (bound::ExprPtr value = default_for_write(relation, assignment.column, Command::update, context)) {
      assignment.value = std::move(value);
    }
  }
  std::erase_if(assignments,
                [&](const Assignment& assignment) { return relation.column(assignment.column).generated; });
}

}  // namespace

void complete_insert(std::vector<Assignment>& assignments, bound::Query& query, const catalog::Relation& relation,
                     bound::Overriding overriding, StatementContext& context) {
  const std::vector<Assignment> given = std::exchange(assignments, {});
  auto next = given.begin();
  for (int number = 1; number <= relation.column_count(); ++number) {
    const bool is_given = next != given.end() && next->column == number;
    Assignment assignment = is_given ? *next++ : Assignment{number, nullptr, Assignment::omitted};
    if (relation.column(number).dropped) continue;
    give_default(assignment, query, relation, overriding, context);
    if (assignment.value != nullptr) assignments.push_back(std::move(assignment));
  }
}

void complete_stored_write(bound::Query& query, StatementContext& context) {
  bound::Modification& write = *query.modification;
  const catalog::Relation& target = context.catalog().open_relation(
      std::get<bound::RelationSource>(query.sources[write.target].what).relation, storage::LockMode::row_exclusive);
  const auto complete = [&](Command command, std::vector<Assignment>& assignments, bound::Overriding overriding) {
    if (command == Command::insert) complete_insert(assignments, query, target, overriding, context);
    if (command == Command::update) complete_update(assignments, target, context);
  };
  complete(query.command, write.assignments, write.overriding);
  for (bound::MergeAction& action : write.merge_actions)
    complete(action.command, action.assignments, action.overriding);
  write.is_stored = false;
  if (!write.on_conflict) return;
  complete_update(write.on_conflict->assignments, target, context);
  if (const catalog::Constraint* named = target.find_constraint(write.on_conflict->constraint))
    write.on_conflict->indexes = {named->index};
}

}  // namespace pgwisp::rewrite
