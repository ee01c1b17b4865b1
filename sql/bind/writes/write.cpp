#include "sql/bind/writes/write.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/bind/expressions/calls.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/expressions/operators.h"
#include "sql/bind/queries/from.h"
#include "sql/bind/queries/query.h"
#include "sql/bind/writes/assignments.h"
#include "sql/bind/writes/changes.h"
#include "sql/bind/writes/returning.h"
#include "sql/bind/writes/write_rules.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::binding {
namespace {

using bound::Command;

const RangeVariable& add_target(Scope& scope, const catalog::Relation& target, const syntax::FromTable& written) {
  const RangeVariable& variable = add_relation(scope, target, written.alias);
  std::get<bound::RelationSource>(scope.query->sources[variable.source].what).only = written.only;
  return variable;
}

/// Binds the target, then FROM or USING, whose items may not read the target.
const RangeVariable& bind_sources(Scope& scope, const catalog::Relation& target, const syntax::Write& write) {
  const RangeVariable& variable = add_target(scope, target, *write.table);
  scope.visible.push_back({.variable = &variable, .lateral_only = true, .lateral_allowed = false});
  scope.query->from.push_back({.source = 0});
  bind_from(scope, write.from);
  return variable;
}

/// WHERE CURRENT OF compares ctid, and in a family of tables tableoid, with that of the cursor's row.
ExprPtr bind_current_of(Scope& scope, const catalog::Relation& target, std::string_view cursor) {
  if (target.kind == catalog::RelationKind::view)
    throw SqlError(SqlState::feature_not_supported, "WHERE CURRENT OF on a view is not implemented");
  Variables* variables = scope.binder.options.variables;
  ExprPtr name = variables != nullptr ? variables->find({&cursor, 1}, -1) : nullptr;
  if (name == nullptr || name->type.oid != oid::refcursor)
    name = bound::make_constant(Datum::of_bytes(cursor), {oid::refcursor});
  const ExprPtr table = bound::make_constant(Datum::of_integer(target.oid), {oid::oid});
  const auto equals = [&](int column, Oid type, std::string_view function) {
    return apply_operator(scope, {.schema = "pg_catalog", .name = "="}, make_expr(bound::Column{0, 0, column}, {type}),
                          call_builtin(scope, function, {name, table}));
  };
  ExprPtr is_there = equals(bound::column_number::ctid, oid::tid, "pgwisp_cursor_position");
  if (target.children.empty() && target.parents.empty()) return is_there;
  return make_expr(bound::Logic{}, {oid::boolean},
                   {is_there, equals(bound::column_number::tableoid, oid::oid, "pgwisp_cursor_table")});
}

void bind_where(Scope& scope, const catalog::Relation& target, const syntax::Write& write) {
  scope.query->where = write.cursor.empty() ? bind_condition(scope, write.where, {"WHERE"})
                                            : bind_current_of(scope, target, write.cursor);
}

void check_reachable(syntax::List<syntax::Merge::When> clauses) {
  bool is_covered[3] = {};
  for (const syntax::Merge::When& when : clauses) {
    bool& covered = is_covered[when.lacks_source ? 2 : when.matched ? 1 : 0];
    if (covered) {
      throw SqlError(SqlState::syntax_error, "unreachable WHEN clause specified after unconditional WHEN clause");
    }
    covered = when.condition == nullptr;
  }
}

void refuse_system_columns(const bound::Expr& condition, const Scope& scope) {
  bound::contains(condition, [&](const bound::Expr& part) {
    const auto* column = part.as<bound::Column>();
    if (column == nullptr || column->levels_up > 0 || column->number >= 0 ||
        column->number == bound::column_number::tableoid)
      return false;
    throw SqlError(SqlState::invalid_column_reference, "cannot use system column \"{}\" in MERGE WHEN condition",
                   column_name(scope.query->sources[column->source], column->number))
        .at(part.location);
  });
}

bound::JoinKind merge_join_kind(syntax::List<syntax::Merge::When> clauses) {
  bool keeps_source = false;
  bool keeps_target = false;
  for (const syntax::Merge::When& when : clauses) {
    keeps_source = keeps_source || when.action == syntax::QueryKind::insert;
    keeps_target = keeps_target || (when.lacks_source && when.action != syntax::QueryKind::select);
  }
  if (keeps_target) return keeps_source ? bound::JoinKind::full : bound::JoinKind::right;
  return keeps_source ? bound::JoinKind::left : bound::JoinKind::inner;
}

void require_mergeable(const catalog::Relation& relation) {
  const bool is_view = relation.kind == catalog::RelationKind::view;
  if (relation.is_table() || (is_view && changes::merge_into_views.apply())) return;
  SqlError error(SqlState::feature_not_supported, "cannot execute MERGE on relation \"{}\"", relation.name);
  if (is_view) error.hint("{}", changes::merge_into_views.hint());
  throw error.detail("This operation is not supported for {}s.", kind_name(relation.kind));
}

bound::MergeAction bind_merge_action(Scope& scope, const catalog::Relation& target, const syntax::Merge::When& when) {
  // A row that matched nothing has only its own side to read. The target comes last.
  const Override visible(scope.visible, {when.lacks_source ? scope.visible.end() - 1 : scope.visible.begin(),
                                         scope.visible.end() - (when.matched ? 0 : 1)});
  bound::MergeAction action{when.matched, bind_condition(scope, when.condition, {"MERGE WHEN conditions"}, "WHEN"),
                            static_cast<Command>(when.action)};
  action.lacks_source = when.lacks_source;
  if (action.condition != nullptr) refuse_system_columns(*action.condition, scope);
  if (action.command == Command::update) action.assignments = bind_set_list(scope, target, when.assignments);
  if (action.command == Command::insert) {
    action.overriding = bound_overriding(when.overriding);
    action.assignments =
        assign_row(scope, target, when.columns, bind_row_values(scope, when.values, {"VALUES"}), when.overriding);
  }
  return action;
}

}  // namespace

