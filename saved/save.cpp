#include "saved/save.h"

#include <algorithm>
#include <list>

#include "catalog/built_in/bootstrap.h"
#include "catalog/cluster/database.h"
#include "catalog/large_objects.h"
#include "saved/file/frames.h"
#include "saved/forms/image.h"
#include "saved/values/value_forms.h"
#include "sql/exec/scans/whole_rows.h"
#include "storage/indexes/ordered_index.h"
#include "storage/indexes/range_scan.h"
#include "storage/table_scan.h"
#include "storage/transaction.h"
#include "storage/transaction_ids.h"

namespace pgwisp::saved {
namespace {

using catalog::Catalog;
using catalog::LargeObjects;
using catalog::Object;
using catalog::Relation;
using catalog::RelationKind;

/// Threads load a block each, and find its rows still in their caches when they add them to the table.
constexpr std::size_t block_size = 64 << 10;

std::vector<const Object*> all_objects(const Catalog& objects) {
  std::vector<const Object*> all;
  for (const catalog::ObjectKind kind : catalog::object_kinds) {
    if (objects.may_have(kind)) std::ranges::copy(objects.all(kind), std::back_inserter(all));
  }
  std::ranges::sort(all, {}, &Object::oid);
  return all;
}

template <class IsKept>
CatalogImage difference(const Catalog& objects, const Catalog& base, const IsKept& is_kept) {
  CatalogImage image;
  for (const Object* object : all_objects(base)) {
    if (objects.find(object->oid) == nullptr) image.removed.push_back(object->oid);
  }
  for (const Object* object : all_objects(objects)) {
    if (base.find(object->oid) != object || !is_kept(*object)) image.objects.push_back(objects.share(object->oid));
  }
  return image;
}

template <class Scan>
std::vector<storage::Row> all_rows(Scan& scan) {
  std::vector<storage::Row> rows;
  storage::RowBuffer<64> found;
  while (const std::size_t count = scan.next(found.batch())) {
    for (std::size_t index = 0; index < count; ++index) rows.push_back(found[index]);
  }
  return rows;
}

/// What is committed in one database.
class Committed {
 public:
  Committed(catalog::Cluster& cluster, Oid oid)
      : database_(cluster.find_database(oid)),
        objects_(database_->objects.latest()),
        transaction_(cluster.locks(), stores(), 0) {
    transaction_.begin();
    snapshot_.emplace(transaction_);
  }

  const Catalog& objects() const { return *objects_; }
  storage::Database& stores() const { return *database_->stores; }
  const storage::Snapshot& snapshot() const { return *snapshot_; }

  std::vector<storage::Row> rows_of(const Relation& table) const {
    storage::TableScan scan(stores().table(table.store), snapshot());
    return all_rows(scan);
  }

  /// How many relations the two have had since one was copied from the other.
  std::size_t relations_shared_with(const Committed& other) const {
    if (LargeObjects::may_be_in(stores()) || LargeObjects::may_be_in(other.stores())) return 0;
    return std::ranges::count_if(objects().all(catalog::ObjectKind::relation),
                                 [&](const Object* one) { return other.objects().find(one->oid) == one; });
  }

  /// Whether a relation that the two share still has the very same rows or counter in both.
  bool shares_store_with(const Committed& other, const Relation& relation) const {
    if (relation.kind != RelationKind::sequence)
      return std::ranges::equal(rows_of(relation), other.rows_of(relation), {}, &storage::Row::values,
                                &storage::Row::values);
    const storage::SequenceState own = stores().sequence(relation.store).state();
    const storage::SequenceState theirs = other.stores().sequence(relation.store).state();
    return own.last_value == theirs.last_value && own.is_called == theirs.is_called;
  }

 private:
  std::shared_ptr<catalog::Database> database_;
  std::shared_ptr<const Catalog> objects_;
  storage::Transaction transaction_;
  std::optional<storage::Snapshot> snapshot_;
};

CatalogImage difference_from_base(const Committed& database, const Committed& base) {
  boost::unordered_flat_map<Oid, bool> known;
  return difference(database.objects(), base.objects(), [&](const Object& object) {
    const auto* relation = object.as<Relation>();
    if (relation == nullptr || relation->store == storage::no_store) return true;
    // An index is shared only if its table is.
    const Relation& holder =
        relation->is_index() ? *database.objects().find<Relation>(relation->index.table) : *relation;
    const auto [entry, is_new] = known.emplace(holder.oid, false);
    if (is_new) entry->second = base.objects().find(holder.oid) == &holder && database.shares_store_with(base, holder);
    return entry->second;
  });
}

Blob order_of(const Committed& database, const Relation& index) {
  storage::Index& store = database.stores().index(index.store);
  if (store.definition().structure != IndexStructure::ordered) return {};
  storage::RangeScan scan(store.ordered(), database.snapshot());
  scan.seek({}, {});
  const std::vector<storage::Row> rows = all_rows(scan);
  if (std::ranges::is_sorted(rows, {}, &storage::Row::id)) return {};
  std::vector<storage::RowId> ids(rows.size());
  std::ranges::transform(rows, ids.begin(), &storage::Row::id);
  std::ranges::sort(ids);
  Buffer places;
  for (const storage::Row& row : rows) put_number(places, std::ranges::lower_bound(ids, row.id) - ids.begin());
  return {std::string(places.view())};
}

std::vector<LargeObjectImage> large_objects_of(const Committed& database) {
  const LargeObjects objects(database.snapshot());
  std::vector<LargeObjectImage> images;
  for (const catalog::LargeObject& object : objects.all()) {
    LargeObjectImage& image =
        images.emplace_back(LargeObjectImage{object.oid, object.owner, object.acl, object.comment});
    objects.for_each_page(object.oid, object.oid, [&](const LargeObjects::Page& page) {
      image.pieces.push_back({page.number * LargeObjects::page_size, {std::string(page.bytes)}});
    });
  }
  return images;
}

class Saving {
 public:
  Saving(catalog::Cluster& cluster, const std::string& path) : cluster_(cluster), file_(path) {}

