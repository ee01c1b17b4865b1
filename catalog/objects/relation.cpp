#include "catalog/objects/relation.h"

#include <algorithm>

namespace pgwisp::catalog {
namespace {

template <class Part, class Value, class Member>
const Part* find_by(const std::vector<Part>& parts, const Value& value, Member member) {
  const auto found = std::ranges::find(parts, value, member);
  return found != parts.end() ? &*found : nullptr;
}

}  // namespace

const std::optional<Acl>& Relation::column_acl(int number) const {
  static const std::optional<Acl> none;
  if (number > 0) return column(number).acl;
  return -number <= std::ssize(system_column_acls) ? system_column_acls[-number - 1] : none;
}

std::optional<Acl>& Relation::column_acl(int number) {
  if (number > 0) return column(number).acl;
  if (-number > std::ssize(system_column_acls)) system_column_acls.resize(-number);
  return system_column_acls[-number - 1];
}

std::vector<int> Relation::columns_with_acls() const {
  std::vector<int> numbers;
  for (int number = -static_cast<int>(system_column_acls.size()); number <= column_count(); ++number) {
    if (number != 0 && column_acl(number)) numbers.push_back(number);
  }
  return numbers;
}

int system_column_number(std::string_view name) {
  int number = 0;
  for (const std::string_view known : {"ctid", "xmin", "cmin", "xmax", "cmax", "tableoid"}) {
    --number;
    if (known == name) return number;
  }
  return 0;
}

int Relation::find_column(std::string_view column_name) const {
  for (int number = 1; number <= column_count(); ++number) {
    if (!column(number).dropped && column(number).name == column_name) return number;
  }
  return 0;
}

const Constraint* Relation::find_constraint(Oid constraint) const {
  return find_by(constraints, constraint, &Constraint::oid);
}

const Constraint* Relation::find_constraint(std::string_view constraint_name) const {
  return find_by(constraints, constraint_name, &Constraint::name);
}

const Constraint* Relation::primary_key() const {
  return find_by(constraints, ConstraintKind::primary_key, &Constraint::kind);
}

const Constraint* Relation::not_null_constraint(int number) const {
  const auto found = std::ranges::find_if(constraints, [number](const Constraint& constraint) {
    return constraint.kind == ConstraintKind::not_null && constraint.columns.front() == number;
  });
  return found != constraints.end() ? &*found : nullptr;
}

const Trigger* Relation::find_trigger(Oid trigger) const { return find_by(triggers, trigger, &Trigger::oid); }

const Trigger* Relation::find_trigger(std::string_view trigger_name) const {
  return find_by(triggers, trigger_name, &Trigger::name);
}

const Rule* Relation::find_rule(std::string_view rule_name) const { return find_by(rules, rule_name, &Rule::name); }

const Policy* Relation::find_policy(std::string_view policy_name) const {
  return find_by(policies, policy_name, &Policy::name);
}

bool Relation::has_instead_trigger(TriggerEvent event) const {
  return std::ranges::any_of(triggers, [event](const Trigger& trigger) {
    return trigger.timing == TriggerTiming::instead_of && trigger.is_on(event);
  });
}

bound::Query policy_surroundings(const Relation& table) {
  bound::Query query;
  bound::Source& row = query.sources.emplace_back(bound::Source{.what = bound::RelationSource{table.oid}});
  row.columns.reserve(table.columns.size());
  for (const Column& column : table.columns) row.columns.push_back({column.name, column.type});
  return query;
}

bound::Query rule_surroundings(const Relation& relation) {
  bound::Query query = policy_surroundings(relation);
  query.sources.push_back(query.sources.front());
  query.sources[Rule::old_source].alias = "old";
  query.sources[Rule::new_source].alias = "new";
  return query;
}

TriggerEvent trigger_event_of(bound::Command command) {
  if (command == bound::Command::insert) return TriggerEvent::insert;
  return command == bound::Command::update ? TriggerEvent::update : TriggerEvent::delete_rows;
}

std::string_view kind_name(RelationKind kind) {
  switch (kind) {
    case RelationKind::index:
    case RelationKind::partitioned_index: return "index";
    case RelationKind::foreign_table: return "foreign table";
    case RelationKind::sequence: return "sequence";
    case RelationKind::view: return "view";
    case RelationKind::materialized_view: return "materialized view";
    case RelationKind::composite_type: return "composite type";
    default: return "table";
  }
}

}  // namespace pgwisp::catalog
