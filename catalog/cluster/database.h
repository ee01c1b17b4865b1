#pragma once

#include <chrono>

#include "catalog/activity/relation_counts.h"
#include "catalog/activity/statement_history.h"
#include "catalog/cluster/cluster.h"
#include "catalog/cluster/published_catalog.h"
#include "catalog/cluster/traps.h"
#include "storage/database.h"
#include "types/controlled_sources.h"

namespace pgwisp {
class Collation;
}

namespace pgwisp::catalog {

class Connection;

/// One committed state of a database, which never changes. The forks that are made of that state share it.
struct Image {
  /// That of the database's catalog, which may have had temporary objects too.
  std::uint64_t catalog_version = 0;
  std::shared_ptr<const Catalog> objects;
  std::unique_ptr<storage::Database> stores;
};

/// What a fork was made with, and a reset returns it to.
struct ForkStart {
  std::shared_ptr<const Image> image;
  ControlledSources sources;
  std::vector<Option> settings;
};

/// A database as it runs: its catalog, its stores and its connections. `DatabaseDefinition` describes it.
class Database {
 public:
  Database(const DatabaseDefinition& definition, std::shared_ptr<const Catalog> first,
           std::unique_ptr<storage::Database> first_stores);

  PublishedCatalog objects;
  const std::unique_ptr<storage::Database> stores;
  const Collation* const default_collation;
  const bool is_fork;
  /// It changes only while the one who changes it is connected.
  std::atomic<int> prepared_transactions{0};
  /// A copy of a database starts with neither.
  DatabaseCounts counts;
  StatementHistory history;

  ControlledSources sources;
  Traps traps;
  /// Only a fork that a connection has made has an image there. It is set before anybody can connect.
  ForkStart start;
  /// False for a fork that was loaded or kept, and so is there to be looked at.
  bool expires = false;
  /// The resets that wait for transactions to end, and those that have happened.
  std::atomic<int> waiting_resets{0};
  std::atomic<std::uint64_t> resets{0};
  /// The one that its latest fork was made of.
  std::weak_ptr<const Image> last_image PGWISP_GUARDED_BY(&Cluster::mutex_);

  /// By slot, less one; null where that is free.
  std::vector<Connection*> connections PGWISP_GUARDED_BY(&Cluster::mutex_);
  int connection_count PGWISP_GUARDED_BY(&Cluster::mutex_) = 0;
  std::chrono::steady_clock::time_point last_used PGWISP_GUARDED_BY(&Cluster::mutex_) =
      std::chrono::steady_clock::now();
};

/// The name of the temporary schema of the connection in this slot.
inline std::string temporary_schema_name(std::size_t slot) { return "pg_temp_" + std::to_string(slot); }

}  // namespace pgwisp::catalog
