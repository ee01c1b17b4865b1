#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sql/exec/write/after_queue.h"
#include "storage/transaction.h"

namespace pgwisp {

class RunContext;
class TransactionResources;

struct TransactionModes {
  /// In the order of the choices of `transaction_isolation`.
  enum Level : std::uint8_t { serializable, repeatable_read, read_committed, read_uncommitted };
  Level level = read_committed;
  bool read_only = false;
  bool deferrable = false;
};

/// A session's transaction state machine. It moves storage, the catalog, settings, portals, deferred checks
/// and notifications through begin, savepoint, commit and rollback together.
class TransactionControl {
 public:
  enum class State : std::uint8_t {
    idle,
    /// Begun by a statement, and ended by Sync or by the end of a simple query.
    implicit,
    block,
    /// An error has undone the block's work since its last savepoint, or all of it.
    failed,
  };

  explicit TransactionControl(RunContext& session);
  ~TransactionControl();

  State state() const { return state_; }
  bool is_idle() const { return state_ == State::idle; }
  bool has_failed() const { return state_ == State::failed; }
  const TransactionModes& modes() const { return modes_; }
  std::int64_t start_time() const { return start_time_; }

  /// Begins a transaction if none is open, and catches up with the catalog.
  void start_statement();
  /// Commits at once if the statement must be a transaction of its own, and makes the reset that it has asked for.
  void finish_statement();
  /// The statements of one simple query act as a block, for as long as this is set.
  void set_implicit_block(bool is_implicit_block) { is_implicit_block_ = is_implicit_block; }
  /// A statement that a routine runs acts as part of a block too.
  void enter_routine() { ++routine_depth_; }
  void leave_routine() { --routine_depth_; }
  bool is_in_routine() const { return routine_depth_ > 0; }
  bool acts_as_block() const { return state_ == State::block || is_implicit_block_ || routine_depth_ > 0; }
  void commit_implicit() {
    if (state_ == State::implicit) commit();
  }
  /// From here on an error ends the whole transaction, rather than leave a failed block.
  void leave_block() {
    state_ = State::implicit;
    savepoints_.clear();
  }
  /// Call after any error.
  void fail() noexcept;
  /// Ends any transaction, undoing all its work.
  void roll_back() noexcept;
  /// Above READ COMMITTED, fixes what the transaction sees. Call it before a statement waits for any lock.
  void pin_snapshot();

  /// See `SessionAccess::request_reset`. The transaction loses its work in the database, and goes on.
  void request_reset();
  /// If another session's reset waits for the transaction, that fails with 40001: at once in a message, and otherwise
  /// it is rolled back now and its client told later.
  void give_way_to_reset(bool is_in_message);

  void begin_block();
  /// Returns whether it committed, which a failed block does not.
  bool end_block(bool commits, bool chains);
  /// PREPARE TRANSACTION, which ends the block even when it fails. Returns false if there was nothing to prepare.
  bool prepare_block(std::string_view name);
  /// SET TRANSACTION SNAPSHOT.
  void import_snapshot(std::string_view name);
  TransactionResources& resources();
  void define_savepoint(std::string_view name);
  void release_savepoint(std::string_view name);
  void roll_back_to_savepoint(std::string_view name);

  /// A savepoint of a routine, which ends it in the order of making, in or out of a block.
  void begin_subtransaction();
  void commit_subtransaction() noexcept;
  void roll_back_subtransaction() noexcept;
  /// COMMIT or ROLLBACK in a procedure that runs outside any block. The next transaction begins at once.
  void restart(bool commits, bool chains);
  /// For a statement that has passed `require_no_block`: commits its work so far, and lets it go on.
  void commit_step();
  /// Changes whenever locks may have been released: at each rollback and each commit.
  std::uint64_t epoch() const { return epoch_; }

  /// `transaction_timeout`. A transaction that is open and had none gets it from now on.
  void set_timeout(int milliseconds);

  /// These raise 25001 for a change that comes too late.
  void set_level(TransactionModes::Level level);
  void set_read_only(bool read_only);
  void set_deferrable(bool deferrable);

  /// Raises 25P02.
  void require_not_failed() {
    if (has_failed()) [[unlikely]]
      refuse_in_failed_block();
  }
  void require_block(std::string_view command) const;
  void warn_unless_block(std::string_view command) const;
  void require_no_block(std::string_view command);

 private:
  struct Savepoint {
    std::string name;
    storage::Savepoint storage;
    std::size_t catalog;
    AfterQueue::Mark after_queue;
    std::size_t settings;
    std::size_t notifications;
    std::uint64_t portals;
    std::size_t large_objects;
    bool read_only;
  };

  /// Whether a reset has ended the block, and whether its client has heard.
  enum class Loss : std::uint8_t { none, untold, told };

  void begin(const TransactionModes& modes);
  void commit();
  void end() noexcept;
  void push_savepoint(std::string_view name);
  void undo_to(const Savepoint& savepoint) noexcept;
  std::size_t find_savepoint(std::string_view name, std::string_view command) const;
  void apply_modes();
  void reset_database();
  [[noreturn]] void refuse_in_failed_block();

  RunContext& session_;
  State state_ = State::idle;
  TransactionModes modes_;
  /// As they were before BEGIN or SET TRANSACTION changed them, which a failure undoes.
  TransactionModes initial_modes_;
  std::int64_t start_time_ = 0;
  std::vector<Savepoint> savepoints_;
  std::unique_ptr<TransactionResources> resources_;
  std::uint64_t epoch_ = 0;
  int routine_depth_ = 0;
  int timeout_ = 0;
  bool is_implicit_block_ = false;
  bool has_finished_statement_ = false;
  bool commits_after_statement_ = false;
  bool resets_after_statement_ = false;
  Loss loss_ = Loss::none;
};

}  // namespace pgwisp
