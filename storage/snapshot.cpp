#include "storage/snapshot.h"

#include "base/sql_error.h"
#include "storage/database.h"
#include "storage/rows/garbage_collector.h"
#include "storage/transaction.h"

namespace pgwisp::storage {
namespace {

void require_room_for_command(CommandNumber next) {
  if (next == ~CommandNumber{0})
    throw SqlError(SqlState::program_limit_exceeded, "cannot have more than 2^32-2 commands in a transaction");
}

}  // namespace

Snapshot::Snapshot(Transaction& transaction, Kind kind) : transaction_(transaction) {
  require_room_for_command(transaction.next_command_);
  GarbageCollector& garbage = transaction.database().garbage();
  if (kind == Kind::latest || transaction.isolation() == Isolation::read_committed) {
    garbage.add_reader(reader_);
  } else {
    if (!transaction.has_snapshot_) transaction.take_first_snapshot();
    garbage.add_reader_beside(reader_, transaction.reader_);
    serializable_ = transaction.serializable_ != nullptr;
  }
  if (kind == Kind::statement) transaction.has_snapshot_ = true;
  visibility_ = {reader_.time, pending_stamp(transaction.short_id(), 0), transaction.next_command_++};
  visibility_.lagging_writer |= transaction.database().lagging_writer(reader_.time);
}

Snapshot::Snapshot(const Snapshot& other)
    : transaction_(other.transaction_), visibility_(other.visibility_), serializable_(other.serializable_) {
  transaction_.database().garbage().add_reader_beside(reader_, other.reader_);
}

Snapshot::Snapshot(const Snapshot& earlier, SameCommits) : Snapshot(earlier) {
  require_room_for_command(transaction_.next_command_);
  // The transaction may have been given its id since.
  visibility_.own_first_stamp = pending_stamp(transaction_.short_id(), 0);
  visibility_.command = transaction_.next_command_++;
}

Snapshot::~Snapshot() { transaction_.database().garbage().remove_reader(reader_); }

}  // namespace pgwisp::storage
