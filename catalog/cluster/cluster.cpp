#include "catalog/cluster/cluster.h"

#include <algorithm>
#include <set>

#include "base/sql_error.h"
#include "catalog/built_in/bootstrap.h"
#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "catalog/large_objects.h"
#include "storage/locks/lock_manager.h"
#include "storage/transaction.h"
#include "types/registry.h"

namespace pgwisp::catalog {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto patience = 5s;
/// The catalog's indexes use the top bit for names.
constexpr Oid oid_limit = 1U << 31;

SqlError missing_database(const DatabaseDefinition& database) {
  return {SqlState::invalid_catalog_name, "database \"{}\" does not exist", database.name};
}

/// The objects in a schema with all that depends on them; none if that reaches outside the schema.
std::set<Oid> self_contained_contents(const Catalog& objects, Oid schema) {
  std::set<Oid> contents;
  std::vector<Oid> pending{schema};
  while (!pending.empty()) {
    const Oid next = pending.back();
    pending.pop_back();
    std::vector<const Object*> dependents = objects.dependents(next);
    if (const auto* table = objects.find<Relation>(next)) {
      for (const Oid index : table->indexes) dependents.push_back(objects.find(index));
    }
    for (const Object* dependent : dependents) {
      if (dependent->schema != schema) return {};
      if (contents.insert(dependent->oid).second) pending.push_back(dependent->oid);
    }
  }
  return contents;
}

}  // namespace

Cluster::Cluster(const SystemObjects& system_objects, ClusterOptions options)
    : system_objects_(system_objects),
      options_(std::move(options)),
      locks_(std::make_unique<storage::LockManager>()),
      objects_(first_cluster_objects(options_)) {
  const std::shared_ptr<const Catalog> empty = first_database_objects();
  for (const DatabaseDefinition* database : objects_.latest()->all<DatabaseDefinition>()) {
    auto stores = std::make_unique<storage::Database>(database->oid);
    LargeObjects::add_stores(*stores);
    databases_[database->oid] = std::make_shared<Database>(*database, empty, std::move(stores));
    if (!database->is_system()) new_oid();
  }
}

Cluster::~Cluster() = default;

Oid Cluster::new_oid() {
  if (next_oid_.load(std::memory_order_relaxed) >= oid_limit - 65536)
    throw SqlError(SqlState::program_limit_exceeded, "the server has run out of object identifiers");
  const Oid next = next_oid_.fetch_add(1, std::memory_order_relaxed);
  return registry::find_type(next) == nullptr ? next : new_oid();
}

void Cluster::start_over(Oid next_oid) {
  next_oid_ = next_oid;
  std::map<Oid, std::shared_ptr<Database>> forgotten;
  const Hold guard(mutex_);
  databases_.swap(forgotten);
}

void Cluster::adopt(std::shared_ptr<Database> database) {
  const Oid oid = database->stores->oid();
  const Hold guard(mutex_);
  databases_.emplace(oid, std::move(database));
}

std::shared_ptr<const Role> Cluster::find_role(std::string_view name) const {
  const std::shared_ptr<const Catalog> objects = objects_.latest();
  const auto* role = objects->find<Role>(oid::none, name);
  return role != nullptr ? std::static_pointer_cast<const Role>(objects->share(role->oid)) : nullptr;
}

std::shared_ptr<Database> Cluster::find_database(Oid database) const {
  const Hold guard(mutex_);
  const auto found = databases_.find(database);
  return found != databases_.end() ? found->second : nullptr;
}

std::map<Oid, std::shared_ptr<const Catalog>> Cluster::database_catalogs() const {
  const Hold guard(mutex_);
  std::map<Oid, std::shared_ptr<const Catalog>> catalogs;
  for (const auto& [oid, database] : databases_) catalogs.emplace(oid, database->objects.latest());
  return catalogs;
}

void Cluster::publish(Oid database, const ObjectPtr& definition) {
  for (bool published = false; !published;) {
    const std::shared_ptr<const Catalog> latest = objects_.latest();
    auto next = std::make_shared<Catalog>(*latest);
    if (definition) {
      next->put(definition);
    } else {
      next->erase(database);
    }
    published = objects_.replace(*latest, std::move(next));
  }
}