  void run(const SaveOptions& options) {
    Buffer vocabulary;
    own_vocabulary().write(vocabulary);
    file_.add(vocabulary.view());

    Catalog objects = *cluster_.objects().latest();
    Summary summary{.release = PGWISP_VERSION,
                    .user = objects.find(catalog::bootstrap_superuser)->name,
                    .database = options.database,
                    .next_oid = cluster_.new_oid(),
                    .next_transaction = static_cast<std::int64_t>(storage::take_transaction_id())};
    for (const catalog::DatabaseDefinition* database : objects.all<catalog::DatabaseDefinition>()) {
      if (database->is_fork && !options.with_forks) {
        objects.erase(database->oid);
      } else {
        summary.database_frames.push_back(add_database(database->oid));
      }
    }
    summary.cluster_frame = add(difference(objects, *catalog::first_cluster_objects({}), is_never_kept));
    summary.built_ins = oids_.built_ins(cluster_.system_objects());
    add(summary);
    file_.finish();
  }

 private:
  static bool is_never_kept(const Object&) { return false; }

  template <class Image>
  std::uint64_t add(const Image& image, ValueForms* values = nullptr) {
    Writer writer(oids_, values);
    form_of<Image>().write(writer, &image);
    return file_.add(writer.out.view());
  }

  /// The one with which it shares the most, so that copies and forks take no more room than they did; or null.
  const Committed* base_for(const Committed& database) const {
    const Committed* best = nullptr;
    std::size_t most = 0;
    for (const Committed& base : bases_) {
      const std::size_t shared = database.relations_shared_with(base);
      if (shared > most) best = &base;
      most = std::max(most, shared);
    }
    return best;
  }

  std::uint64_t add_database(Oid oid) {
    std::list<Committed> opened;
    const Committed& database = opened.emplace_back(cluster_, oid);
    DatabaseImage image{.database = oid, .sources = cluster_.find_database(oid)->sources.state()};
    if (const Committed* base = base_for(database)) {
      image.base = base->stores().oid();
      image.catalog = difference_from_base(database, *base);
    } else {
      image.catalog = difference(database.objects(), *catalog::first_database_objects(), is_never_kept);
      bases_.splice(bases_.end(), opened);
    }
    TypeContext types(database.objects(), cluster_.system_objects());
    ValueForms values(types, oids_);
    for (const catalog::ObjectPtr& object : image.catalog.objects) {
      const auto* relation = object->as<Relation>();
      if (relation == nullptr || relation->store == storage::no_store) continue;
      if (relation->is_index()) {
        image.indexes.push_back({relation->oid, order_of(database, *relation)});
      } else if (relation->kind == RelationKind::sequence) {
        const storage::SequenceState state = database.stores().sequence(relation->store).state();
        image.sequences.push_back({relation->oid, state.last_value, state.is_called});
      } else {
        image.tables.push_back(add_rows(*relation, database.rows_of(*relation), values));
      }
    }
    image.large_objects = large_objects_of(database);
    return add(image, &values);
  }

  TableImage add_rows(const Relation& table, std::span<const storage::Row> rows, ValueForms& values) {
    std::vector<const ValueForm*> forms;
    forms.reserve(table.columns.size());
    for (const catalog::Column& column : table.columns)
      forms.push_back(column.dropped ? nullptr : &values.of(column.type.oid));
    std::vector<Datum> room(forms.size());
    TableImage image{table.oid};
    Buffer block;
    std::uint64_t count = 0;
    for (const storage::Row& row : rows) {
      const std::size_t start = block.size();
      const std::span<const Datum> whole = whole_row(table, row, room.data());
      for (std::size_t column = 0; column < forms.size(); ++column) {
        if (forms[column] != nullptr) forms[column]->write(block, whole[column]);
      }
      if (block.size() == start) block.append('\0');
      ++count;
      if (block.size() < block_size && &row != &rows.back()) continue;
      image.blocks.push_back({file_.add(block.view()), std::exchange(count, 0)});
      block.clear();
    }
    return image;
  }

  catalog::Cluster& cluster_;
  FrameWriter file_;
  UsedOids oids_;
  /// The databases that have been written whole.
  std::list<Committed> bases_;
};

}  // namespace

void save(catalog::Cluster& cluster, const std::string& path, const SaveOptions& options) {
  Saving(cluster, path).run(options);
}

}  // namespace pgwisp::saved
