#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
namespace {

void add_write_rule_needs(const Relation& relation, const Rule& rule, DependencyCollector& needs) {
  bound::Query around = rule_surroundings(relation);
  around.where = rule.condition;
  for (const RuleAction& action : rule.actions) {
    if (action.query != nullptr) around.sources.push_back({.what = bound::SubquerySource{action.query}});
  }
  needs.begin({ObjectClass::rule, rule.oid});
  needs.add(address_of(relation), DependencyKind::automatic);
  needs.add_query(around);
}

void add_rule_needs(const Object& object, DependencyCollector& needs) {
  const auto* relation = object.as<Relation>();
  if (relation == nullptr) return;
  for (const Rule& rule : relation->rules) add_write_rule_needs(*relation, rule, needs);
  if (!relation->query) return;
  needs.begin({ObjectClass::rule, relation->rule});
  needs.add(address_of(*relation), DependencyKind::internal);
  needs.add(address_of(*relation));
  needs.add_query(*relation->query);
}

void add_rules(const Object& object, std::vector<Part>& parts) {
  const auto* relation = object.as<Relation>();
  if (relation == nullptr) return;
  if (relation->rule != oid::none)
    parts.push_back({{ObjectClass::rule, relation->rule}, view_rule_name, relation->rule_comment});
  for (const Rule& rule : relation->rules) parts.push_back({{ObjectClass::rule, rule.oid}, rule.name, rule.comment});
}

}  // namespace

constinit const Kind kind_rule{
    .noun = "rule",
    .home = Home::holder,
    .add_dependencies = add_rule_needs,
    .add_parts = add_rules,
};

}  // namespace pgwisp::catalog
