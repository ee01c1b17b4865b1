#include "sql/statements/transaction_control.h"

#include "catalog/activity/relation_counts.h"
#include "sql/context/directory.h"
#include "sql/context/fork_reset.h"
#include "sql/context/instance.h"
#include "sql/context/notifications.h"
#include "sql/context/session_access.h"
#include "sql/context/shared_transactions.h"
#include "sql/context/transaction_resources.h"
#include "sql/statements/run_context.h"
#include "sql/statements/utility_runner.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

SqlError outside_block(std::string_view command) {
  return {SqlState::no_active_sql_transaction, "{} can only be used in transaction blocks", command};
}

SqlError too_late(std::string_view message) { return {SqlState::active_sql_transaction, "{}", message}; }

SqlError unpreparable(std::string_view deed) {
  return {SqlState::feature_not_supported, "cannot PREPARE a transaction that has {}", deed};
}

}  // namespace

TransactionControl::TransactionControl(RunContext& session) : session_(session) {}

TransactionControl::~TransactionControl() = default;

void TransactionControl::start_statement() {
  session_.apply_settings();
  if (state_ == State::idle) {
    const Settings& settings = session_.settings();
    begin({static_cast<TransactionModes::Level>(settings.integer(Setting::default_transaction_isolation)),
           settings.integer(Setting::default_transaction_read_only) != 0,
           settings.integer(Setting::default_transaction_deferrable) != 0});
  }
  if (state_ != State::failed) session_.catalog().refresh();
}

void TransactionControl::finish_statement() {
  session_.release_spare_snapshot();
  if (resets_after_statement_) [[unlikely]]
    reset_database();
  has_finished_statement_ = state_ != State::idle;
  if (commits_after_statement_) commit();
}

void TransactionControl::begin(const TransactionModes& modes) {
  state_ = State::implicit;
  modes_ = initial_modes_ = modes;
  start_time_ = session_.statement_start();
  session_.own_session().link().note_transaction(start_time_);
  if (timeout_ != 0) session_.own_session().time_transaction(timeout_);
  session_.catalog().begin();
  session_.catalog().counts().begin_transaction(start_time_, session_.catalog().objects());
  session_.transaction().begin();
  if (modes_.level < TransactionModes::read_committed) apply_modes();
}

void TransactionControl::commit() {
  leave_block();
  session_.after_queue().run_deferred(session_);
  session_.portals().prepare_commit();
  // The query of a cursor that is being held may have written more.
  session_.after_queue().run_deferred(session_);
  if (session_.catalog().connection().has_commit_actions) session_.utilities().run_commit_actions();
  session_.release_spare_snapshot();
  resources_.reset();
  session_.own_session().listener().prepare_commit();
  session_.transaction().prepare_commit();
  {
    const storage::Publication publication = session_.catalog().publish();
    session_.transaction().commit();
  }
  session_.portals().commit();
  session_.settings().commit();
  end();
  try {
    session_.own_session().listener().commit();
  } catch (const std::bad_alloc&) {
    // A mere error would say that nothing was committed.
    throw SqlError(SqlState::out_of_memory, "out of memory")
        .detail("The transaction was committed, but not all of its LISTEN and NOTIFY took effect.")
        .fatal();
  }
}

void TransactionControl::roll_back() noexcept {
  session_.portals().drop_since(0);
  session_.release_spare_snapshot();
  resources_.reset();
  session_.transaction().rollback();
  session_.settings().roll_back_to(0);
  session_.own_session().listener().roll_back_to(0);
  savepoints_.clear();
  end();
}

void TransactionControl::end() noexcept {
  session_.catalog().end();
  session_.after_queue().clear();
  session_.own_session().link().note_transaction(0);
  if (timeout_ != 0) session_.own_session().time_transaction(0);
  state_ = State::idle;
  ++epoch_;
  has_finished_statement_ = false;
  commits_after_statement_ = resets_after_statement_ = false;
  loss_ = Loss::none;
}

void TransactionControl::fail() noexcept {
  is_implicit_block_ = resets_after_statement_ = false;
  session_.portals().fail_running();
  if (state_ == State::idle || state_ == State::failed) return;
  const bool stays_in_block = state_ == State::block;
  if (savepoints_.empty()) {
    roll_back();
    modes_ = initial_modes_;
  } else {
    undo_to(savepoints_.back());
  }
  if (stays_in_block) state_ = State::failed;
}

