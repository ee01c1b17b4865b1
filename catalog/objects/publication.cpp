#include "catalog/objects/publication.h"

#include "catalog/catalog.h"
#include "catalog/objects/relation.h"

namespace pgwisp::catalog {

const PublishedTable* find_published_table(const Catalog& objects, Oid publication, Oid table) {
  return objects.find<PublishedTable>(oid::none, PublishedTable::name_for(publication, table));
}

const PublishedSchema* find_published_schema(const Catalog& objects, Oid publication, Oid schema) {
  return objects.find<PublishedSchema>(oid::none, PublishedSchema::name_for(publication, schema));
}

bool is_publishable(const Relation& relation) {
  return relation.is_table() && relation.persistence == Persistence::permanent && !relation.is_system();
}

const Relation* topmost_listed(const Catalog& objects, const Publication& publication, const Relation& table) {
  const Relation* topmost = nullptr;
  for (const Relation* level = &table; level != nullptr; level = objects.find<Relation>(level->partition_parent())) {
    if (find_published_table(objects, publication.oid, level->oid) != nullptr ||
        find_published_schema(objects, publication.oid, level->schema) != nullptr)
      topmost = level;
  }
  return topmost;
}

}  // namespace pgwisp::catalog
