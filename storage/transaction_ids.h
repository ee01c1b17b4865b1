#pragma once

#include <cstdint>
#include <vector>

/// The ids of transactions, and what became of the latest ones. They belong to the process, and any thread may use
/// them.
namespace pgwisp::storage {

class Database;
class LockManager;
class Snapshot;

/// A snapshot in PostgreSQL's terms.
struct IdSnapshot {
  /// All earlier transactions had ended.
  std::uint64_t first_running = 0;
  /// Neither this one had ended, nor any later one.
  std::uint64_t end = 0;
  /// Those in between that had not, in order, but for the snapshot's own.
  std::vector<std::uint64_t> running;
};

enum class TransactionFate : std::uint8_t { running, committed, aborted, forgotten, future };

std::uint64_t take_transaction_id() noexcept;
/// Goes on from the ids of an earlier process. No transaction may be running.
void skip_transaction_ids_before(std::uint64_t id) noexcept;
/// For each tick of the database's clock, under its commit latch. The id is 0 if the transaction has none.
void note_commit(const Database& database, std::uint64_t id) noexcept;
void note_abort(std::uint64_t id) noexcept;

/// Raises 72000 if so many have committed since the snapshot that they are forgotten.
IdSnapshot ids_of(const Snapshot& snapshot, const LockManager& locks);
TransactionFate fate_of(std::uint64_t id, const LockManager& locks);

}  // namespace pgwisp::storage
