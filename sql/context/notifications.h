#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "runtime/latch.h"
#include "types/oid.h"

namespace pgwisp {

class Listener;
class SessionLink;

struct Notification {
  std::int32_t sender = 0;
  std::string channel;
  std::string payload;
};

/// Who listens on which channel of which database.
class NotificationHub {
 private:
  friend class Listener;

  Latch<LatchRank::notifications> mutex_;
  std::map<std::pair<Oid, std::string>, std::set<Listener*>> listeners_ PGWISP_GUARDED_BY(mutex_);
};

/// One session's LISTEN, UNLISTEN and NOTIFY, which take effect when its transaction commits.
class Listener {
 public:
  using Inbox = std::vector<std::shared_ptr<const Notification>>;

  static constexpr std::size_t max_payload_size = 7999;
  /// NOTIFY fails rather than let a listener that does not read fall further behind than this.
  static constexpr std::size_t max_inbox_bytes = std::size_t{256} << 20;

  Listener(NotificationHub& hub, SessionLink& link, Oid database) : hub_(hub), link_(link), database_(database) {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  void listen(std::string_view channel) { actions_.push_back({Action::listen, std::string(channel)}); }
  /// From all channels if the name is empty.
  void unlisten(std::string_view channel) { actions_.push_back({Action::unlisten, std::string(channel)}); }
  void notify(std::string_view channel, std::string_view payload);
  const std::vector<std::string>& channels() const { return channels_; }

  std::size_t mark() const { return actions_.size(); }
  void roll_back_to(std::size_t mark) noexcept;
  /// Raises 54000 if a listener has no room.
  void prepare_commit() const;
  void commit();

  /// How near the fullest inbox of any session is to its limit, from 0 to 1, counting whole pages.
  double queue_usage() const;
  bool has_mail() const { return has_mail_.load(std::memory_order_relaxed); }
  Inbox take_mail();

 private:
  struct Action {
    enum Kind : std::uint8_t { listen, unlisten, notify };
    Kind kind;
    std::string channel;
    std::string payload;
  };

  void subscribe(const std::string& channel) PGWISP_REQUIRES(hub_.mutex_);
  void unsubscribe(std::string_view channel) PGWISP_REQUIRES(hub_.mutex_);
  void send(const Action& action) PGWISP_REQUIRES(hub_.mutex_);

  NotificationHub& hub_;
  SessionLink& link_;
  const Oid database_;
  std::vector<Action> actions_;
  std::vector<std::string> channels_;
  Inbox inbox_ PGWISP_GUARDED_BY(&NotificationHub::mutex_);
  std::size_t inbox_bytes_ PGWISP_GUARDED_BY(&NotificationHub::mutex_) = 0;
  std::atomic<bool> has_mail_{false};
};

}  // namespace pgwisp
