#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
namespace {

void add_default_needs(const Object& object, DependencyCollector& needs) {
  const auto* table = object.as<Relation>();
  for (int number = 1; table != nullptr && number <= table->column_count(); ++number) {
    const Column& column = table->column(number);
    if (column.default_oid == oid::none) continue;
    needs.begin({ObjectClass::column_default, column.default_oid});
    needs.add({ObjectClass::relation, table->oid, number},
              column.generated ? DependencyKind::internal : DependencyKind::automatic);
    needs.add_expr(column.default_value, table->oid);
  }
}

/// Each goes by its column's name.
void add_defaults(const Object& object, std::vector<Part>& parts) {
  const auto* table = object.as<Relation>();
  if (table == nullptr) return;
  for (const Column& column : table->columns) {
    if (column.default_oid != oid::none)
      parts.push_back({{ObjectClass::column_default, column.default_oid}, column.name});
  }
}

}  // namespace

constinit const Kind kind_column_default{
    .noun = "default value",
    .home = Home::holder,
    .add_dependencies = add_default_needs,
    .add_parts = add_defaults,
};

}  // namespace pgwisp::catalog
