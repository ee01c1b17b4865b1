#pragma once

#include "catalog/bound/expression.h"
#include "catalog/objects/object.h"

/// Nothing is ever published. These are recorded, and decide which tables need a replica identity.
namespace pgwisp::catalog {

class Catalog;
struct Relation;

struct Publication : ObjectOf<ObjectKind::publication> {
  bool all_tables = false;
  bool inserts = true;
  bool updates = true;
  bool deletes = true;
  bool truncates = true;
  /// A partition's changes are published as those of its topmost ancestor in the publication.
  bool via_root = false;
  /// Stored generated columns are published even if no column list names them.
  bool generated_columns = false;
};

/// What a publication lists. Its name is `name_for` the two.
template <ObjectKind Kind>
struct Published : ObjectOf<Kind> {
  Oid publication = oid::none;
  /// The table or the schema.
  Oid member = oid::none;

  static std::string name_for(Oid list, Oid listed) { return std::to_string(list) + ' ' + std::to_string(listed); }
};

struct PublishedSchema : Published<ObjectKind::published_schema> {};

struct PublishedTable : Published<ObjectKind::published_table> {
  /// In ascending order; empty for all.
  std::vector<int> columns;
  /// Over the table's row; or null.
  bound::ExprPtr filter;
};

/// Null if the publication does not list it.
const PublishedTable* find_published_table(const Catalog& objects, Oid publication, Oid table);
const PublishedSchema* find_published_schema(const Catalog& objects, Oid publication, Oid schema);

/// Whether it is a user's permanent table.
bool is_publishable(const Relation& relation);
/// The topmost of the table and its partition ancestors that the publication lists, by name or by schema; or null.
const Relation* topmost_listed(const Catalog& objects, const Publication& publication, const Relation& table);

}  // namespace pgwisp::catalog
