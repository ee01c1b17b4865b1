#include "sql/bind/writes/returning.h"

#include <algorithm>

#include "sql/bind/queries/query.h"
#include "sql/bind/writes/changes.h"

namespace pgwisp::binding {
namespace {

/// The OLD and NEW of a rule count as names of its action's own, except in the RETURNING of an INSERT.
bool is_name_taken(const Scope& scope, std::string_view name) {
  const auto has_it = [&](const Visibility& entry) { return entry.by_name && entry.variable->name == name; };
  const bool sees_rule_rows =
      scope.parent != nullptr && scope.parent->surrounds_action && scope.query->command != bound::Command::insert;
  return std::ranges::any_of(scope.visible, has_it) ||
         (sees_rule_rows && std::ranges::any_of(scope.parent->visible, has_it));
}

void offer_returned_row(Scope& scope, const RangeVariable& target, std::string_view name, bool is_new) {
  RangeVariable& row = scope.variables.emplace_back(target);
  row.name = name;
  row.relation = oid::none;
  row.returned = {is_new ? bound::Returned::new_row : bound::Returned::old_row};
  scope.visible.push_back({.variable = &row, .by_columns = false});
}

void offer_old_and_new(Scope& scope, const RangeVariable& target, syntax::List<syntax::Write::RowAlias> aliases) {
  bound::Modification& write = *scope.query->modification;
  for (const auto& [is_new, name, location] : aliases) {
    std::string& alias = is_new ? write.new_alias : write.old_alias;
    if (!alias.empty()) {
      throw SqlError(SqlState::syntax_error, "{} cannot be specified multiple times", is_new ? "NEW" : "OLD")
          .at(location);
    }
    if (is_name_taken(scope, name))
      throw SqlError(SqlState::duplicate_alias, "table name \"{}\" specified more than once", name).at(location);
    alias = name;
    offer_returned_row(scope, target, name, is_new);
  }
  if (write.old_alias.empty() && !is_name_taken(scope, "old")) offer_returned_row(scope, target, "old", false);
  if (write.new_alias.empty() && !is_name_taken(scope, "new")) offer_returned_row(scope, target, "new", true);
}

}  // namespace

void bind_returning(Scope& scope, const RangeVariable& target, const syntax::Write& write) {
  if (write.returning.empty()) return;
  const Override inside(scope.in_returning, true);
  const std::size_t visible_before = scope.visible.size();
  if (changes::returning_old_and_new.apply()) offer_old_and_new(scope, target, write.row_aliases);
  bind_targets(scope, write.returning, {"RETURNING"});
  scope.visible.resize(visible_before);
  if (scope.query->targets.empty())
    throw SqlError(SqlState::syntax_error, "RETURNING must have at least one column").at(write.returning[0].location);
  finish_targets(scope);
}

ExprPtr bind_merge_action_call(const Scope& scope, int location) {
  for (const Scope* level = &scope; level != nullptr; level = level->parent) {
    if (level->in_returning && level->query->command == bound::Command::merge)
      return make_expr(bound::Returned{bound::Returned::action}, scope.binder.value_type(oid::text), {}, location);
  }
  throw SqlError(SqlState::syntax_error, "MERGE_ACTION() can only be used in the RETURNING list of a MERGE command")
      .at(location);
}

}  // namespace pgwisp::binding
