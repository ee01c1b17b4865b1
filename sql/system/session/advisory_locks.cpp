#include "base/sql_error.h"
#include "catalog/cluster/connection.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "storage/transaction.h"
#include "types/define.h"

namespace pgwisp {
namespace {

using storage::LockMode;

/// The functions for one form of key: one bigint, or two integers.
template <LockMode Mode, class... Key>
struct AdvisoryLock {
  static storage::LockOwner& locks(CallFrame& frame) { return statement_context(frame).transaction().locks(); }
  static storage::LockTag tag(CallFrame& frame, Key... key) {
    return storage::LockTag::advisory(statement_context(frame).catalog().connection().database_oid(), key...);
  }

  static Void lock(CallFrame& frame, Key... key) {
    locks(frame).acquire_for_session(tag(frame, key...), Mode);
    return {};
  }
  static bool try_lock(CallFrame& frame, Key... key) {
    return locks(frame).acquire_for_session(tag(frame, key...), Mode, false);
  }
  static Void lock_for_transaction(CallFrame& frame, Key... key) {
    locks(frame).acquire(tag(frame, key...), Mode);
    return {};
  }
  static bool try_lock_for_transaction(CallFrame& frame, Key... key) {
    return locks(frame).try_acquire(tag(frame, key...), Mode);
  }
  static bool unlock(CallFrame& frame, Key... key) {
    if (locks(frame).release_for_session(tag(frame, key...), Mode)) return true;
    statement_context(frame).warn(SqlState::warning,
                                  fmt::format("you don't own a lock of type {}", storage::lock_mode_name(Mode)));
    return false;
  }
};

template <class... Key>
constexpr auto functions_for_key() {
  using Exclusive = AdvisoryLock<LockMode::exclusive, Key...>;
  using Shared = AdvisoryLock<LockMode::share, Key...>;
  return builtins(function<Exclusive::lock>("pg_advisory_lock").volatile_(),
                  function<Shared::lock>("pg_advisory_lock_shared").volatile_(),
                  function<Exclusive::try_lock>("pg_try_advisory_lock").volatile_(),
                  function<Shared::try_lock>("pg_try_advisory_lock_shared").volatile_(),
                  function<Exclusive::lock_for_transaction>("pg_advisory_xact_lock").volatile_(),
                  function<Shared::lock_for_transaction>("pg_advisory_xact_lock_shared").volatile_(),
                  function<Exclusive::try_lock_for_transaction>("pg_try_advisory_xact_lock").volatile_(),
                  function<Shared::try_lock_for_transaction>("pg_try_advisory_xact_lock_shared").volatile_(),
                  function<Exclusive::unlock>("pg_advisory_unlock").volatile_(),
                  function<Shared::unlock>("pg_advisory_unlock_shared").volatile_());
}

Void unlock_all(CallFrame& frame) {
  statement_context(frame).transaction().locks().release_session_locks(storage::LockKind::advisory);
  return {};
}

constexpr auto advisory_functions =
    builtins(functions_for_key<std::int64_t>(), functions_for_key<std::int32_t, std::int32_t>(),
             function<unlock_all>("pg_advisory_unlock_all").volatile_());

}  // namespace

extern constinit const Module advisory_lock_module{.functions = advisory_functions};

}  // namespace pgwisp
