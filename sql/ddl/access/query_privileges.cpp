#include "sql/ddl/access/query_privileges.h"

#include <algorithm>
#include <set>

#include "base/ascii.h"
#include "catalog/bound/walk.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"

namespace pgwisp {
namespace {

using catalog::Privileges;
using catalog::Relation;
namespace privilege = catalog::privilege;

bool runs_as_invoker(const Relation& view) {
  const auto option = std::ranges::find(view.options, "security_invoker", &catalog::Option::name);
  if (option == view.options.end()) return false;
  const std::string value = ascii::to_lower(option->value);
  return value == "on" || value == "1" || value.starts_with('t') || value.starts_with('y');
}

class PrivilegeCheck {
 public:
  explicit PrivilegeCheck(const catalog::Transaction& catalog) : catalog_(catalog) {}

  void check(const bound::Query& root, Oid role) {
    const bool is_superuser = catalog::is_superuser(catalog_, role);
    std::vector<const Relation*> views;
    bound::for_each_query(root, [&](const bound::Query& query, int) {
      for (int source = 0; source < std::ssize(query.sources); ++source) {
        const auto* named = std::get_if<bound::RelationSource>(&query.sources[source].what);
        if (named == nullptr) continue;
        const Relation& relation = catalog_.relation(named->relation);
        if (!is_superuser) check_source(query, source, relation, role);
        if (relation.kind == catalog::RelationKind::view && relation.query) views.push_back(&relation);
      }
    });
    for (const Relation* view : views) {
      if (checked_views_.insert(view->oid).second)
        check(*view->query, runs_as_invoker(*view) ? catalog_.role() : view->owner);
    }
  }

 private:
  static std::set<int> columns_read(const bound::Query& query, int source) {
    std::set<int> numbers;
    bound::for_each_query(query, [&](const bound::Query& inner, int depth) {
      bound::for_each_expr(inner, [&](const bound::ExprPtr& root) {
        bound::contains(*root, [&](const bound::Expr& expr) {
          const auto* column = expr.as<bound::Column>();
          if (column != nullptr && column->levels_up == depth && column->source == source)
            numbers.insert(column->number);
          return false;
        });
      });
    });
    return numbers;
  }

  /// The privilege on the relation, or on each of the columns; with no columns, on any one.
  void require(Oid role, const Relation& relation, Privileges needed, const std::set<int>& columns) const {
    bool on_any = false;
    bool on_each = columns.empty() || *columns.begin() >= 0;
    for (int number = 1; number <= relation.column_count(); ++number) {
      if (relation.column(number).dropped) continue;
      const bool held = (catalog::held_column_privileges(catalog_, role, relation, number) & needed) != 0;
      on_any = on_any || held;
      on_each = on_each && (held || !(columns.contains(number) || columns.contains(bound::column_number::whole_row)));
    }
    if (!on_any || !on_each) catalog::require_privilege(catalog_, role, relation, needed);
  }

  void require_write(Oid role, const Relation& table, bound::Command command,
                     const std::vector<bound::Assignment>& assignments) const {
    if (command == bound::Command::select || command == bound::Command::merge) return;
    if (command == bound::Command::delete_rows)
      return catalog::require_privilege(catalog_, role, table, privilege::delete_rows);
    std::set<int> columns;
    for (const bound::Assignment& assignment : assignments) {
      const bound::ExprPtr& fallback = table.column(assignment.column).default_value;
      if (command != bound::Command::insert || !fallback || !equal(*fallback, *assignment.value))
        columns.insert(assignment.column);
    }
    require(role, table, command == bound::Command::insert ? privilege::insert : privilege::update, columns);
  }

  void check_source(const bound::Query& query, int source, const Relation& relation, Oid role) const {
    const std::optional<bound::Modification>& write = query.modification;
    if (write && write->on_conflict && write->on_conflict->excluded_source == source) return;
    const bool is_target = write && write->target == source;
    if (const std::set<int> read = columns_read(query, source); !is_target || !read.empty())
      require(role, relation, privilege::select, read);
    if (std::ranges::count(query.row_locks, source, &bound::RowLock::source) != 0)
      require(role, relation, privilege::update, {});
    if (!is_target) return;
    require_write(role, relation, query.command, write->assignments);
    for (const bound::MergeAction& action : write->merge_actions)
      require_write(role, relation, action.command, action.assignments);
    if (write->on_conflict && write->on_conflict->updates)
      require_write(role, relation, bound::Command::update, write->on_conflict->assignments);
  }

  const catalog::Transaction& catalog_;
  std::set<Oid> checked_views_;
};

}  // namespace

void require_query_privileges(const bound::Query& query, const catalog::Transaction& catalog) {
  PrivilegeCheck(catalog).check(query, catalog.role());
}

}  // namespace pgwisp