const catalog::Relation& open_target(Scope& scope, const syntax::FromTable& table, Command command) {
  if (find_transition_table(scope, table)) {
    throw SqlError(SqlState::feature_not_supported, "relation \"{}\" cannot be the target of a modifying statement",
                   table.name.name);
  }
  catalog::Transaction& catalog = scope.binder.catalog;
  const catalog::Relation& relation = catalog.open_relation(catalog_name(table.name), storage::LockMode::row_exclusive);
  require_rows(relation, table.location);
  if (command == Command::merge) require_mergeable(relation);
  if (relation.is_system() && relation.is_table()) {
    namespace right = pgwisp::catalog::privilege;
    require_privilege(catalog, catalog.role(), relation, right::insert | right::update | right::delete_rows);
  }
  require_writable_relation(relation);
  scope.query->command = command;
  scope.query->modification.emplace().is_stored = scope.binder.options.is_stored;
  return relation;
}

void bind_update(Scope& scope, const syntax::Update& update) {
  const catalog::Relation& target = open_target(scope, *update.table, Command::update);
  const RangeVariable& table = bind_sources(scope, target, update);
  bind_where(scope, target, update);
  bind_returning(scope, table, update);
  scope.query->modification->assignments = bind_set_list(scope, target, update.assignments);
}

void bind_delete(Scope& scope, const syntax::Delete& deletion) {
  const catalog::Relation& target = open_target(scope, *deletion.table, Command::delete_rows);
  const RangeVariable& table = bind_sources(scope, target, deletion);
  bind_where(scope, target, deletion);
  bind_returning(scope, table, deletion);
}

void bind_merge(Scope& scope, const syntax::Merge& merge) {
  check_reachable(merge.clauses);
  const catalog::Relation& target = open_target(scope, *merge.table, Command::merge);
  const RangeVariable& table = add_target(scope, target, *merge.table);
  bind_from(scope, merge.from);
  if (scope.visible.back().variable->name == table.name) {
    throw SqlError(SqlState::duplicate_alias, "name \"{}\" specified more than once", table.name)
        .detail("The name is used both as MERGE target table and data source.");
  }
  scope.visible.push_back({&table});

  bound::Query& query = *scope.query;
  bound::FromItem join{.kind = merge_join_kind(merge.clauses),
                       .sides = std::move(query.from),
                       .condition = bind_condition(scope, merge.where, {"JOIN conditions"}, "JOIN/ON")};
  join.sides.push_back({.source = 0});
  query.from = {std::move(join)};
  for (const syntax::Merge::When& when : merge.clauses) {
    query.modification->merge_actions.push_back(bind_merge_action(scope, target, when));
  }
  bind_returning(scope, table, merge);
}

}  // namespace pgwisp::binding
