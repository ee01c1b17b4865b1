#include "catalog/catalog.h"
#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/statistics.h"

namespace pgwisp::catalog {
namespace {

void add_statistics_needs(const Object& object, DependencyCollector& needs) {
  const StatisticsObject& statistics = *object.as<StatisticsObject>();
  needs.add({ObjectClass::schema, statistics.schema});
  needs.add_columns(statistics.table, statistics.columns, DependencyKind::automatic);
  if (statistics.columns.empty()) needs.add({ObjectClass::relation, statistics.table}, DependencyKind::automatic);
  for (const bound::ExprPtr& expr : statistics.expressions)
    needs.add_expr(expr, statistics.table, DependencyKind::automatic);
}

}  // namespace

std::vector<const StatisticsObject*> statistics_objects_of(const Catalog& objects, Oid table) {
  std::vector<const StatisticsObject*> found;
  if (!objects.may_have(ObjectKind::statistics)) return found;
  for (const Object* dependent : objects.dependents(table)) {
    const auto* statistics = dependent->as<StatisticsObject>();
    if (statistics != nullptr && statistics->table == table) found.push_back(statistics);
  }
  return found;
}

constinit const Kind kind_statistics{
    .noun = "statistics object",
    .home = Home::schema,
    .add_dependencies = add_statistics_needs,
    .copy = copy_as<StatisticsObject>,
};

}  // namespace pgwisp::catalog
