#include "sql/context/directory.h"

#include <limits>

#include "base/sql_error.h"
#include "protocol/crypto.h"
#include "runtime/random.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

std::optional<std::int64_t> time_if_set(const std::atomic<std::int64_t>& time) {
  const std::int64_t value = time.load(std::memory_order_relaxed);
  return value == 0 ? std::nullopt : std::optional(value);
}

}  // namespace

SessionLink::SessionLink(SessionDirectory& directory, std::string client_address, int client_port,
                         std::optional<Encryption> encryption, std::size_t key_size)
    : directory_(directory),
      task_(current_task()),
      secret_key_(unpredictable_bytes(key_size)),
      identity_{.client_address = std::move(client_address),
                .client_port = client_port,
                .backend_start = current_timestamp(),
                .encryption = encryption} {
  directory_.add(*this);
}

SessionLink::~SessionLink() { directory_.remove(*this); }

void SessionLink::send(Signal signal) noexcept {
  signals_.fetch_or(signal);
  task_.wake();
}

void SessionLink::note_identity(Oid database, Oid user, std::string_view application_name) {
  const Hold lock(mutex_);
  identity_.database = database;
  identity_.user = user;
  identity_.application_name = application_name;
}

void SessionLink::note_statement(std::string_view text, std::int64_t start) {
  query_start_.store(start, std::memory_order_relaxed);
  note_state(State::active, start);
  if (text == own_query()) return;
  const Hold lock(mutex_);
  identity_.query = text;
}

ActivityRow SessionLink::activity() const {
  static constexpr std::string_view state_names[] = {"active", "idle", "idle in transaction",
                                                     "idle in transaction (aborted)"};
  const Hold lock(mutex_);
  ActivityRow row = identity_;
  row.process_id = process_id_;
  const State state = state_.load(std::memory_order_relaxed);
  row.state = state_names[static_cast<int>(state)];
  row.state_change = time_if_set(state_change_);
  row.query_start = time_if_set(query_start_);
  row.transaction_start = time_if_set(transaction_start_);
  if (!is_tracked_.load(std::memory_order_relaxed)) {
    row.state = "disabled";
    row.query = "";
    row.query_start = row.transaction_start = std::nullopt;
  }
  if (state != State::active) {
    row.wait_event_type = "Client";
    row.wait_event = "ClientRead";
  } else if (const Wait wait = wait_.load(std::memory_order_relaxed); wait != Wait::nothing) {
    row.wait_event_type = wait == Wait::sleep ? "Timeout" : "Extension";
    row.wait_event = wait == Wait::sleep ? "PgSleep" : "PgwispPause";
  }
  return row;
}

void SessionDirectory::add(SessionLink& link) {
  const Hold lock(mutex_);
  if (is_closed_) throw SqlError(SqlState::cannot_connect_now, "the database system is shutting down").fatal();
  if (links_.size() >= max_sessions_) {
    throw SqlError(SqlState::too_many_connections, "sorry, too many clients already").fatal();
  }
  do {
    link.process_id_ = next_process_id_;
    const bool wraps = next_process_id_ == std::numeric_limits<std::int32_t>::max();
    next_process_id_ = wraps ? first_process_id : next_process_id_ + 1;
  } while (!links_.emplace(link.process_id(), &link).second);
}

void SessionDirectory::remove(const SessionLink& link) {
  const Hold lock(mutex_);
  links_.erase(link.process_id());
}

std::vector<ActivityRow> SessionDirectory::activity() const {
  const Hold lock(mutex_);
  std::vector<ActivityRow> rows;
  rows.reserve(links_.size());
  for (const auto& [process_id, link] : links_) rows.push_back(link->activity());
  std::erase_if(rows, [](const ActivityRow& row) { return row.database == oid::none; });
  return rows;
}

std::optional<Oid> SessionDirectory::user_of(std::int32_t process_id) const {
  const Hold lock(mutex_);
  const auto found = links_.find(process_id);
  if (found == links_.end()) return std::nullopt;
  return found->second->activity().user;
}

bool SessionDirectory::signal(std::int32_t process_id, SessionLink::Signal signal,
                              std::optional<std::string_view> secret_key) {
  const Hold lock(mutex_);
  const auto found = links_.find(process_id);
  if (found == links_.end() || (secret_key && !protocol::equal_secrets(*secret_key, found->second->secret_key())))
    return false;
  found->second->send(signal);
  return true;
}

void SessionDirectory::terminate_all() {
  const Hold lock(mutex_);
  is_closed_ = true;
  for (const auto& [process_id, link] : links_) link->send(SessionLink::terminate);
}

}  // namespace pgwisp
