// The functions about snapshots, and about what became of a transaction.
#include "catalog/cluster/cluster.h"
#include "catalog/transaction.h"
#include "sql/context/directory.h"
#include "sql/context/session_access.h"
#include "sql/context/statement_context.h"
#include "sql/context/transaction_resources.h"
#include "storage/transaction.h"
#include "types/define.h"
#include "types/snapshots/id_snapshot.h"

namespace pgwisp {
namespace {

template <Oid Type>
BytesOf<Type> current_snapshot(CallFrame& frame) {
  StatementContext& session = statement_context(frame);
  const storage::IdSnapshot& ids =
      session.own_session().resources().ids_of(session.snapshot(), session.catalog().cluster().locks());
  return pack_id_snapshot(frame.arena(), ids.first_running, ids.end, ids.running);
}

template <class Id>
std::optional<Text> transaction_status(CallFrame& frame, Id written) {
  const auto id = static_cast<std::uint64_t>(SqlValue<Id>::to_datum(written).integer());
  // PostgreSQL's ids for the rows that a database begins with, and for frozen ones.
  if (id == 1 || id == 2) return Text("committed");
  switch (storage::fate_of(id, statement_context(frame).catalog().cluster().locks())) {
    case storage::TransactionFate::running: return Text("in progress");
    case storage::TransactionFate::committed: return Text("committed");
    case storage::TransactionFate::aborted: return Text("aborted");
    case storage::TransactionFate::forgotten: return std::nullopt;
    case storage::TransactionFate::future: break;
  }
  throw SqlError(SqlState::invalid_parameter_value, "transaction ID {} is in the future", id);
}

Text export_snapshot(CallFrame& frame) {
  StatementContext& session = statement_context(frame);
  if (session.transaction().is_in_subtransaction())
    throw SqlError(SqlState::active_sql_transaction, "cannot export a snapshot from a subtransaction");
  SessionAccess& own = session.own_session();
  const bool is_read_only = session.setting("transaction_read_only") == "on";
  return frame.arena().copy(own.resources().export_snapshot(session.snapshot(), is_read_only, own.link().process_id()));
}

constexpr auto snapshot_functions =
    builtins(function<current_snapshot<oid::pg_snapshot>>("pg_current_snapshot").stable(),
             function<current_snapshot<oid::txid_snapshot>>("txid_current_snapshot").stable(),
             function<transaction_status<IntegerOf<oid::xid8, std::int64_t>>>("pg_xact_status").volatile_(),
             function<transaction_status<std::int64_t>>("txid_status").volatile_(),
             function<export_snapshot>("pg_export_snapshot").volatile_());

}  // namespace

extern constinit const Module session_snapshot_module{.functions = snapshot_functions};

}  // namespace pgwisp
