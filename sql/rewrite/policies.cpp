#include "sql/rewrite/policies.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "catalog/bound/walk.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "sql/rewrite/rewriter.h"

namespace pgwisp::rewrite {
namespace {

using bound::Command;
using bound::ExprPtr;
using catalog::Policy;
using catalog::PolicyCommand;

/// Which of a policy's two conditions is meant. One with no WITH CHECK has its USING for both.
enum class Clause : bool { using_clause, with_check };

/// One thing that a row must satisfy: a restrictive policy, or any one of the permissive ones.
struct Demand {
  struct Alternative {
    const Policy* policy;
    ExprPtr condition;
    bool operator==(const Alternative&) const = default;
  };
  /// With none, no row satisfies it.
  std::vector<Alternative> alternatives;

  bool is_restrictive() const { return !alternatives.empty() && !alternatives.front().policy->is_permissive; }
  bool operator==(const Demand&) const = default;
};

bool has_subquery(const ExprPtr& condition) {
  return condition != nullptr && bound::contains(*condition, &bound::Expr::is<bound::Subquery>);
}

/// The policies of one source of a query, for one role.
class SourcePolicies {
 public:
  SourcePolicies(bound::Query& query, int source, const catalog::Relation& table, Oid role, Rewriter& rewriter)
      : query_(query), source_(source), table_(table), role_(role), rewriter_(rewriter) {}

  /// Each demand becomes a security level, above those that were added before and below those of views.
  void hide_rows(PolicyCommand command) {
    std::vector<Demand> demands = demands_of(command, Clause::using_clause);
    std::ranges::rotate(demands, demands.begin() + 1);
    for (Demand& demand : demands) {
      if (std::ranges::count(levels_, demand) != 0) continue;
      ExprPtr condition = condition_of(demand);
      bound::ExprList& levels = std::get<bound::RelationSource>(query_.sources[source_].what).security_levels;
      levels.insert(levels.begin() + std::ssize(levels_), std::move(condition));
      levels_.push_back(std::move(demand));
    }
  }

  void check_new_rows(Command write, bool is_read) {
    check(write, false, write == Command::insert ? PolicyCommand::insert : PolicyCommand::update, Clause::with_check);
    if (is_read) check(write, false, PolicyCommand::select, Clause::using_clause);
  }

  void check_old_rows(Command write, PolicyCommand command) { check(write, true, command, Clause::using_clause); }

 private:
  bool is_for_role(const Policy& policy) const {
    return std::ranges::any_of(policy.roles, [&](Oid listed) {
      return listed == catalog::public_role || has_privileges_of(rewriter_.objects, role_, listed);
    });
  }

  /// That of the permissive policies comes first.
  std::vector<Demand> demands_of(PolicyCommand command, Clause clause) const {
    std::vector<Demand> demands(1);
    for (const Policy& policy : table_.policies) {
      const ExprPtr& condition = clause == Clause::with_check && policy.check ? policy.check : policy.condition;
      const bool is_for_command = policy.command == command || policy.command == PolicyCommand::all;
      if (condition == nullptr || !is_for_command || !is_for_role(policy)) continue;
      (policy.is_permissive ? demands.front() : demands.emplace_back()).alternatives.push_back({&policy, condition});
    }
    if (demands.front().alternatives.empty()) demands.resize(1);
    return demands;
  }

  ExprPtr rewritten(const Demand::Alternative& alternative) {
    if (!has_subquery(alternative.policy->condition) && !has_subquery(alternative.policy->check))
      return alternative.condition;
    if (!rewriter_.open_policies.insert(table_.oid).second) {
      throw SqlError(SqlState::invalid_object_definition, "infinite recursion detected in policy for relation \"{}\"",
                     table_.name);
    }
    ExprPtr condition = rewriter_.rewrite_part(alternative.condition, role_);
    rewriter_.open_policies.erase(table_.oid);
    return condition;
  }

  ExprPtr condition_of(const Demand& demand) {
    // PostgreSQL tries them from the last name to the first.
    bound::ExprList conditions;
    for (const Demand::Alternative& alternative : demand.alternatives | std::views::reverse)
      conditions.push_back(as_read_from(rewritten(alternative), source_));
    if (conditions.empty()) return bound::make_constant(Datum::of_bool(false), {oid::boolean});
    if (conditions.size() == 1) return conditions.front();
    return bound::make_expr(bound::Logic{bound::Logic::disjunction}, {oid::boolean}, std::move(conditions));
  }

