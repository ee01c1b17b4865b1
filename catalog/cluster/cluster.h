#pragma once

#include <atomic>
#include <chrono>
#include <map>

#include "catalog/cluster/expired_names.h"
#include "catalog/cluster/published_catalog.h"
#include "runtime/latch.h"
#include "runtime/task.h"

namespace pgwisp::storage {
class Database;
class LockManager;
class LockOwner;
class Transaction;
}  // namespace pgwisp::storage

namespace pgwisp::catalog {

class Connection;
class Database;
class SystemObjects;
struct Image;

struct ClusterOptions {
  /// The superuser, who has `password_verifier` unless that is empty.
  std::string user = "postgres";
  std::string password_verifier;
  /// Made beside postgres, template0 and template1.
  std::string database = "postgres";
  std::string locale = "C.UTF-8";
  std::chrono::milliseconds fork_ttl{60'000};
};

/// The roles and databases of one server. Any thread may use it, and it must outlive its connections.
class Cluster {
 public:
  /// Raises an error for an unknown locale. The system objects must outlive it.
  Cluster(const SystemObjects& system_objects, ClusterOptions options);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster();

  /// The committed role, for authentication; null if there is none.
  std::shared_ptr<const Role> find_role(std::string_view name) const;

  /// Drops the forks that have had no connection for their time to live. Returns when to call it again.
  std::chrono::steady_clock::time_point drop_expired_forks();

  /// Makes a fork that never expires, and returns the name that it chose.
  std::string keep_copy_of(const DatabaseDefinition& source);
  bool has_kept_copies() const { return kept_copies_ != 0; }

  std::chrono::milliseconds fork_ttl() const { return options_.fork_ttl; }
  /// Gives a fork the objects, rows and settings of its `start`, if its transactions end by `give_up`. `by` holds no
  /// locks. Call it with `waiting_resets` raised: on success it lowers that, before any transaction can begin.
  bool try_restore(Database& fork, storage::LockOwner& by, Deadline give_up);

  /// Commits at once, and copies no rows. It waits for the source's open transactions other than `by`, which
  /// must end next, and raises 55006 after 5 seconds. Returns false if the name is taken.
  bool create_database(const std::shared_ptr<DatabaseDefinition>& definition, const DatabaseDefinition& source,
                       storage::Transaction& by);
  /// Commits at once. It waits 5 seconds for the connections to end, having told them to if `force`.
  void drop_database(const DatabaseDefinition& database, bool force);
  /// Raises 55006 unless the database's connections end within 5 seconds.
  void require_unused(const DatabaseDefinition& database);
  /// The committed catalog of each database.
  std::map<Oid, std::shared_ptr<const Catalog>> database_catalogs() const;
  /// Null if it is gone.
  std::shared_ptr<Database> find_database(Oid database) const;

  /// For loading a saved state, before any client connects. The first forgets all the databases.
  void start_over(Oid next_oid);
  void adopt(std::shared_ptr<Database> database);

  Oid new_oid();
  const SystemObjects& system_objects() const { return system_objects_; }
  PublishedCatalog& objects() { return objects_; }
  storage::LockManager& locks() { return *locks_; }

 private:
  friend class Connection;
  friend class Database;

  void await_unused(const DatabaseDefinition& database, bool force, bool remove);
  /// Returns whether an earlier fork of that name has expired.
  bool fork(const DatabaseDefinition& source, std::string_view name, bool expires = true);
  std::shared_ptr<const Image> image_of(Database& source, storage::LockOwner& by);
  void restore_settings(const Database& fork);
  void publish(Oid database, const ObjectPtr& definition);
  void leave_out_temporary_objects(const Database& source, std::shared_ptr<const Catalog>& objects,
                                   storage::Database& stores) const;

  const SystemObjects& system_objects_;
  ClusterOptions options_;
  std::unique_ptr<storage::LockManager> locks_;
  PublishedCatalog objects_;
  std::atomic<Oid> next_oid_{oid::first_user_object};
  std::atomic<int> kept_copies_{0};
  /// Also guards each database's list of connections.
  mutable Latch<LatchRank::cluster> mutex_;
  std::map<Oid, std::shared_ptr<Database>> databases_ PGWISP_GUARDED_BY(mutex_);
  ExpiredNames expired_names_ PGWISP_GUARDED_BY(mutex_);
};

}  // namespace pgwisp::catalog
