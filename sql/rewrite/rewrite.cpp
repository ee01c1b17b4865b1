#include "sql/rewrite/rewrite.h"

#include <algorithm>

#include "base/ascii.h"
#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"
#include "sql/rewrite/rewriter.h"
#include "sql/rewrite/source_privileges.h"
#include "sql/rewrite/views.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::rewrite {
namespace {

bool has_locked_rows(const bound::Query& query, int source, Access access) {
  return access.locks_rows || std::ranges::count(query.row_locks, source, &bound::RowLock::source) != 0;
}

bool is_written(const bound::Query& query, int source) {
  return query.modification && query.modification->target == source;
}

/// An insert has its target, and `excluded`, as sources that nothing reads.
bool is_scanned(const bound::Query& query, int source) {
  if (query.command != bound::Command::insert) return true;
  const std::optional<bound::OnConflict>& conflict = query.modification->on_conflict;
  return !is_written(query, source) && !(conflict && conflict->excluded_source == source);
}

bool names_view(const bound::Source& source, const catalog::Transaction& catalog) {
  const auto* named = std::get_if<bound::RelationSource>(&source.what);
  return named != nullptr && catalog.relation(named->relation).kind == catalog::RelationKind::view;
}

}  // namespace

SqlError infinite_recursion(const catalog::Relation& view) {
  return {SqlState::invalid_object_definition, "infinite recursion detected in rules for relation \"{}\"", view.name};
}

Rewriter::Rewriter(StatementContext& context) : context(context), objects(context.catalog()) {}

bound::QueryPtr Rewriter::rewrite(const bound::QueryPtr& query, Access access) {
  check_stack_depth();
  check_interrupts();
  check_sources(*query, access);
  const Replacements nested = rewrite_nested(*query, access);
  const auto is_view = [&](const bound::Source& source) { return names_view(source, objects); };
  if (nested.empty() && std::ranges::none_of(query->sources, is_view)) return query;

  const auto copy = std::make_shared<bound::Query>(*query);
  if (!nested.empty()) {
    bound::replace_subqueries(*copy, [&](const bound::QueryPtr& inner) {
      const auto found = nested.find(inner.get());
      return found != nested.end() ? found->second : inner;
    });
  }
  if (copy->modification) write_through_views(*copy, *this);
  expand_views(*copy, access);
  return copy;
}

bound::ExprPtr Rewriter::rewrite_part(const catalog::Relation& view, const bound::ExprPtr& part) {
  const Access access{reader_under(view, objects)};
  return bound::replace_subqueries(part, [&](const bound::QueryPtr& inner) { return rewrite(inner, access); });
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

void Rewriter::expand_views(bound::Query& query, Access access) {
  using storage::LockMode;
  for (int source = 0; source < std::ssize(query.sources); ++source) {
    if (!names_view(query.sources[source], objects) || !is_scanned(query, source)) continue;
    auto& named = std::get<bound::RelationSource>(query.sources[source].what);
    const bool locks_rows = has_locked_rows(query, source, access);
    const LockMode read_mode = locks_rows ? LockMode::row_share : LockMode::access_share;
    const catalog::Relation& view =
        objects.open_relation(named.relation, is_written(query, source) ? LockMode::row_exclusive : read_mode);
    // A system view is computed, as a system table is.
    if (view.query != nullptr) named.expansion = expansion_of(view, locks_rows);
    named.is_barrier = is_security_barrier(view);
  }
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
  rewrite::Rewriter rewriter(context);
  bound::QueryPtr rewritten = rewriter.rewrite(query, {context.catalog().role()});
  return {std::move(rewritten), std::move(rewriter.refusal)};
}
