#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/publication.h"

namespace pgwisp::catalog {
namespace {

void add_published_table_needs(const Object& object, DependencyCollector& needs) {
  const PublishedTable& entry = *object.as<PublishedTable>();
  needs.add({ObjectClass::publication, entry.publication}, DependencyKind::automatic);
  needs.add({ObjectClass::relation, entry.member}, DependencyKind::automatic);
  needs.add_columns(entry.member, entry.columns, DependencyKind::normal);
  needs.add_expr(entry.filter, entry.member);
}

void add_published_schema_needs(const Object& object, DependencyCollector& needs) {
  const PublishedSchema& entry = *object.as<PublishedSchema>();
  needs.add({ObjectClass::publication, entry.publication}, DependencyKind::automatic);
  needs.add({ObjectClass::schema, entry.member}, DependencyKind::automatic);
}

}  // namespace

constinit const Kind kind_publication{
    .noun = "publication",
    .home = Home::database,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<Publication>,
};

constinit const Kind kind_published_table{
    .noun = "publication relation",
    .home = Home::database,
    .add_dependencies = add_published_table_needs,
    .copy = copy_as<PublishedTable>,
    .has_owner = false,
};

constinit const Kind kind_published_schema{
    .noun = "publication namespace",
    .home = Home::database,
    .add_dependencies = add_published_schema_needs,
    .copy = copy_as<PublishedSchema>,
    .has_owner = false,
};

}  // namespace pgwisp::catalog
