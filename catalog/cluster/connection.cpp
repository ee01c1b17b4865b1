#include "catalog/cluster/connection.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "catalog/cluster/cluster.h"
#include "catalog/cluster/database.h"
#include "catalog/privileges.h"

namespace pgwisp::catalog {
namespace {

const Role& role_that_may_log_in(const Catalog& objects, std::string_view name) {
  const auto* role = objects.find<Role>(oid::none, name);
  if (role == nullptr)
    throw SqlError(SqlState::invalid_authorization_specification, "role \"{}\" does not exist", name);
  if (!role->can_login)
    throw SqlError(SqlState::invalid_authorization_specification, "role \"{}\" is not permitted to log in", name);
  return *role;
}

void require_right_to_connect(const Catalog& objects, const DatabaseDefinition& database, const Role& role) {
  if (const auto* origin = objects.find<DatabaseDefinition>(database.origin))
    require_right_to_connect(objects, *origin, role);
  if (!database.allow_connections) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "database \"{}\" is not currently accepting connections",
                   database.name);
  }
  if (!may_connect(objects, role, database)) {
    throw SqlError(SqlState::insufficient_privilege, "permission denied for database \"{}\"", database.name)
        .detail("The role lacks the CONNECT privilege.");
  }
}

}  // namespace

Connection::Connection(Cluster& cluster, std::string_view database, std::string_view user,
                       std::function<void()> terminate)
    : cluster_(cluster), terminate_(std::move(terminate)) {
  try {
    for (;;) {
      const std::shared_ptr<const Catalog> objects = cluster.objects().latest();
      const Role& role = role_that_may_log_in(*objects, user);
      const auto* definition = objects->find<DatabaseDefinition>(oid::none, database);
      if (definition == nullptr) {
        make_fork(*objects, database, role);
        continue;
      }
      require_right_to_connect(*objects, *definition, role);
      if (attach(*definition, role)) return;
    }
  } catch (SqlError& error) {
    throw error.fatal();
  }
}

/// Makes the first of the missing forks that lead to `name`.
void Connection::make_fork(const Catalog& objects, std::string_view name, const Role& role) {
  for (std::string_view fork = name.substr(0, max_name_length + 1);;) {
    const std::size_t tilde = fork.rfind('~');
    if (tilde == std::string_view::npos || tilde + 1 == fork.size())
      throw SqlError(SqlState::invalid_catalog_name, "database \"{}\" does not exist", name);
    // Cutting the name short, as is done to identifiers, could make two tests share a fork.
    if (name.size() > max_name_length)
      throw SqlError(SqlState::name_too_long, "the name of a fork may have at most {} bytes", max_name_length);
    if (const auto* source = objects.find<DatabaseDefinition>(oid::none, fork.substr(0, tilde))) {
      require_right_to_connect(objects, *source, role);
      if (cluster_.fork(*source, fork)) remade_forks.emplace_back(fork);
      return;
    }
    fork = fork.substr(0, tilde);
  }
}

/// False if the database has just been dropped.
bool Connection::attach(const DatabaseDefinition& definition, const Role& role) {
  const Hold guard(cluster_.mutex_);
  const auto found = cluster_.databases_.find(definition.oid);
  if (found == cluster_.databases_.end()) return false;
  Database& database = *found->second;
  if (!role.superuser && role.connection_limit >= 0) {
    std::ptrdiff_t count = 0;
    for (const auto& [oid, other] : cluster_.databases_)
      count += std::ranges::count_if(other->connections,
                                     [&](Connection* one) { return one != nullptr && one->user_ == role.oid; });
    if (count >= role.connection_limit)
      throw SqlError(SqlState::too_many_connections, "too many connections for role \"{}\"", role.name);
  }
  if (!role.superuser && definition.connection_limit >= 0 && database.connection_count >= definition.connection_limit)
    throw SqlError(SqlState::too_many_connections, "too many connections for database \"{}\"", definition.name);

  auto slot = std::ranges::find(database.connections, nullptr);
  if (slot == database.connections.end()) slot = database.connections.insert(slot, nullptr);
  *slot = this;
  ++database.connection_count;
  slot_ = static_cast<int>(slot - database.connections.begin()) + 1;
  user_ = role.oid;
  database_ = found->second;
  return true;
}

Connection::~Connection() {
  const Hold guard(cluster_.mutex_);
  database_->connections[slot_ - 1] = nullptr;
  --database_->connection_count;
  database_->last_used = std::chrono::steady_clock::now();
}

SequenceMemory& Connection::sequences() {
  const std::uint64_t resets = database_->resets.load(std::memory_order_relaxed);
  if (std::exchange(known_resets_, resets) != resets) sequences_ = {};
  return sequences_;
}

Oid Connection::database_oid() const { return database_->stores->oid(); }

storage::Database& Connection::storage() const { return *database_->stores; }

std::vector<Option> Connection::default_settings() const {
  const std::shared_ptr<const Catalog> objects = cluster_.objects().latest();
  const auto& database = *objects->find<DatabaseDefinition>(database_oid());
  std::vector<Option> settings = database.settings;
  const auto* role = objects->find<Role>(user_);
  if (role == nullptr) return settings;
  for (const Oid scope : {oid::none, database.origin, database.oid}) {
    const auto found = std::ranges::find(role->settings, scope, &Role::Settings::database);
    if (found != role->settings.end()) settings.insert(settings.end(), found->values.begin(), found->values.end());
  }
  return settings;
}

}  // namespace pgwisp::catalog
