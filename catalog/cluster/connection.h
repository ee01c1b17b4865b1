#pragma once

#include <functional>
#include <map>

#include "catalog/objects/relation.h"

namespace pgwisp::storage {
class Database;
}

namespace pgwisp::catalog {

class Catalog;
class Cluster;
class Database;

/// What one session has drawn from sequences.
struct SequenceMemory {
  struct Drawn {
    /// What currval gives.
    std::optional<std::int64_t> current;
    /// With CACHE, how many more values the session holds, and the counter that they came from.
    std::int64_t cached = 0;
    StoreId store = 0;
  };
  std::map<Oid, Drawn> sequences;
  /// What lastval reads.
  Oid last_used = oid::none;
};

/// One session's place in a database, which cannot be dropped meanwhile. It belongs to the session's task.
class Connection {
 public:
  /// Checks that the role exists, may log in and may connect, and makes the fork that `source~name` stands
  /// for; it may wait, and its errors are fatal. DROP DATABASE ... FORCE calls `terminate` from its own
  /// thread, under a mutex: it must only set a flag and wake the task.
  Connection(Cluster& cluster, std::string_view database, std::string_view user, std::function<void()> terminate);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  Cluster& cluster() const { return cluster_; }
  Database& database() const { return *database_; }
  Oid database_oid() const;
  storage::Database& storage() const;
  Oid user() const { return user_; }
  /// From ALTER DATABASE and ALTER ROLE; a later one overrides an earlier one.
  std::vector<Option> default_settings() const;
  /// Tells the database's live connections apart, and names the temporary schema.
  int slot() const { return slot_; }

  /// It is forgotten when the database is reset.
  SequenceMemory& sequences();
  /// The forks that it has had to make again, because they had expired.
  std::vector<std::string> remade_forks;
  /// Set by whoever makes a temporary object, or a table with ON COMMIT, and so leaves work for later.
  bool has_temporary_objects = false;
  bool has_commit_actions = false;

 private:
  friend class Cluster;

  void make_fork(const Catalog& objects, std::string_view name, const Role& role);
  bool attach(const DatabaseDefinition& definition, const Role& role);

  Cluster& cluster_;
  std::shared_ptr<Database> database_;
  Oid user_ = oid::none;
  int slot_ = 0;
  std::function<void()> terminate_;
  SequenceMemory sequences_;
  /// `Database::resets` when that was last used.
  std::uint64_t known_resets_ = 0;
};

}  // namespace pgwisp::catalog
