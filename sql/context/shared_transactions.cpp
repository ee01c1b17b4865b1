#include "sql/context/shared_transactions.h"

#include <algorithm>

#include "base/sql_error.h"
#include "catalog/cluster/cluster.h"
#include "catalog/cluster/prepared_changes.h"
#include "catalog/privileges.h"
#include "storage/database.h"
#include "storage/transaction.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_transaction_name_size = 199;

void require_separable_locks(const storage::LockOwner& locks) {
  const auto is_held_twice = [&](const storage::LockTag& tag) { return locks.holds_for_session(tag); };
  if (!std::ranges::any_of(locks.transaction_tags(), is_held_twice)) return;
  throw SqlError(SqlState::feature_not_supported,
                 "cannot PREPARE while holding both session-level and transaction-level locks on the same object");
}

}  // namespace

struct PreparedTransactions::Entry {
  Entry(std::string_view name, catalog::Transaction& catalog)
      : changes(catalog),
        row{std::string(name), catalog.storage().id(), current_timestamp(), catalog.role(), catalog.database().oid},
        keeper(catalog.cluster().locks(), catalog.storage().database(), 0) {}

  catalog::PreparedChanges changes;
  const PreparedTransactionRow row;
  storage::Transaction keeper;
  /// A session is preparing or finishing it, and only that one may use the rest.
  bool is_busy = true;
};

PreparedTransactions::PreparedTransactions(std::size_t capacity) : capacity_(capacity) {}

PreparedTransactions::~PreparedTransactions() = default;

void PreparedTransactions::prepare(std::string_view name, catalog::Transaction& catalog) {
  auto made = std::make_unique<Entry>(name, catalog);
  if (name.size() > max_transaction_name_size)
    throw SqlError(SqlState::invalid_parameter_value, "transaction identifier \"{}\" is too long", name);
  Entry& entry = reserve(std::move(made));
  try {
    require_separable_locks(catalog.storage().locks());
    catalog.storage().prepare_commit();
  } catch (...) {
    remove(entry);
    throw;
  }
  catalog.storage().hand_over_to(entry.keeper);
  release(entry);
}

PreparedTransactions::Entry& PreparedTransactions::reserve(std::unique_ptr<Entry> entry) {
  if (capacity_ == 0) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "prepared transactions are disabled")
        .hint("Start the server with -c max_prepared_transactions=10, or more.");
  }
  const Hold hold(mutex_);
  const std::string_view name = entry->row.name;
  if (entries_.contains(name))
    throw SqlError(SqlState::duplicate_object, "transaction identifier \"{}\" is already in use", name);
  if (entries_.size() >= capacity_) {
    throw SqlError(SqlState::out_of_memory, "maximum number of prepared transactions reached")
        .hint("max_prepared_transactions is {}.", capacity_);
  }
  return *(entries_[name] = std::move(entry));
}

void PreparedTransactions::finish(std::string_view name, bool commits, const catalog::Transaction& catalog) {
  Entry& entry = claim(name, catalog);
  const storage::Publication publication = catalog.storage().database().begin_publication();
  try {
    if (commits) entry.changes.publish();
  } catch (...) {
    release(entry);
    throw;
  }
  commits ? entry.keeper.commit() : entry.keeper.rollback();
  remove(entry);
}

void PreparedTransactions::roll_back_all(Oid database) {
  const auto is_free = [&](const auto& named) {
    return !named.second->is_busy && named.second->row.database == database;
  };
  for (;;) {
    Hold hold(mutex_);
    const auto found = std::ranges::find_if(entries_, is_free);
    if (found == entries_.end()) return;
    Entry& entry = *found->second;
    entry.is_busy = true;
    hold.unlock();
    entry.keeper.rollback();
    remove(entry);
  }
}

PreparedTransactions::Entry& PreparedTransactions::claim(std::string_view name, const catalog::Transaction& catalog) {
  const bool is_superuser = catalog::is_superuser(catalog, catalog.role());
  const Hold hold(mutex_);
  const auto found = entries_.find(name);
  if (found == entries_.end())
    throw SqlError(SqlState::undefined_object, "prepared transaction with identifier \"{}\" does not exist", name);
  Entry& entry = *found->second;
  if (entry.is_busy)
    throw SqlError(SqlState::object_not_in_prerequisite_state, "prepared transaction with identifier \"{}\" is busy",
                   name);
  if (entry.row.owner != catalog.role() && !is_superuser) {
    throw SqlError(SqlState::insufficient_privilege, "permission denied to finish prepared transaction")
        .hint("Only a superuser, or the user who prepared it, may do that.");
  }
  if (entry.row.database != catalog.database().oid) {
    throw SqlError(SqlState::feature_not_supported, "prepared transaction belongs to another database")
        .hint("Finish it from a connection to that database.");
  }
  entry.is_busy = true;
  return entry;
}

void PreparedTransactions::release(Entry& entry) noexcept {
  const Hold hold(mutex_);
  entry.is_busy = false;
}

void PreparedTransactions::remove(const Entry& entry) noexcept {
  std::unique_ptr<Entry> freed_afterwards;
  const Hold hold(mutex_);
  freed_afterwards = std::move(entries_.extract(entry.row.name).mapped());
}

std::vector<PreparedTransactionRow> PreparedTransactions::rows() const {
  std::vector<PreparedTransactionRow> rows;
  const Hold hold(mutex_);
  for (const auto& [name, entry] : entries_) {
    if (!entry->is_busy) rows.push_back(entry->row);
  }
  std::ranges::sort(rows, {}, &PreparedTransactionRow::prepare_time);
  return rows;
}

std::string ExportedSnapshots::add(const Export& exported, std::int32_t process_id) {
  const Hold hold(mutex_);
  std::string name = fmt::format("{:08X}-{:08X}-1", process_id, ++last_number_);
  exports_.emplace(name, exported);
  return name;
}

void ExportedSnapshots::remove(const std::string& name) noexcept {
  const Hold hold(mutex_);
  exports_.erase(name);
}

void ExportedSnapshots::import(std::string_view name, storage::Transaction& transaction, bool is_read_only) {
  const auto refusal = [](std::string_view message) {
    return SqlError(SqlState::feature_not_supported, "{}", message);
  };
  const Hold hold(mutex_);
  const auto found = exports_.find(name);
  if (found == exports_.end())
    throw SqlError(SqlState::invalid_parameter_value, "invalid snapshot identifier: \"{}\"", name);
  const Export& source = found->second;
  if (transaction.isolation() == storage::Isolation::serializable) {
    if (!source.is_serializable)
      throw refusal("a serializable transaction cannot import a snapshot from a non-serializable transaction");
    if (source.is_read_only && !is_read_only)
      throw refusal("a non-read-only serializable transaction cannot import a snapshot from a read-only transaction");
  }
  if (&source.snapshot->transaction().database() != &transaction.database())
    throw refusal("cannot import a snapshot from a different database");
  transaction.adopt_snapshot(*source.snapshot);
}

}  // namespace pgwisp