void Cluster::leave_out_temporary_objects(const Database& source, std::shared_ptr<const Catalog>& objects,
                                          storage::Database& stores) const {
  Hold guard(mutex_);
  const std::size_t slots = source.connections.size();
  guard.unlock();
  for (std::size_t slot = 1; slot <= slots; ++slot) {
    const auto* schema = objects->find<Schema>(oid::none, temporary_schema_name(slot));
    if (schema == nullptr) continue;
    auto rest = std::make_shared<Catalog>(*objects);
    for (const Oid oid : self_contained_contents(*objects, schema->oid)) {
      const auto* relation = objects->find<Relation>(oid);
      if (relation != nullptr && relation->store != 0 && relation->kind != RelationKind::index)
        stores.discard(relation->store);
      rest->erase(oid);
    }
    objects = std::move(rest);
  }
}

bool Cluster::create_database(const std::shared_ptr<DatabaseDefinition>& definition, const DatabaseDefinition& source,
                              storage::Transaction& by) {
  const std::shared_ptr<Database> original = find_database(source.oid);
  if (!original) throw missing_database(source);
  definition->oid = new_oid();
  std::unique_ptr<storage::Database> stores = original->stores->clone(by, definition->oid, Clock::now() + patience);
  if (!stores) {
    throw SqlError(SqlState::object_in_use, "source database \"{}\" is being accessed by other users", source.name)
        .detail("A transaction there has stayed open for {} seconds.", patience.count());
  }
  std::shared_ptr<const Catalog> objects = original->objects.latest();
  leave_out_temporary_objects(*original, objects, *stores);
  auto database = std::make_shared<Database>(*definition, std::move(objects), std::move(stores));

  const Hold guard(mutex_);
  if (objects_.latest()->find<DatabaseDefinition>(oid::none, definition->name) != nullptr) return false;
  databases_.emplace(definition->oid, std::move(database));
  publish(definition->oid, definition);
  return true;
}

void Cluster::await_unused(const DatabaseDefinition& definition, bool force, bool remove) {
  // The last reference frees the rows, and so is dropped outside the mutex.
  const std::shared_ptr<Database> database = find_database(definition.oid);
  if (!database) throw missing_database(definition);
  const Deadline give_up = Clock::now() + patience;
  for (Clock::duration pause = 50us;; pause = std::min<Clock::duration>(pause * 2, 20ms)) {
    {
      const Hold guard(mutex_);
      if (const int prepared = database->prepared_transactions; prepared > 0) {
        throw SqlError(SqlState::object_in_use, "database \"{}\" is being {}", definition.name,
                       force ? "used by prepared transactions" : "accessed by other users")
            .detail("Prepared transactions that are using it: {}.", prepared);
      }
      if (database->connection_count == 0) {
        if (!remove) return;
        publish(definition.oid, nullptr);
        databases_.erase(definition.oid);
        return;
      }
      if (Clock::now() >= give_up) {
        throw SqlError(SqlState::object_in_use, "database \"{}\" is being accessed by other users", definition.name)
            .detail("Sessions that are using it: {}.", database->connection_count);
      }
      for (Connection* connection : database->connections) {
        if (force && connection != nullptr && connection->terminate_) connection->terminate_();
      }
    }
    sleep_until(Clock::now() + pause);
  }
}

void Cluster::drop_database(const DatabaseDefinition& database, bool force) { await_unused(database, force, true); }

void Cluster::require_unused(const DatabaseDefinition& database) { await_unused(database, false, false); }

Clock::time_point Cluster::drop_expired_forks() {
  std::vector<std::shared_ptr<Database>> expired;
  const Hold guard(mutex_);
  const Clock::time_point now = Clock::now();
  Clock::time_point next = now + std::max<Clock::duration>(options_.fork_ttl, 50ms);
  for (const auto& [oid, database] : databases_) {
    if (!database->expires || database->connection_count != 0 || database->prepared_transactions != 0) continue;
    const Clock::time_point expiry = database->last_used + options_.fork_ttl;
    if (expiry <= now) {
      expired.push_back(database);
    } else {
      next = std::min(next, expiry);
    }
  }
  for (const std::shared_ptr<Database>& database : expired) {
    expired_names_.add(objects_.latest()->find(database->stores->oid())->name);
    publish(database->stores->oid(), nullptr);
    databases_.erase(database->stores->oid());
  }
  return next;
}

}  // namespace pgwisp::catalog
