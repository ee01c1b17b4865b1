#include "catalog/transaction.h"

#include <algorithm>
#include <utility>

#include "catalog/cluster/cluster.h"
#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "catalog/kinds/kind.h"
#include "storage/transaction.h"

/// The life of a transaction, and the two views that it keeps. See also the other `transaction_*.cpp`.
namespace pgwisp::catalog {

namespace {

/// A new index enters itself in its table's list, so that transactions can index one table at the same time.
/// Returns the description that this replaces, if any.
ObjectPtr list_in_table(Catalog& objects, const Object& object) {
  const auto* index = object.as<Relation>();
  const auto* table = index != nullptr ? objects.find<Relation>(index->index.table) : nullptr;
  if (table == nullptr || std::ranges::count(table->indexes, index->oid) > 0) return nullptr;
  auto changed = std::make_shared<Relation>(*table);
  changed->indexes.push_back(index->oid);
  ObjectPtr replaced = objects.share(table->oid);
  objects.put(std::move(changed));
  return replaced;
}

}  // namespace

Transaction::Transaction(Connection& connection, storage::Transaction& storage)
    : connection_(connection),
      storage_(storage),
      counts_(std::make_unique<SessionCounts>(connection.database().counts)),
      role_(connection.user()) {
  for (std::size_t view = 0; view < views_.size(); ++view)
    views_[view].current = views_[view].committed = published(view).latest();
  note_change();
}

Transaction::~Transaction() = default;

const SystemObjects& Transaction::system_objects() const { return cluster().system_objects(); }

Cluster& Transaction::cluster() const { return connection_.cluster(); }

PublishedCatalog& Transaction::published(std::size_t view) const {
  return view == 0 ? connection_.database().objects : cluster().objects();
}

const DatabaseDefinition& Transaction::database() const {
  return *cluster_objects().find<DatabaseDefinition>(connection_.database_oid());
}

void Transaction::note_change() noexcept {
  // Clones share a catalog, but may differ in their owner's privileges and in their default collation.
  constexpr std::uint64_t spread = 0x9E3779B97F4A7C15;
  const auto collation = reinterpret_cast<std::uintptr_t>(connection_.database().default_collation);
  version_ = objects().version() +
             spread * (cluster_objects().roles_version() + spread * (database().owner + spread * collation));
  path_.is_resolved = false;
}

void Transaction::refresh() {
  for (std::size_t view = 0; view < views_.size(); ++view) {
    const PublishedCatalog& latest = published(view);
    if (latest.version() != views_[view].committed->version()) [[unlikely]]
      rebase(view, latest.latest());
  }
}

std::shared_ptr<Catalog> Transaction::replay(std::span<const Change> changes, std::size_t view,
                                             const Catalog& committed) {
  std::shared_ptr<Catalog> draft;
  for (const Change& change : changes) {
    if (change.view != view) continue;
    if (!draft) draft = std::make_shared<Catalog>(committed);
    if (!change.object) {
      draft->erase(change.oid);
    } else if (change.is_new || draft->find(change.oid) != nullptr) {  // A fork expires without taking locks.
      draft->put(change.object);
      if (change.is_new) list_in_table(*draft, *change.object);
    }
  }
  return draft;
}

void Transaction::rebase(std::size_t view, std::shared_ptr<const Catalog> committed) {
  const std::shared_ptr<Catalog> draft = replay(changes_, view, *committed);
  retired_.push_back(views_[view].current);
  views_[view].draft = draft.get();
  views_[view].current = draft ? draft : committed;
  views_[view].committed = std::move(committed);
  note_change();
}

void Transaction::record(Oid oid, ObjectKind kind, std::shared_ptr<Object> object) {
  if (object) object->changed_in = static_cast<std::uint32_t>(storage_.id());
  if (needs_mark_) {
    for (View& view : views_) view.draft = nullptr;
    marks_.push_back({changes_.size(), views_});
    needs_mark_ = false;
  }
  const std::size_t index = belongs_to_cluster(kind) ? 1 : 0;
  View& view = views_[index];
  // Room for what `rollback_to` retires.
  if (retired_.capacity() < retired_.size() + 8) retired_.reserve(2 * retired_.size() + 8);
  if (changes_.empty()) changes_.reserve(16);
  ObjectPtr replaced = view.current->share(oid);
  changes_.push_back({oid, index, replaced == nullptr, object});
  if (replaced) retired_.push_back(std::move(replaced));
  if (view.draft == nullptr) {
    auto draft = std::make_shared<Catalog>(*view.current);
    view.draft = draft.get();
    retired_.push_back(std::exchange(view.current, std::move(draft)));
  }
  if (object) {
    if (ObjectPtr table = changes_.back().is_new ? list_in_table(*view.draft, *object) : nullptr)
      retired_.push_back(std::move(table));
    view.draft->put(std::move(object));
  } else {
    view.draft->erase(oid);
  }
  const bool keeps_path = path_.is_resolved && index == 0 && kind != ObjectKind::schema;
  note_change();
  path_.is_resolved = keeps_path;
}

std::shared_ptr<const Catalog> Transaction::share() {
  views_[0].draft = nullptr;
  return views_[0].current->without_eras();
}

std::size_t Transaction::savepoint() noexcept {
  needs_mark_ = true;
  return changes_.size();
}

void Transaction::rollback_to(std::size_t savepoint) noexcept {
  if (savepoint >= changes_.size()) return;
  while (marks_.back().position > savepoint) marks_.pop_back();
  for (const View& view : views_) {
    if (retired_.size() < retired_.capacity()) retired_.push_back(view.current);
  }
  views_ = std::move(marks_.back().views);
  marks_.pop_back();
  changes_.erase(changes_.begin() + static_cast<std::ptrdiff_t>(savepoint), changes_.end());
  needs_mark_ = true;
  note_change();
}

storage::Publication Transaction::publish() {
  if (changes_.empty()) return nullptr;
  refresh();
  storage::Publication publication = storage_.database().begin_publication();
  for (std::size_t index = 0; index < views_.size(); ++index) {
    View& view = views_[index];
    if (view.current == view.committed) continue;
    while (!published(index).replace(*view.committed, view.current)) rebase(index, published(index).latest());
    view.draft = nullptr;
    view.committed = view.current;
  }
  return publication;
}

void Transaction::end() noexcept {
  if (!changes_.empty()) {
    const bool is_published =
        std::ranges::all_of(views_, [](const View& view) { return view.current == view.committed; });
    for (View& view : views_) view = {view.committed, view.committed};
    changes_ = {};
    if (!is_published) note_change();
  }
  marks_.clear();
  needs_mark_ = true;
  retired_.clear();
}

bool Transaction::is_uncommitted(Oid oid) const {
  if (changes_.empty() || oid < oid::first_user_object) return false;
  return std::ranges::none_of(views_, [&](const View& view) {
    return view.committed->find(oid) != nullptr || view.committed->find_holder(oid) != nullptr;
  });
}

}  // namespace pgwisp::catalog
