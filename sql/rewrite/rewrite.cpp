#include "sql/rewrite/rewrite.h"

#include <algorithm>

#include "base/ascii.h"
#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/rewrite/defaults.h"
#include "sql/rewrite/policies.h"
#include "sql/rewrite/rewriter.h"
#include "sql/rewrite/source_privileges.h"
#include "sql/rewrite/views.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::rewrite {
namespace {

bool has_locked_rows(const bound::Query& query, int source, Access access) {
  return access.locks_rows || std::ranges::count(query.row_locks, source, &bound::RowLock::source) != 0;
}

/// The target of a write, and `excluded`, are left until it is known which relation takes the write.
bool is_written(const bound::Query& query, int source) {
  const std::optional<bound::Modification>& write = query.modification;
  return write && (write->target == source || (write->on_conflict && write->on_conflict->excluded_source == source));
}

bool needs_rewriting(const bound::Query& query, int source, Oid role, const catalog::Transaction& catalog) {
  const auto* named = std::get_if<bound::RelationSource>(&query.sources[source].what);
  if (named == nullptr) return false;
  const catalog::Relation& relation = catalog.relation(named->relation);
  return relation.kind == catalog::RelationKind::view || is_subject_to_policies(catalog, role, relation) ||
         (is_written(query, source) && (!relation.rules.empty() || query.modification->is_stored));
}

/// The write itself, or else the last of its command that an INSTEAD rule has made.
std::optional<std::size_t> answering_step(const std::vector<RuleStep>& steps, bound::Command command) {
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const RuleStep& step = steps[index];
    if (step.origin == RuleStep::original) return index;
    if (step.origin != RuleStep::also && step.query != nullptr && step.query->command == command) found = index;
  }
  return found;
}

bound::QueryPtr outline_of(bound::Command command, const RuleSteps& made) {
  const auto outline = std::make_shared<bound::Query>();
  outline->command = command;
  if (made.answering) outline->targets = made.steps[*made.answering].query->targets;
  for (bound::Target& target : outline->targets) target.expr = bound::make_constant(Datum::null(), target.expr->type);
  return outline;
}

}  // namespace

SqlError infinite_recursion(const catalog::Relation& relation) {
  return {SqlState::invalid_object_definition, "infinite recursion detected in rules for relation \"{}\"",
          relation.name};
}

bound::ExprPtr conjunction_of(bound::ExprPtr first, bound::ExprPtr second) {
  if (first == nullptr || second == nullptr) return first != nullptr ? first : second;
  return bound::make_expr(bound::Logic{bound::Logic::conjunction}, {oid::boolean},
                          {std::move(first), std::move(second)});
}

bound::ExprPtr as_read_from(const bound::ExprPtr& part, int source) {
  if (source == 0) return part;
  return bound::replace_columns(part, [&](const bound::Expr& read) {
    return bound::make_expr(bound::Column{0, source, read.as<bound::Column>()->number}, read.type);
  });
}

Rewriter::Rewriter(StatementContext& context) : context(context), objects(context.catalog()) {}

RewrittenQuery Rewriter::rewrite_statement(const bound::QueryPtr& query) {
  std::shared_ptr<bound::Query> copy = rewrite_reads(*query, {objects.role()});
  if (copy == nullptr) return {query, refusal};
  if (!copy->modification) return {std::move(copy), refusal};

  RuleSteps made;
  route_write(start_write(std::move(copy), *query, objects.role()), *this, made.steps);
  made.answering = answering_step(made.steps, query->command);
  if (made.steps.size() == 1 && made.answering) return {made.steps.front().query, refusal};
  made.written = ruled_relations;
  return {outline_of(query->command, made), refusal, std::make_shared<const RuleSteps>(std::move(made))};
}

bound::QueryPtr Rewriter::rewrite(const bound::QueryPtr& query, Access access) {
  std::shared_ptr<bound::Query> copy = rewrite_reads(*query, access);
  if (copy == nullptr) return query;
  if (!copy->modification) return copy;
  std::vector<RuleStep> steps;
  route_write(start_write(std::move(copy), *query, access.role), *this, steps);
  require_one_query(steps, "data-modifying statements in WITH");
  return steps.front().query;
}

std::shared_ptr<bound::Query> Rewriter::rewrite_reads(const bound::Query& query, Access access) {
  check_stack_depth();
  check_interrupts();
  check_sources(query, access);
  const Replacements nested = rewrite_nested(query, access);
  const auto source_count = static_cast<int>(query.sources.size());
  int source = 0;
  while (source < source_count && !needs_rewriting(query, source, access.role, objects)) ++source;
  if (nested.empty() && source == source_count) return nullptr;

  auto copy = std::make_shared<bound::Query>(query);
  if (!nested.empty()) {
    bound::replace_subqueries(*copy, [&](const bound::QueryPtr& inner) {
      const auto found = nested.find(inner.get());
      return found != nested.end() ? found->second : inner;
    });
  }
  if (copy->modification && copy->modification->is_stored) complete_stored_write(*copy, context);
  for (; source < source_count; ++source) {
    if (!is_written(query, source) && needs_rewriting(query, source, access.role, objects))
      open_scan(*copy, source, access.role, has_locked_rows(query, source, access));
  }
  return copy;
}

