#include "sql/system/updatability.h"

#include <algorithm>
#include <set>

#include "sql/rewrite/views.h"

namespace pgwisp {
namespace {

using catalog::Relation;
using catalog::TriggerEvent;

/// The columns of a simple view's source that the view's `columns` show as they are.
std::set<int> source_columns(const Relation& view, const std::set<int>& columns) {
  std::set<int> sources;
  for (int number = 1; number <= view.column_count(); ++number) {
    const auto* source = view.query->targets[number - 1].expr->as<bound::Column>();
    if (columns.contains(number) && source != nullptr && source->number > 0) sources.insert(source->number);
  }
  return sources;
}

Writes writes_by_rules(const Relation& view) {
  const auto replaces = [&](bound::Command event) {
    return std::ranges::any_of(view.rules,
                               [&](const catalog::Rule& rule) { return rule.event == event && rule.replaces_all(); });
  };
  return {replaces(bound::Command::insert), replaces(bound::Command::update), replaces(bound::Command::delete_rows)};
}

}  // namespace

Writes writes_by_triggers(const Relation& view) {
  return {view.has_instead_trigger(TriggerEvent::insert), view.has_instead_trigger(TriggerEvent::update),
          view.has_instead_trigger(TriggerEvent::delete_rows)};
}

Writes possible_writes(const catalog::Transaction& catalog, const Relation& relation, bool counts_triggers,
                       int column) {
  constexpr Writes all{true, true, true};
  if (relation.is_table()) return all;
  std::set<int> columns{column};
  for (int number = 1; column == 0 && number <= relation.column_count(); ++number) columns.insert(number);
  Writes writes;
  // Replacing views can make them read each other, and then none reaches a table.
  std::set<Oid> seen;
  for (const Relation* current = &relation; seen.insert(current->oid).second;) {
    const bool is_table = current->is_table();
    const Writes taken = is_table ? all : counts_triggers ? writes_by_triggers(*current) : Writes();
    const Writes replaced = writes_by_rules(*current);
    writes.insert |= (taken.insert || replaced.insert) && !columns.empty();
    writes.update |= (taken.update || replaced.update) && !columns.empty();
    writes.remove |= taken.remove || replaced.remove;
    if (current->kind != catalog::RelationKind::view || !current->query) break;
    if (!rewrite::why_not_updatable(*current->query, catalog).empty()) break;
    columns = source_columns(*current, columns);
    current = &catalog.relation(std::get<bound::RelationSource>(current->query->sources.front().what).relation);
  }
  return writes;
}

}  // namespace pgwisp
