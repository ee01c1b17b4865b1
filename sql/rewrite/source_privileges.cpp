#include "sql/rewrite/source_privileges.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/rewrite/views.h"

namespace pgwisp::rewrite {
namespace {

namespace privilege = catalog::privilege;

/// One role's use of one relation.
struct RelationUser {
  const catalog::Transaction& objects;
  Oid role;
  const catalog::Relation& relation;

  /// The privilege on the relation, or on each of the columns; with no columns, on any one.
  void require(catalog::Privileges needed, const std::set<int>& columns) const {
    bool on_any = false;
    bool on_each = true;
    for (const int number : columns) {
      if (number >= 0) break;
      on_any = true;
      on_each = on_each && (catalog::held_column_privileges(objects, role, relation, number) & needed) != 0;
    }
    for (int number = 1; number <= relation.column_count(); ++number) {
      if (relation.column(number).dropped) continue;
      const bool held = (catalog::held_column_privileges(objects, role, relation, number) & needed) != 0;
      on_any = on_any || held;
      on_each = on_each && (held || !(columns.contains(number) || columns.contains(bound::column_number::whole_row)));
    }
    if (!on_any || !on_each) catalog::require_privilege(objects, role, relation, needed);
  }

  void require_write(bound::Command command, const std::vector<bound::Assignment>& assignments) const {
    if (command == bound::Command::delete_rows)
      catalog::require_privilege(objects, role, relation, privilege::delete_rows);
    if (command != bound::Command::insert && command != bound::Command::update) return;
    std::set<int> columns;
    for (const bound::Assignment& assignment : assignments) {
      if (assignment.origin != bound::Assignment::omitted) columns.insert(assignment.column);
    }
    require(command == bound::Command::insert ? privilege::insert : privilege::update, columns);
  }

  void require_writes(const bound::Query& query) const {
    const bound::Modification& write = *query.modification;
    require_write(query.command, write.assignments);
    for (const bound::MergeAction& action : write.merge_actions) require_write(action.command, action.assignments);
    if (write.on_conflict && write.on_conflict->updates)
      require_write(bound::Command::update, write.on_conflict->assignments);
  }
};

/// Those of EXCLUDED, and those of the constraint that is named.
std::set<int> columns_read_on_conflict(const bound::Query& query, const catalog::Transaction& catalog) {
  const bound::OnConflict& clause = *query.modification->on_conflict;
  std::set<int> numbers = clause.updates ? columns_read(query, clause.excluded_source) : std::set<int>();
  if (!clause.keys.empty()) return numbers;
  for (const Oid index : clause.indexes) {
    for (const catalog::IndexKey& key : catalog.relation(index).index.keys) {
      if (key.column != 0) numbers.insert(key.column);
    }
  }
  return numbers;
}

}  // namespace

std::set<int> columns_read(const bound::Query& query, int source) {
  std::set<int> numbers;
  bound::for_each_query(query, [&](const bound::Query& inner, int depth) {
    bound::for_each_expr(inner, [&](const bound::ExprPtr& root) {
      bound::contains(*root, [&](const bound::Expr& expr) {
        const auto* column = expr.as<bound::Column>();
        if (column != nullptr && column->levels_up == depth && column->source == source) numbers.insert(column->number);
        return false;
      });
    });
  });
  return numbers;
}

bool has_idle_action(const bound::Modification& write) {
  return std::ranges::count(write.merge_actions, bound::Command::select, &bound::MergeAction::command) != 0;
}

void require_source_privileges(const bound::Query& query, int source, bool locks_rows, Oid role,
                               const catalog::Transaction& catalog) {
  const auto* named = std::get_if<bound::RelationSource>(&query.sources[source].what);
  const std::optional<bound::Modification>& write = query.modification;
  if (named == nullptr || (write && write->on_conflict && write->on_conflict->excluded_source == source)) return;
  const RelationUser user{catalog, role, catalog.relation(named->relation)};
  const bool is_target = write && write->target == source;
  std::set<int> read = columns_read(query, source);
  if (is_target && write->on_conflict) read.merge(columns_read_on_conflict(query, catalog));
  if (!is_target || !read.empty() || has_idle_action(*write)) user.require(privilege::select, read);
  if (locks_rows) user.require(privilege::update, {});
  if (is_target) user.require_writes(query);
}

void require_privileges_under(const catalog::Relation& view, const bound::Query& write, bool reads,
                              const catalog::Transaction& catalog) {
  const Oid under = std::get<bound::RelationSource>(view.query->sources[0].what).relation;
  const RelationUser user{catalog, reader_under(view, catalog), catalog.relation(under)};
  if (catalog::is_superuser(catalog, user.role)) return;
  if (reads) user.require(privilege::select, columns_read(*view.query, 0));
  user.require_writes(write);
}

}  // namespace pgwisp::rewrite
