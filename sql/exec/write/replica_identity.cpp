#include "sql/exec/write/replica_identity.h"

#include <algorithm>
#include <set>

#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "catalog/objects/changes.h"
#include "catalog/objects/publication.h"
#include "catalog/transaction.h"

namespace pgwisp {
namespace {

/// Columns go by their names, since an ancestor's entry in a publication may stand for the table.
class ReplicaIdentity {
 public:
  ReplicaIdentity(const catalog::Transaction& catalog, const catalog::Relation& table)
      : is_full_(table.replica_identity == 'f') {
    if (const catalog::Relation* index = find_replica_identity_index(catalog, table)) {
      for (const catalog::IndexKey& key : index->index.keys) columns_.insert(table.column(key.column).name);
    }
  }

  bool exists() const { return is_full_ || !columns_.empty(); }

  bool has_all_of_filter(const catalog::PublishedTable& entry, const catalog::Relation& listed) const {
    return is_full_ || !entry.filter || !bound::contains(*entry.filter, [&](const bound::Expr& node) {
             const auto* column = node.as<bound::Column>();
             return column != nullptr && (column->number < 1 || !columns_.contains(listed.column(column->number).name));
           });
  }

  bool is_within_columns(const catalog::PublishedTable& entry, const catalog::Relation& listed) const {
    const auto is_published = [&](std::string_view name) {
      return std::ranges::binary_search(entry.columns, listed.find_column(name));
    };
    return entry.columns.empty() || (!is_full_ && std::ranges::all_of(columns_, is_published));
  }

  bool has_unpublished_generated(const catalog::Relation& table, bool publishes_stored) const {
    return std::ranges::any_of(table.columns, [&](const catalog::Column& column) {
      return column.generated && (column.is_virtual || !publishes_stored) &&
             (is_full_ || columns_.contains(column.name));
    });
  }

 private:
  bool is_full_;
  std::set<std::string_view> columns_;
};

void require_identity_for(const catalog::Transaction& catalog, const catalog::Relation& table, bool updates) {
  const auto refusal = [&](std::string_view detail) {
    return SqlError(SqlState::invalid_column_reference, "cannot {} table \"{}\"", updates ? "update" : "delete from",
                    table.name)
        .detail("{}", detail);
  };
  const catalog::Catalog& objects = catalog.objects();
  const ReplicaIdentity identity(catalog, table);
  bool is_published = false;
  for (const auto* publication : objects.all<catalog::Publication>()) {
    if (!(updates ? publication->updates : publication->deletes)) continue;
    const catalog::Relation* topmost = topmost_listed(objects, *publication, table);
    is_published = is_published || publication->all_tables || topmost != nullptr;
    if (topmost == nullptr && !publication->all_tables) continue;
    const catalog::Relation& listed = publication->via_root && topmost != nullptr ? *topmost : table;
    const catalog::PublishedTable* entry = find_published_table(objects, publication->oid, listed.oid);
    if (changes::published_generated_columns.apply() && (entry == nullptr || entry->columns.empty()) &&
        identity.has_unpublished_generated(table, publication->generated_columns))
      throw refusal("Replica identity must not contain unpublished generated columns.");
    if (entry == nullptr) continue;
    if (!identity.has_all_of_filter(*entry, listed))
      throw refusal("Column used in the publication WHERE expression is not part of the replica identity.");
    if (!identity.is_within_columns(*entry, listed))
      throw refusal("Column list used by the publication does not cover the replica identity.");
  }
  if (!is_published || identity.exists()) return;
  throw SqlError(SqlState::object_not_in_prerequisite_state,
                 "cannot {} table \"{}\" because it does not have a replica identity and publishes {}",
                 updates ? "update" : "delete from", table.name, updates ? "updates" : "deletes")
      .hint("Give it a primary key, or use ALTER TABLE ... REPLICA IDENTITY.");
}

}  // namespace

const catalog::Relation* find_replica_identity_index(const catalog::Transaction& catalog,
                                                     const catalog::Relation& table) {
  for (const Oid oid : table.indexes) {
    const catalog::Relation& candidate = catalog.relation(oid);
    const catalog::IndexDefinition& index = candidate.index;
    const bool is_default = table.replica_identity == 'd' && index.primary && !index.deferrable;
    if (index.valid && (is_default || index.replica_identity)) return &candidate;
  }
  return nullptr;
}

void require_replica_identity(const catalog::Transaction& catalog, const catalog::Relation& table, bool updates,
                              bool deletes) {
  if (!catalog.objects().may_have(catalog::ObjectKind::publication) || !is_publishable(table) || table.is_partitioned())
    return;
  if (updates) require_identity_for(catalog, table, true);
  if (deletes) require_identity_for(catalog, table, false);
}

}  // namespace pgwisp
