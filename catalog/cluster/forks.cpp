// Making a fork, and putting it back as it was made.
#include "catalog/cluster/cluster.h"
#include "catalog/cluster/database.h"
#include "storage/locks/lock_owner.h"

namespace pgwisp::catalog {

std::shared_ptr<const Image> Cluster::image_of(Database& source, storage::LockOwner& by) {
  Hold guard(mutex_);
  std::shared_ptr<const Image> last = source.last_image.lock();
  guard.unlock();
  if (last && last->catalog_version == source.objects.version() && source.stores->has_state_of(*last->stores))
    return last;

  auto image = std::make_shared<Image>();
  image->stores = source.stores->copy_committed(by, [&] {
    image->objects = source.objects.latest();
    image->catalog_version = image->objects->version();
    return [&] { return source.objects.version() == image->catalog_version; };
  });
  leave_out_temporary_objects(source, image->objects, *image->stores);
  const Hold again(mutex_);
  source.last_image = image;
  return image;
}

bool Cluster::fork(const DatabaseDefinition& source, std::string_view name, bool expires) {
  storage::LockOwner locks(*locks_, 0);
  // Whoever holds the name is making this very fork, or a database that takes its place.
  locks.acquire(storage::LockTag::name(oid::none, oid::none, name, static_cast<std::uint32_t>(ObjectKind::database)),
                storage::LockMode::exclusive);
  const std::shared_ptr<Database> origin = find_database(source.oid);
  if (!origin || objects_.latest()->find<DatabaseDefinition>(oid::none, name) != nullptr) return false;

  auto definition = std::make_shared<DatabaseDefinition>(source);
  definition->oid = new_oid();
  definition->name = name;
  definition->comment.clear();
  definition->is_template = false;
  definition->is_fork = true;
  if (!source.is_fork) definition->origin = source.oid;

  const std::shared_ptr<const Image> image = image_of(*origin, locks);
  auto made = std::make_shared<Database>(*definition, image->objects, image->stores->share(definition->oid));
  made->expires = expires;
  made->start.image = image;
  made->start.settings = source.settings;
  made->start.sources.copy_from(origin->sources);
  made->sources.copy_from(made->start.sources);

  const Hold guard(mutex_);
  databases_.emplace(definition->oid, std::move(made));
  publish(definition->oid, definition);
  return expired_names_.take(name);
}

std::string Cluster::keep_copy_of(const DatabaseDefinition& source) {
  for (;;) {
    std::string name = "kept_" + std::to_string(++kept_copies_);
    if (objects_.latest()->find<DatabaseDefinition>(oid::none, name) != nullptr) continue;
    fork(source, name, false);
    return name;
  }
}

void Cluster::restore_settings(const Database& fork) {
  const Hold guard(mutex_);
  const std::shared_ptr<const Catalog> latest = objects_.latest();
  const DatabaseDefinition& current = *latest->find<DatabaseDefinition>(fork.stores->oid());
  if (current.settings == fork.start.settings) return;
  auto restored = std::make_shared<DatabaseDefinition>(current);
  restored->settings = fork.start.settings;
  publish(current.oid, restored);
}

bool Cluster::try_restore(Database& fork, storage::LockOwner& by, Deadline give_up) {
  const storage::LockTag gate = fork.stores->gate();
  if (!by.try_acquire(gate, storage::LockMode::exclusive, give_up)) return false;
  const Image& image = *fork.start.image;
  // It ends up with the old stores, which are freed after the gate has opened.
  const std::unique_ptr<storage::Database> copy = image.stores->share(fork.stores->oid());
  restore_settings(fork);
  {
    const storage::Publication publication = fork.stores->begin_publication();
    fork.objects.replace(*fork.objects.latest(), image.objects);
    fork.stores->restore(*copy);
  }
  fork.counts.reset_all();
  fork.history.clear();
  ++fork.resets;
  --fork.waiting_resets;
  by.release(gate, storage::LockMode::exclusive);
  return true;
}

}  // namespace pgwisp::catalog
