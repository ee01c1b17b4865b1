#include "sql/rewrite/query_privileges.h"

#include <algorithm>
#include <set>
#include <utility>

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
    std::vector<const Relation*> views;
    // By depth: who reads the query that is being walked, and those around it.
    std::vector<Oid> readers;
    bound::for_each_query(root, [&](const bound::Query& query, int depth) {
      readers.resize(depth);
      const Oid outer_reader = readers.empty() ? role : readers.back();
      const Oid reader = query.from_view != oid::none ? reader_under(catalog_.relation(query.from_view)) : outer_reader;
      readers.push_back(reader);
      const bool is_superuser = catalog::is_superuser(catalog_, reader);
      for (int source = 0; source < std::ssize(query.sources); ++source) {
        const auto* named = std::get_if<bound::RelationSource>(&query.sources[source].what);
        if (named == nullptr) continue;
        const Relation& relation = catalog_.relation(named->relation);
        const bool is_target = query.modification && query.modification->target == source;
        if (is_target && !query.modification->views.empty()) {
          check_write_through_views(query, relation, reader);
        } else if (!is_superuser) {
          check_source(query, source, relation, reader);
        }
        const bool is_read = !is_target || query.command != bound::Command::insert;
        if (relation.kind == catalog::RelationKind::view && relation.query && is_read) views.push_back(&relation);
      }
    });
    for (const Relation* view : views) {
      if (checked_views_.insert(view->oid).second) check(*view->query, reader_under(*view));
    }
  }

 private:
  struct Write {
    bound::Command command;
    std::set<int> columns;
  };

  Oid reader_under(const Relation& view) const { return runs_as_invoker(view) ? catalog_.role() : view.owner; }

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

  static std::vector<Write> writes_of(const bound::Query& query) {
    std::vector<Write> writes;
    const auto add = [&](bound::Command command, const std::vector<bound::Assignment>& assignments) {
      if (command == bound::Command::select || command == bound::Command::merge) return;
      Write& write = writes.emplace_back(Write{command});
      for (const bound::Assignment& assignment : assignments) {
        if (assignment.origin != bound::Assignment::omitted) write.columns.insert(assignment.column);
      }
    };
    const bound::Modification& modification = *query.modification;
    add(query.command, modification.assignments);
    for (const bound::MergeAction& action : modification.merge_actions) add(action.command, action.assignments);
    if (modification.on_conflict && modification.on_conflict->updates)
      add(bound::Command::update, modification.on_conflict->assignments);
    return writes;
  }

  void require_writes(Oid role, const Relation& relation, const std::vector<Write>& writes) const {
    for (const auto& [command, columns] : writes) {
      if (command == bound::Command::delete_rows) {
        catalog::require_privilege(catalog_, role, relation, privilege::delete_rows);
      } else {
        require(role, relation, command == bound::Command::insert ? privilege::insert : privilege::update, columns);
      }
    }
  }

  void check_source(const bound::Query& query, int source, const Relation& relation, Oid role) const {
    const std::optional<bound::Modification>& write = query.modification;
    if (write && write->on_conflict && write->on_conflict->excluded_source == source) return;
    const bool is_target = write && write->target == source;
    if (const std::set<int> read = columns_read(query, source); !is_target || !read.empty())
      require(role, relation, privilege::select, read);
    if (std::ranges::count(query.row_locks, source, &bound::RowLock::source) != 0)
      require(role, relation, privilege::update, {});
    if (is_target) require_writes(role, relation, writes_of(query));
  }

  /// The same writes, in terms of the columns by which a view shows those of the relation under it.
  static std::vector<Write> as_shown_by(const Relation& view, std::vector<Write> writes) {
    const std::vector<bound::Target>& shown = view.query->targets;
    for (Write& write : writes) {
      for (const int column : std::exchange(write.columns, {})) {
        const auto found = std::ranges::find_if(shown, [&](const bound::Target& target) {
          return target.expr->is<bound::Column>() && target.expr->as<bound::Column>()->number == column;
        });
        if (found != shown.end()) write.columns.insert(static_cast<int>(found - shown.begin()) + 1);
      }
    }
    return writes;
  }

  /// The user needs the privileges on the view that was named, and each view's owner on what is under it.
  void check_write_through_views(const bound::Query& query, const Relation& table, Oid role) const {
    const bound::Modification& modification = *query.modification;
    const std::size_t depth = modification.views.size();
    std::vector<std::vector<Write>> writes(depth + 1);
    writes[depth] = writes_of(query);
    for (std::size_t level = depth; level-- > 0;)
      writes[level] = as_shown_by(catalog_.relation(modification.views[level]), writes[level + 1]);
    std::set<int> read(modification.view_columns_read.begin(), modification.view_columns_read.end());
    const bool reads = !read.empty();
    for (std::size_t level = 0; level <= depth; ++level) {
      const Relation& relation = level < depth ? catalog_.relation(modification.views[level]) : table;
      if (reads) require(role, relation, privilege::select, read);
      require_writes(role, relation, writes[level]);
      if (level == depth) return;
      read = columns_read(*relation.query, 0);
      role = reader_under(relation);
    }
  }

  const catalog::Transaction& catalog_;
  std::set<Oid> checked_views_;
};

}  // namespace

void require_query_privileges(const bound::Query& query, const catalog::Transaction& catalog) {
  PrivilegeCheck(catalog).check(query, catalog.role());
}

}  // namespace pgwisp
