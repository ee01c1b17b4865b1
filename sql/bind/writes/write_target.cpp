#include "sql/bind/writes/write_target.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/bound/substitute.h"
#include "catalog/bound/walk.h"
#include "catalog/built_in/virtual_table.h"
#include "catalog/transaction.h"
#include "storage/locks/lock_tag.h"

namespace pgwisp::rewrite {
namespace {

using bound::Command;
using bound::Expr;
using bound::ExprPtr;
using catalog::Relation;
using catalog::RelationKind;

std::string_view verb_of(Command command) {
  return command == Command::insert ? "insert into" : command == Command::update ? "update" : "delete from";
}

/// The table column that a view's column shows unchanged, or 0.
int plain_column(const Expr& shown) {
  return shown.is<bound::Column>() ? std::max(shown.as<bound::Column>()->number, 0) : 0;
}

void require_table(const Relation& relation) {
  if (relation.kind != RelationKind::table) {
    throw SqlError(SqlState::wrong_object_type, "cannot change {} \"{}\"", kind_name(relation.kind), relation.name);
  }
  if (relation.virtual_table != nullptr && relation.virtual_table->updatable_columns().empty())
    throw not_supported("writing to a system catalog");
}

/// Part of a view's definition, as a statement may use it.
ExprPtr taken_from(const Relation& view, const ExprPtr& expr) {
  return substitute(without_locations(expr), [&](const ExprPtr& node, int depth) {
    const auto* subquery = node->as<bound::Subquery>();
    if (subquery == nullptr || depth > 0) return node;
    const auto query = std::make_shared<bound::Query>(*subquery->query);
    query->from_view = view.oid;
    bound::Subquery marked = *subquery;
    marked.query = query;
    return make_expr(std::move(marked), node->type, node->args);
  });
}

}  // namespace

catalog::TriggerEvent trigger_event_of(Command command) {
  if (command == Command::insert) return catalog::TriggerEvent::insert;
  return command == Command::update ? catalog::TriggerEvent::update : catalog::TriggerEvent::delete_rows;
}

std::string_view why_not_updatable(const bound::Query& query, const catalog::Transaction& catalog) {
  const auto shows = [&](auto test) {
    return std::ranges::any_of(query.targets,
                               [&](const bound::Target& target) { return contains(*target.expr, test); });
  };
  if (query.distinct || !query.distinct_on.empty()) return "The view has DISTINCT.";
  if (query.is_grouped) return "The view groups its rows.";
  if (query.set_operation) return "The view has UNION, INTERSECT or EXCEPT.";
  if (!query.common_tables.empty()) return "The view has WITH.";
  if (query.limit != nullptr || query.offset != nullptr) return "The view has LIMIT or OFFSET.";
  if (shows([](const Expr& node) { return node.is<bound::WindowCall>(); })) return "The view has a window function.";
  if (shows([&](const Expr& node) {
        return node.is<bound::Call>() && catalog.routine(node.as<bound::Call>()->function).returns_set;
      })) {
    return "The view has a set-returning function.";
  }
  const auto* base = query.sources.size() == 1 ? std::get_if<bound::RelationSource>(&query.sources[0].what) : nullptr;
  const RelationKind kind = base != nullptr ? catalog.relation(base->relation).kind : RelationKind::index;
  return kind == RelationKind::table || kind == RelationKind::view ? ""
                                                                   : "The view does not select from one table or view.";
}

WriteTarget::WriteTarget(const Relation& named, Command command, catalog::Transaction& catalog)
    : named_(named), table_(&named), command_(command) {
  while (table_->kind == RelationKind::view) {
    const Relation& view = *table_;
    if (view.has_instead_trigger(trigger_event_of(command))) return;
    if (std::ranges::count(views_, &view, &View::relation) > 0) {
      throw SqlError(SqlState::invalid_object_definition, "infinite recursion detected in rules for relation \"{}\"",
                     view.name);
    }
    std::string_view why = view.query != nullptr ? why_not_updatable(*view.query, catalog) : "It is a system view.";
    const auto is_plain = [](const bound::Target& target) { return plain_column(*target.expr) > 0; };
    if (why.empty() && command != Command::delete_rows && std::ranges::none_of(view.query->targets, is_plain)) {
      why = "The view has no column that can be written.";
    }
    if (!why.empty()) {
      throw SqlError(SqlState::object_not_in_prerequisite_state, "cannot {} view \"{}\"", verb_of(command), view.name)
          .detail("{}", why)
          .hint("An INSTEAD OF trigger on the view would allow it.");
    }
    View next{&view, {}, taken_from(view, view.query->where)};
    for (const bound::Target& target : view.query->targets) next.columns.push_back(taken_from(view, target.expr));

    const auto through_next = [&](const Expr& read) {
      const int number = read.as<bound::Column>()->number;
      if (number > 0) return next.columns[number - 1];
      bound::RowConstructor row;
      for (const catalog::Column& column : view.columns) row.names.push_back(column.name);
      return make_expr(std::move(row), read.type, next.columns);
    };
    for (View& outer : views_) {
      for (ExprPtr& column : outer.columns) column = replace_columns(column, through_next);
      outer.condition = replace_columns(outer.condition, through_next);
    }
    views_.push_back(std::move(next));
    table_ = &catalog.open_relation(std::get<bound::RelationSource>(view.query->sources[0].what).relation,
                                    storage::LockMode::row_exclusive);
  }
  require_table(*table_);
}

int WriteTarget::table_column(int number) const {
  if (!is_view()) return number;
  if (const int column = plain_column(*view_column(number))) return column;
  throw SqlError(SqlState::feature_not_supported, "cannot {} column \"{}\" of view \"{}\"", verb_of(command_),
                 named_.column(number).name, named_.name)
      .detail("Only the columns that a view shows unchanged can be written.");
}

ExprPtr WriteTarget::view_default(int table_column) const {
  for (const View& view : views_) {
    for (std::size_t index = 0; index < view.columns.size(); ++index) {
      const ExprPtr& value = view.relation->columns[index].default_value;
      if (value != nullptr && plain_column(*view.columns[index]) == table_column) return value;
    }
  }
  return nullptr;
}

std::vector<Oid> WriteTarget::views() const {
  std::vector<Oid> oids(views_.size());
  std::ranges::transform(views_, oids.begin(), [](const View& view) { return view.relation->oid; });
  return oids;
}

bound::ExprList WriteTarget::conditions() const {
  bound::ExprList conditions;
  for (auto view = views_.rbegin(); view != views_.rend(); ++view) {
    if (view->condition != nullptr) conditions.push_back(view->condition);
  }
  return conditions;
}

std::vector<bound::Modification::ViewCheck> WriteTarget::checks() const {
  std::vector<bound::Modification::ViewCheck> checks;
  bool cascades = false;
  for (const View& view : views_) {
    cascades |= view.relation->check_option == catalog::CheckOption::cascaded;
    const bool is_checked = cascades || view.relation->check_option == catalog::CheckOption::local;
    if (is_checked && view.condition != nullptr) checks.push_back({view.relation->name, view.condition});
  }
  std::ranges::reverse(checks);
  return checks;
}

}  // namespace pgwisp::rewrite
