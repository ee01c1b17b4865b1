#pragma once

#include <atomic>
#include <map>

#include "runtime/latch.h"
#include "runtime/task.h"
#include "sql/context/session_rows.h"

namespace pgwisp {

class SessionDirectory;

/// The part of a session that other threads may reach: its key, its signals and what it is doing.
/// It is listed in the directory for as long as it lives. Only its own task calls the `note` functions.
class SessionLink {
 public:
  enum Signal : std::uint8_t {
    cancel = 1,
    terminate = 2,
    /// A reset of the database waits for the transaction.
    give_way = 4,
    /// The session's note to itself that its next message must fail, since it has given way between two.
    has_given_way = 8,
  };
  /// What an active session waits for.
  enum class Wait : std::uint8_t { nothing, sleep, pause };
  enum class State : std::uint8_t { active, idle, in_transaction, in_failed_transaction };

  /// Raises a fatal 53300 if there are too many sessions.
  SessionLink(SessionDirectory& directory, std::string client_address, int client_port,
              std::optional<Encryption> encryption = {}, std::size_t key_size = 4);
  SessionLink(const SessionLink&) = delete;
  SessionLink& operator=(const SessionLink&) = delete;
  ~SessionLink();

  std::int32_t process_id() const { return process_id_; }
  std::string_view secret_key() const { return secret_key_; }

  void send(Signal signal) noexcept;
  void wake() noexcept { task_.wake(); }
  int pending_signals() const { return signals_.load(std::memory_order_relaxed); }
  /// Clears it, and returns whether it was pending.
  bool take(Signal signal) { return (signals_.fetch_and(~signal) & signal) != 0; }

  void note_identity(Oid database, Oid user, std::string_view application_name);
  void note_statement(std::string_view text, std::int64_t start);
  void note_state(State state, std::int64_t since) {
    state_.store(state, std::memory_order_relaxed);
    state_change_.store(since, std::memory_order_relaxed);
  }
  bool is_active() const { return state_.load(std::memory_order_relaxed) == State::active; }
  /// 0 when it ends.
  void note_transaction(std::int64_t start) { transaction_start_.store(start, std::memory_order_relaxed); }
  void note_tracking(bool is_tracked) { is_tracked_.store(is_tracked, std::memory_order_relaxed); }
  void note_wait(Wait wait) { wait_.store(wait, std::memory_order_relaxed); }

 private:
  friend class SessionDirectory;

  ActivityRow activity() const;
  /// Only its own task changes the text, so that may read it without the latch.
  std::string_view own_query() const PGWISP_UNCHECKED_LATCHING { return identity_.query; }

  SessionDirectory& directory_;
  Task& task_;
  std::int32_t process_id_ = 0;
  std::string secret_key_;
  std::atomic<std::uint8_t> signals_{0};
  std::atomic<State> state_{State::idle};
  std::atomic<bool> is_tracked_{true};
  std::atomic<Wait> wait_{Wait::nothing};
  std::atomic<std::int64_t> state_change_{0};
  std::atomic<std::int64_t> query_start_{0};
  std::atomic<std::int64_t> transaction_start_{0};
  mutable Latch<LatchRank::session_activity> mutex_;
  /// It also holds the statement's text.
  ActivityRow identity_ PGWISP_GUARDED_BY(mutex_);
};

/// Shows a wait to other sessions for as long as it lives.
class ShownWait {
 public:
  ShownWait(SessionLink& link, SessionLink::Wait wait) : link_(link) { link_.note_wait(wait); }
  ShownWait(const ShownWait&) = delete;
  ShownWait& operator=(const ShownWait&) = delete;
  ~ShownWait() { link_.note_wait(SessionLink::Wait::nothing); }

 private:
  SessionLink& link_;
};

/// The live sessions of one server. Any thread may use it.
class SessionDirectory {
 public:
  explicit SessionDirectory(std::size_t max_sessions) : max_sessions_(max_sessions) {}

  std::vector<ActivityRow> activity() const;
  /// The role that the session logged in as; nothing if there is no such session.
  std::optional<Oid> user_of(std::int32_t process_id) const;
  /// Returns whether there was such a session, with that key if one is given.
  bool signal(std::int32_t process_id, SessionLink::Signal signal, std::optional<std::string_view> secret_key = {});
  /// Also refuses later sessions.
  void terminate_all();

 private:
  friend class SessionLink;

  void add(SessionLink& link);
  void remove(const SessionLink& link);

  static constexpr std::int32_t first_process_id = 1001;

  const std::size_t max_sessions_;
  mutable Latch<LatchRank::sessions> mutex_;
  std::map<std::int32_t, SessionLink*> links_ PGWISP_GUARDED_BY(mutex_);
  std::int32_t next_process_id_ PGWISP_GUARDED_BY(mutex_) = first_process_id;
  bool is_closed_ PGWISP_GUARDED_BY(mutex_) = false;
};

}  // namespace pgwisp