void TransactionControl::undo_to(const Savepoint& savepoint) noexcept {
  ++epoch_;
  session_.portals().drop_since(savepoint.portals);
  // The statement that called a routine may be reading with it.
  if (!is_in_routine()) session_.release_spare_snapshot();
  if (resources_ != nullptr)
    resources_->close_large_objects(
        [&](const OpenLargeObject& open) { return open.serial >= savepoint.large_objects; });
  session_.after_queue().rollback_to(savepoint.after_queue);
  session_.transaction().rollback_to(savepoint.storage);
  session_.catalog().rollback_to(savepoint.catalog);
  session_.settings().roll_back_to(savepoint.settings);
  session_.own_session().listener().roll_back_to(savepoint.notifications);
  modes_.read_only = savepoint.read_only;
}

void TransactionControl::pin_snapshot() {
  if (modes_.level >= TransactionModes::read_committed || session_.transaction().has_snapshot()) return;
  const storage::Snapshot first(session_.transaction());
}

void TransactionControl::begin_block() {
  if (state_ == State::block) {
    session_.warn(SqlState::active_sql_transaction, "there is already a transaction in progress");
  }
  state_ = State::block;
}

bool TransactionControl::end_block(bool commits, bool chains) {
  if (state_ == State::implicit) {
    if (chains) throw outside_block(commits ? "COMMIT AND CHAIN" : "ROLLBACK AND CHAIN");
    session_.warn(SqlState::no_active_sql_transaction, "there is no transaction in progress");
  }
  if (commits && loss_ == Loss::untold) {
    roll_back();
    throw lost_to_reset();
  }
  commits = commits && state_ != State::failed;
  const TransactionModes modes = modes_;
  if (commits) {
    commit();
  } else {
    roll_back();
  }
  if (chains) {
    begin(modes);
    state_ = State::block;
  }
  return commits;
}

bool TransactionControl::prepare_block(std::string_view name) {
  if (state_ == State::failed || !acts_as_block()) {
    end_block(true, false);
    return false;
  }
  if (state_ == State::implicit)
    session_.warn(SqlState::no_active_sql_transaction, "there is no transaction in progress");
  state_ = State::implicit;
  savepoints_.clear();
  session_.after_queue().run_deferred(session_);
  if (session_.portals().has_cursor_to_hold()) throw unpreparable("created a cursor WITH HOLD");
  session_.portals().prepare_commit();
  session_.release_spare_snapshot();
  if (resources_ != nullptr && resources_->has_exports()) throw unpreparable("exported snapshots");
  resources_.reset();
  SessionAccess& own = session_.own_session();
  if (own.listener().mark() != 0) throw unpreparable("executed LISTEN, UNLISTEN, or NOTIFY");
  own.instance().prepared_transactions().prepare(name, session_.catalog());
  session_.settings().commit();
  end();
  return true;
}

void TransactionControl::import_snapshot(std::string_view name) {
  storage::Transaction& transaction = session_.transaction();
  if (transaction.has_snapshot() || transaction.id_if_assigned() != 0 || !savepoints_.empty())
    throw too_late("SET TRANSACTION SNAPSHOT must be called before any query");
  if (modes_.level >= TransactionModes::read_committed) {
    throw SqlError(SqlState::feature_not_supported,
                   "a snapshot-importing transaction must have isolation level SERIALIZABLE or REPEATABLE READ");
  }
  if (modes_.level == TransactionModes::serializable && modes_.read_only && modes_.deferrable)
    throw SqlError(SqlState::feature_not_supported,
                   "a snapshot-importing transaction must not be READ ONLY DEFERRABLE");
  session_.own_session().instance().exported_snapshots().import(name, transaction, modes_.read_only);
}

TransactionResources& TransactionControl::resources() {
  if (resources_ == nullptr)
    resources_ = std::make_unique<TransactionResources>(session_.own_session().instance().exported_snapshots());
  return *resources_;
}

void TransactionControl::define_savepoint(std::string_view name) {
  if (state_ != State::block) throw outside_block("SAVEPOINT");
  push_savepoint(name);
}

void TransactionControl::push_savepoint(std::string_view name) {
  session_.transaction().enter_subtransaction(savepoints_.size());
  savepoints_.push_back({std::string(name), session_.transaction().savepoint(), session_.catalog().savepoint(),
                         session_.after_queue().mark(), session_.settings().mark(),
                         session_.own_session().listener().mark(), session_.portals().mark(),
                         resources_ != nullptr ? resources_->opened_count() : 0, modes_.read_only});
}

std::size_t TransactionControl::find_savepoint(std::string_view name, std::string_view command) const {
  if (state_ == State::implicit) throw outside_block(command);
  for (std::size_t index = savepoints_.size(); index-- > 0;) {
    if (savepoints_[index].name == name) return index;
  }
  throw SqlError(SqlState::invalid_savepoint_specification, "savepoint \"{}\" does not exist", name);
}

