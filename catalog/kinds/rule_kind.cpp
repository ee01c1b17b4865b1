#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
namespace {

void add_rule_needs(const Object& object, DependencyCollector& needs) {
  const auto* view = object.as<Relation>();
  if (view == nullptr || !view->query) return;
  needs.begin({ObjectClass::rule, view->rule});
  needs.add(address_of(*view), DependencyKind::internal);
  needs.add(address_of(*view));
  needs.add_query(*view->query);
}

void add_rules(const Object& object, std::vector<Part>& parts) {
  const auto* view = object.as<Relation>();
  if (view != nullptr && view->rule != oid::none) parts.push_back({{ObjectClass::rule, view->rule}, "_RETURN"});
}

}  // namespace

constinit const Kind kind_rule{
    .noun = "rule",
    .home = Home::holder,
    .add_dependencies = add_rule_needs,
    .add_parts = add_rules,
};

}  // namespace pgwisp::catalog