  void check(Command write, bool is_of_old_row, PolicyCommand command, Clause clause) {
    for (Demand& demand : demands_of(command, clause)) {
      if (std::ranges::count(checks_, std::tuple(write, is_of_old_row, demand)) != 0) continue;
      query_.modification->policy_checks.push_back(
          {write, is_of_old_row, demand.is_restrictive() ? demand.alternatives.front().policy->name : "",
           condition_of(demand)});
      checks_.emplace_back(write, is_of_old_row, std::move(demand));
    }
  }

  bound::Query& query_;
  const int source_;
  const catalog::Relation& table_;
  const Oid role_;
  Rewriter& rewriter_;
  /// What has been added, since a policy for all commands would else be tested twice.
  std::vector<Demand> levels_;
  std::vector<std::tuple<Command, bool, Demand>> checks_;
};

bool restricts(const catalog::Relation& table, Oid role, const Rewriter& rewriter) {
  if (rewriter.exempts_owners && has_privileges_of(rewriter.objects, role, table.owner)) return false;
  return policies_apply(table, role, rewriter.context);
}

/// MERGE matches the rows that the role can select, and fails on one that it may not change.
void check_merge_actions(const Write& write, SourcePolicies& policies) {
  for (const bound::MergeAction& action : write.query->modification->merge_actions) {
    if (action.command == Command::insert)
      policies.check_new_rows(Command::insert, write.reads_target && write.query->returns_rows());
    if (action.command == Command::delete_rows) policies.check_old_rows(action.command, PolicyCommand::delete_rows);
    if (action.command != Command::update) continue;
    policies.check_old_rows(Command::update, PolicyCommand::update);
    policies.check_new_rows(Command::update, write.reads_target);
  }
}

}  // namespace

bool policies_apply(const catalog::Relation& table, Oid role, StatementContext& context) {
  if (!is_subject_to_policies(context.catalog(), role, table)) return false;
  if (context.settings().integer(Setting::row_security) != 0) return true;
  SqlError error(SqlState::insufficient_privilege,
                 "query would be affected by row-level security policy for table \"{}\"", table.name);
  if (has_privileges_of(context.catalog(), role, table.owner))
    error.hint("ALTER TABLE ... NO FORCE ROW LEVEL SECURITY would exempt the table's owner.");
  throw error;
}

void apply_read_policies(bound::Query& query, int source, Oid role, bool locks_rows, Rewriter& rewriter) {
  const catalog::Relation& table =
      rewriter.objects.relation(std::get<bound::RelationSource>(query.sources[source].what).relation);
  if (!restricts(table, role, rewriter)) return;
  SourcePolicies policies(query, source, table, role, rewriter);
  if (locks_rows) policies.hide_rows(PolicyCommand::update);
  policies.hide_rows(PolicyCommand::select);
}

void apply_write_policies(const Write& write, const catalog::Relation& table, Rewriter& rewriter) {
  if (!restricts(table, write.role, rewriter)) return;
  bound::Query& query = *write.query;
  const Command command = query.command;
  SourcePolicies policies(query, query.modification->target, table, write.role, rewriter);
  if (command == Command::update) policies.hide_rows(PolicyCommand::update);
  if (command == Command::delete_rows) policies.hide_rows(PolicyCommand::delete_rows);
  if (command != Command::insert && write.reads_target) policies.hide_rows(PolicyCommand::select);

  if (command == Command::insert || command == Command::update) policies.check_new_rows(command, write.reads_target);
  check_merge_actions(write, policies);
  if (const std::optional<bound::OnConflict>& conflict = query.modification->on_conflict;
      conflict && conflict->updates) {
    policies.check_old_rows(Command::update, PolicyCommand::update);
    if (write.reads_target) policies.check_old_rows(Command::update, PolicyCommand::select);
    policies.check_new_rows(Command::update, write.reads_target);
  }
}

}  // namespace pgwisp::rewrite