bound::ExprPtr Rewriter::rewrite_part(const bound::ExprPtr& part, Oid role) {
  return bound::replace_subqueries(part, [&](const bound::QueryPtr& inner) { return rewrite(inner, {role}); });
}

void Rewriter::check_sources(const bound::Query& query, Access access) {
  if (catalog::is_superuser(objects, access.role)) return;
  check_privileges([&] {
    for (int source = 0; source < std::ssize(query.sources); ++source)
      require_source_privileges(query, source, has_locked_rows(query, source, access), access.role, objects);
  });
}

/// Gives those of the directly nested queries that change.
Rewriter::Replacements Rewriter::rewrite_nested(const bound::Query& query, Access access) {
  Replacements changed;
  const auto visit = [&](const bound::QueryPtr& inner, bool locks_rows) {
    if (changed.contains(inner.get())) return;
    if (bound::QueryPtr result = rewrite(inner, {access.role, locks_rows}); result != inner)
      changed.emplace(inner.get(), std::move(result));
  };
  for (const bound::CommonTable& table : query.common_tables) visit(table.query, false);
  for (int source = 0; source < std::ssize(query.sources); ++source) {
    if (const auto* subquery = std::get_if<bound::SubquerySource>(&query.sources[source].what))
      visit(subquery->query, !query.set_operation && has_locked_rows(query, source, access));
  }
  bound::for_each_expr(query, [&](const bound::ExprPtr& root) {
    bound::contains(*root, [&](const bound::Expr& expr) {
      if (const auto* subquery = expr.as<bound::Subquery>()) visit(subquery->query, false);
      return false;
    });
  });
  return changed;
}

void Rewriter::open_scan(bound::Query& query, int source, Oid role, bool locks_rows) {
  using storage::LockMode;
  auto& named = std::get<bound::RelationSource>(query.sources[source].what);
  const LockMode read_mode = locks_rows ? LockMode::row_share : LockMode::access_share;
  const catalog::Relation& relation =
      objects.open_relation(named.relation, is_written(query, source) ? LockMode::row_exclusive : read_mode);
  if (relation.kind != catalog::RelationKind::view) return apply_read_policies(query, source, role, locks_rows, *this);
  // A system view is computed, as a system table is.
  if (relation.query != nullptr) named.expansion = expansion_of(relation, locks_rows);
  named.is_barrier = is_security_barrier(relation);
}

bound::QueryPtr Rewriter::expansion_of(const catalog::Relation& view, bool locks_rows) {
  const auto [entry, is_new] = expansions_.try_emplace({view.oid, locks_rows});
  if (is_new) {
    require_unrestricted(view);
    entry->second = rewrite(view.query, {reader_under(view, objects), locks_rows});
  }
  if (entry->second == nullptr) throw infinite_recursion(view);
  return entry->second;
}

// pg_dump restricts views, so that a table which is swapped for one cannot run its owner's code.
void Rewriter::require_unrestricted(const catalog::Relation& view) const {
  if (view.is_system()) return;
  if (ascii::to_lower(context.setting("restrict_nonsystem_relation_kind")).find("view") == std::string::npos) return;
  throw SqlError(SqlState::object_not_in_prerequisite_state, "access to non-system view \"{}\" is restricted",
                 view.name);
}

}  // namespace pgwisp::rewrite

pgwisp::RewrittenQuery pgwisp::rewrite_query(const bound::QueryPtr& query, StatementContext& context) {
  return rewrite::Rewriter(context).rewrite_statement(query);
}

pgwisp::RewrittenQuery pgwisp::rewrite_referential_action(const bound::QueryPtr& query, StatementContext& context) {
  rewrite::Rewriter rewriter(context);
  rewriter.exempts_owners = true;
  return rewriter.rewrite_statement(query);
}

void pgwisp::require_one_query(const std::vector<RuleStep>& steps, std::string_view place) {
  if (steps.size() == 1 && steps.front().query != nullptr) return;
  const auto odd = std::ranges::find_if(steps, [](const RuleStep& step) {
    return step.origin == RuleStep::also || step.origin == RuleStep::conditional_instead;
  });
  std::string_view rules = steps.empty() ? "DO INSTEAD NOTHING" : "multi-statement DO INSTEAD";
  if (odd != steps.end()) rules = odd->origin == RuleStep::also ? "DO ALSO" : "conditional DO INSTEAD";
  if (steps.size() == 1) rules = "DO INSTEAD NOTIFY";
  throw SqlError(SqlState::feature_not_supported, "{} rules are not supported for {}", rules, place);
}
