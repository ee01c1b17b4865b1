#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
namespace {

void add_policy_needs(const Object& object, DependencyCollector& needs) {
  const auto* table = object.as<Relation>();
  if (table == nullptr || table->policies.empty()) return;
  bound::Query around = policy_surroundings(*table);
  for (const Policy& policy : table->policies) {
    needs.begin({ObjectClass::policy, policy.oid});
    needs.add(address_of(*table), DependencyKind::automatic);
    for (const bound::ExprPtr& condition : {policy.condition, policy.check}) {
      around.where = condition;
      needs.add_query(around);
    }
  }
}

void add_policies(const Object& object, std::vector<Part>& parts) {
  const auto* table = object.as<Relation>();
  if (table == nullptr) return;
  for (const Policy& policy : table->policies)
    parts.push_back({{ObjectClass::policy, policy.oid}, policy.name, policy.comment});
}

}  // namespace

constinit const Kind kind_policy{
    .noun = "policy",
    .home = Home::holder,
    .add_dependencies = add_policy_needs,
    .add_parts = add_policies,
};

}  // namespace pgwisp::catalog