void TransactionControl::release_savepoint(std::string_view name) {
  const std::size_t index = find_savepoint(name, "RELEASE SAVEPOINT");
  modes_.read_only = savepoints_[index].read_only;
  savepoints_.resize(index);
  session_.transaction().leave_subtransactions(index);
}

void TransactionControl::roll_back_to_savepoint(std::string_view name) {
  if (loss_ != Loss::none) {
    loss_ = Loss::told;
    throw lost_to_reset();
  }
  savepoints_.resize(find_savepoint(name, "ROLLBACK TO SAVEPOINT") + 1);
  undo_to(savepoints_.back());
  session_.transaction().enter_subtransaction(savepoints_.size() - 1);
  state_ = State::block;
}

void TransactionControl::begin_subtransaction() { push_savepoint({}); }

void TransactionControl::commit_subtransaction() noexcept {
  modes_.read_only = savepoints_.back().read_only;
  savepoints_.pop_back();
  session_.transaction().leave_subtransactions(savepoints_.size());
}

void TransactionControl::roll_back_subtransaction() noexcept {
  undo_to(savepoints_.back());
  savepoints_.pop_back();
  session_.transaction().leave_subtransactions(savepoints_.size());
}

void TransactionControl::restart(bool commits, bool chains) {
  const TransactionModes modes = modes_;
  if (commits) {
    commit();
  } else {
    roll_back();
  }
  if (chains) begin(modes);
  start_statement();
  start_time_ = current_timestamp();
  session_.own_session().link().note_transaction(start_time_);
}

void TransactionControl::commit_step() {
  restart(true, false);
  commits_after_statement_ = true;
}

void TransactionControl::set_timeout(int milliseconds) {
  timeout_ = milliseconds;
  if (milliseconds == 0 || state_ == State::implicit || state_ == State::block)
    session_.own_session().time_transaction(milliseconds);
}

void TransactionControl::set_level(TransactionModes::Level level) {
  if (level == modes_.level) return;
  if (session_.transaction().has_snapshot()) {
    throw too_late("SET TRANSACTION ISOLATION LEVEL must be called before any query");
  }
  if (!savepoints_.empty()) throw too_late("SET TRANSACTION ISOLATION LEVEL must not be called in a subtransaction");
  modes_.level = level;
  apply_modes();
}

void TransactionControl::set_read_only(bool read_only) {
  if (modes_.read_only && !read_only) {
    if (!savepoints_.empty()) throw too_late("cannot set transaction read-write mode inside a read-only transaction");
    if (session_.transaction().has_snapshot())
      throw too_late("transaction read-write mode must be set before any query");
  }
  modes_.read_only = read_only;
  if (savepoints_.empty() && !session_.transaction().has_snapshot()) apply_modes();
}

void TransactionControl::set_deferrable(bool deferrable) {
  if (!savepoints_.empty()) throw too_late("SET TRANSACTION [NOT] DEFERRABLE cannot be called within a subtransaction");
  if (session_.transaction().has_snapshot()) {
    throw too_late("SET TRANSACTION [NOT] DEFERRABLE must be called before any query");
  }
  modes_.deferrable = deferrable;
  apply_modes();
}

void TransactionControl::apply_modes() {
  using enum storage::Isolation;
  constexpr storage::Isolation isolations[] = {serializable, repeatable_read, read_committed, read_committed};
  session_.transaction().set_isolation(isolations[modes_.level], modes_.read_only, modes_.deferrable);
}

void TransactionControl::refuse_in_failed_block() {
  if (loss_ == Loss::untold) {
    loss_ = Loss::told;
    throw lost_to_reset();
  }
  throw SqlError(SqlState::in_failed_sql_transaction,
                 "current transaction is aborted, commands ignored until end of transaction block");
}

void TransactionControl::require_block(std::string_view command) const {
  if (!acts_as_block()) throw outside_block(command);
}

void TransactionControl::warn_unless_block(std::string_view command) const {
  if (!acts_as_block()) session_.warn(SqlState::no_active_sql_transaction, outside_block(command).what());
}

void TransactionControl::require_no_block(std::string_view command) {
  if (routine_depth_ > 0)
    throw SqlError(SqlState::active_sql_transaction, "{} cannot be executed from a function", command);
  if (acts_as_block()) {
    throw SqlError(SqlState::active_sql_transaction, "{} cannot run inside a transaction block", command);
  }
  if (has_finished_statement_) {
    throw SqlError(SqlState::active_sql_transaction, "{} cannot be executed within a pipeline", command);
  }
  commits_after_statement_ = true;
}

}  // namespace pgwisp
