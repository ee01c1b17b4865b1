#pragma once

#include "base/assertion.h"
#include "types/call_context.h"
#include "types/call_frame.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}
namespace storage {
class Snapshot;
class Transaction;
}  // namespace storage

enum class SqlState : std::uint64_t;
class AfterQueue;
class ClientChannel;
class RoutineCalls;
class SessionAccess;
class Settings;

/// What a statement may use of its session while it is bound, planned and run.
class StatementContext : public CallContext {
 public:
  /// The catalog as this transaction sees and changes it, with name resolution, locks and stores.
  virtual catalog::Transaction& catalog() = 0;
  virtual storage::Transaction& transaction() = 0;
  /// What the statement that is running, or the portal that is being resumed, reads with.
  virtual const storage::Snapshot& snapshot() = 0;
  /// Makes `snapshot` give another one, for a nested statement, and returns the one to put back. Either may be null.
  virtual const storage::Snapshot* exchange_snapshot(const storage::Snapshot* snapshot) noexcept = 0;
  virtual AfterQueue& after_queue() = 0;
  virtual ClientChannel& client() = 0;
  virtual Settings& settings() = 0;
  virtual RoutineCalls& routine_calls() = 0;
  virtual SessionAccess& own_session() = 0;

  /// The role whose privileges apply, and the one that connected or was set by SET SESSION AUTHORIZATION.
  virtual Oid current_user() const = 0;
  virtual Oid session_user() const = 0;
  /// The role that a SECURITY DEFINER routine or the like has made the current user; or none.
  virtual Oid definer() const = 0;
  virtual void set_definer(Oid role) noexcept = 0;
  /// What SHOW gives for a setting, which must exist.
  virtual std::string setting(std::string_view name) const = 0;
  /// Whether `session_replication_role` is `replica`, which switches off ordinary triggers and foreign keys.
  virtual bool is_replica() const = 0;
  /// Raises 25006 in a read-only transaction. `command` is named in the message, as "INSERT" or "nextval()".
  virtual void require_writable(std::string_view command) const = 0;
  /// Raises 25001 unless the statement is a transaction of its own, which then commits as soon as it ends.
  virtual void require_no_transaction_block(std::string_view command) = 0;
  /// Whether an open cursor or portal of the session reads the relation, in which case DDL on it raises 55006.
  virtual bool is_in_use(Oid relation) const = 0;

  void warn(SqlState state, std::string message);
  /// Raises 42501 during a `RestrictedOperation`. `action` is named in the message, as "create temporary table".
  void require_unrestricted(std::string_view action) const;

 protected:
  ~StatementContext() = default;

 private:
  friend class RestrictedOperation;
  int restrictions_ = 0;
};

/// For the built-ins of sql/, which are only ever called by a statement.
inline StatementContext& statement_context(CallFrame& frame) {
  PGWISP_ASSERT(dynamic_cast<StatementContext*>(&frame.context()) != nullptr, "a statement makes this call");
  return static_cast<StatementContext&>(frame.context());
}

/// Makes a role the current user for as long as it lives.
class ActingAs {
 public:
  ActingAs(Oid role, StatementContext& context) : context_(context), outer_(context.definer()) {
    context.set_definer(role);
  }
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;
  ~ActingAs() { context_.set_definer(outer_); }

 private:
  StatementContext& context_;
  Oid outer_;
};

/// Runs an owner's code as that owner, for somebody else. The code may leave nothing behind that would run afterwards.
class RestrictedOperation {
 public:
  RestrictedOperation(Oid owner, StatementContext& context) : owner_(owner, context), context_(context) {
    ++context.restrictions_;
  }
  RestrictedOperation(const RestrictedOperation&) = delete;
  RestrictedOperation& operator=(const RestrictedOperation&) = delete;
  ~RestrictedOperation() { --context_.restrictions_; }

 private:
  ActingAs owner_;
  StatementContext& context_;
};

}  // namespace pgwisp
