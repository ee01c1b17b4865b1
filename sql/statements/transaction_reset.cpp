// What a reset of a fork does to the transaction that asks for it, and to the others.
#include <utility>

#include "catalog/cluster/database.h"
#include "sql/context/directory.h"
#include "sql/context/fork_reset.h"
#include "sql/context/notifications.h"
#include "sql/context/session_access.h"
#include "sql/context/transaction_resources.h"
#include "sql/statements/run_context.h"
#include "sql/statements/transaction_control.h"

namespace pgwisp {

void TransactionControl::request_reset() {
  if (is_in_routine())
    throw SqlError(SqlState::active_sql_transaction, "pgwisp_reset() cannot be executed from a function");
  resets_after_statement_ = true;
}

void TransactionControl::reset_database() {
  resets_after_statement_ = false;
  // Should it fail, the whole transaction does.
  const std::vector<Savepoint> savepoints = std::exchange(savepoints_, {});
  session_.portals().drop_since(0);
  resources_.reset();
  session_.after_queue().clear();
  session_.own_session().listener().roll_back_to(0);
  session_.transaction().rollback();
  session_.catalog().end();
  ++epoch_;

  reset_fork(session_.catalog().connection().database(), session_.own_session().instance());

  session_.transaction().begin();
  session_.catalog().begin();
  apply_modes();
  for (const Savepoint& earlier : savepoints) {
    push_savepoint(earlier.name);
    savepoints_.back().settings = earlier.settings;
    savepoints_.back().read_only = earlier.read_only;
  }
}

void TransactionControl::give_way_to_reset(bool is_in_message) {
  // The signal may be meant for a transaction that has ended since.
  if (!session_.transaction().is_open() || session_.catalog().connection().database().waiting_resets == 0) return;
  if (is_in_message) throw lost_to_reset();
  const State state = state_;
  session_.portals().fail_running();
  roll_back();
  if (state == State::implicit) return session_.own_session().link().send(SessionLink::has_given_way);
  state_ = State::failed;
  loss_ = state == State::failed ? Loss::told : Loss::untold;
}

}  // namespace pgwisp
