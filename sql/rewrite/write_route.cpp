// Follows a write through rules and views to the relations that take it.
#include <algorithm>

#include "catalog/objects/key_triggers.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/bind/writes/write_rules.h"
#include "sql/context/statement_context.h"
#include "sql/rewrite/policies.h"
#include "sql/rewrite/rewriter.h"
#include "sql/rewrite/rule_actions.h"
#include "sql/rewrite/source_privileges.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::rewrite {
namespace {

using bound::Command;
using catalog::Relation;
using catalog::Rule;

bound::RelationSource& target_of(bound::Query& query) {
  return std::get<bound::RelationSource>(query.sources[query.modification->target].what);
}

/// One write, at one relation on its way.
class Route {
 public:
  Route(Write write, Rewriter& rewriter)
      : write_(std::move(write)),
        query_(*write_.query),
        rewriter_(rewriter),
        relation_(rewriter.objects.open_relation(target_of(query_).relation, storage::LockMode::row_exclusive)) {}

  void follow(std::vector<RuleStep>& steps) {
    fire_rules();
    const bool passes_on = !is_replaced_ && command_passed_on(relation_, query_).has_value();
    if (passes_on && restriction_ != nullptr)
      throw unwritable_view(relation_, query_.command, "The view has a conditional INSTEAD rule.");
    const std::pair event(relation_.oid, query_.command);
    const bool goes_on = passes_on || !actions_.empty();
    if (goes_on && !rewriter_.open_writes.insert(event).second) throw infinite_recursion(relation_);
    if (!passes_on) check_clauses();

    // The actions see the rows that were inserted, and those that are still to be updated or deleted.
    const std::size_t first = steps.size();
    if (query_.command != Command::insert) add_actions(steps);
    if (passes_on) {
      write_through_view(write_, relation_, rewriter_);
      route_write(write_, rewriter_, steps);
    } else if (!is_replaced_) {
      finish_write();
      steps.push_back({{write_.query}, write_.origin});
    }
    if (query_.command == Command::insert) add_actions(steps);
    if (goes_on) rewriter_.open_writes.erase(event);

    const auto is_query = [](const RuleStep& step) { return step.query != nullptr; };
    if (!query_.common_tables.empty() && std::ranges::count_if(std::span(steps).subspan(first), is_query) > 1) {
      throw SqlError(SqlState::feature_not_supported,
                     "WITH cannot be used in a query that is rewritten by rules into multiple queries");
    }
  }

 private:
  struct Action {
    const catalog::RuleAction* written;
    /// It has no query for a NOTIFY.
    Write merged;
  };

  bool fires(const Rule& rule) const {
    const catalog::Firing now = rewriter_.context.is_replica() ? catalog::Firing::replica : catalog::Firing::origin;
    return rule.firing == catalog::Firing::always || rule.firing == now;
  }

  void fire_rules() {
    for (const Rule& rule : relation_.rules) {
      if (!fires(rule)) continue;
      if (query_.command == Command::merge) {
        throw SqlError(SqlState::feature_not_supported, "cannot execute MERGE on relation \"{}\"", relation_.name)
            .detail("MERGE is not supported for relations with rules.");
      }
      if (rule.event == query_.command) fire(rule);
    }
  }

  void fire(const Rule& rule) {
    rewriter_.ruled_relations.push_back(relation_.oid);
    const RuleFiring firing(rule, relation_, write_, rewriter_);
    is_replaced_ = is_replaced_ || rule.replaces_all();
    if (rule.is_instead && rule.condition != nullptr)
      restriction_ = conjunction_of(restriction_, firing.leaves_row_alone());
    for (const catalog::RuleAction& action : rule.actions) {
      Write merged = action.query != nullptr ? firing.merged(*action.query) : Write();
      merged.origin = !rule.is_instead      ? RuleStep::also
                      : rule.replaces_all() ? RuleStep::instead
                                            : RuleStep::conditional_instead;
      if (merged.query != nullptr && merged.query->modification && merged.query->returns_rows() &&
          std::exchange(has_returning_, true)) {
        throw SqlError(SqlState::feature_not_supported, "cannot have RETURNING lists in multiple rules");
      }
      actions_.push_back({&action, std::move(merged)});
    }
  }

  /// What rules leave of RETURNING and ON CONFLICT.
  void check_clauses() const {
    if ((is_replaced_ || restriction_ != nullptr) && query_.returns_rows() && !has_returning_) {
      const std::string_view command = keyword_of(catalog::trigger_event_of(query_.command));
      throw SqlError(SqlState::feature_not_supported, "cannot perform {} RETURNING on relation \"{}\"", command,
                     relation_.name)
          .hint("It needs an unconditional ON {} DO INSTEAD rule that has a RETURNING clause.", command);
    }
    if (query_.modification->on_conflict &&
        (!actions_.empty() || std::ranges::count(relation_.rules, Command::update, &Rule::event) != 0)) {
      throw SqlError(SqlState::feature_not_supported,
                     "INSERT with ON CONFLICT clause cannot be used with table that has INSERT or UPDATE rules");
    }
  }

  void add_actions(std::vector<RuleStep>& steps) {
    for (const auto& [written, merged] : actions_) {
      if (merged.query != nullptr && merged.query->modification) {
        route_write(merged, rewriter_, steps);
      } else {
        steps.push_back({{merged.query, written->channel, written->payload}, merged.origin});
      }
    }
  }

  /// The relation is a table, or a view with an INSTEAD OF trigger.
  void finish_write() {
    require_writable_relation(relation_);
    query_.where = conjunction_of(query_.where, restriction_);
    std::erase(target_of(query_).security_levels, nullptr);
    bound::Modification& write = *query_.modification;
    if (write.on_conflict && !write.on_conflict->keys.empty())
      write.on_conflict->indexes = infer_arbiters(relation_, write.on_conflict->keys, rewriter_.context);
    if (relation_.kind != catalog::RelationKind::view) {
      apply_write_policies(write_, relation_, rewriter_);
    } else if (query_.command != Command::insert) {
      rewriter_.open_scan(query_, write.target, write_.role, false);
    }
  }

  Write write_;
  bound::Query& query_;
  Rewriter& rewriter_;
  const Relation& relation_;
  std::vector<Action> actions_;
  /// An INSTEAD rule takes all the rows; or those that conditional ones leave, if there are any such.
  bool is_replaced_ = false;
  bound::ExprPtr restriction_;
  bool has_returning_ = false;
};

}  // namespace

Write start_write(std::shared_ptr<bound::Query> query, const bound::Query& bound, Oid role) {
  const std::optional<bound::Modification>& write = bound.modification;
  const bool names_key = write && write->on_conflict && write->on_conflict->constraint != oid::none;
  return {std::move(query), role,
          names_key || (write && (has_idle_action(*write) || !columns_read(bound, write->target).empty()))};
}

void route_write(Write write, Rewriter& rewriter, std::vector<RuleStep>& steps) {
  check_stack_depth();
  check_interrupts();
  Route(std::move(write), rewriter).follow(steps);
}

}  // namespace pgwisp::rewrite
