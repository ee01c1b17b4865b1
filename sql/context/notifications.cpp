#include "sql/context/notifications.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "sql/context/directory.h"
#include "types/text/quoting.h"

namespace pgwisp {

Listener::~Listener() {
  if (channels_.empty()) return;
  const Hold lock(hub_.mutex_);
  unsubscribe("");
}

void Listener::notify(std::string_view channel, std::string_view payload) {
  if (channel.empty()) throw SqlError(SqlState::invalid_parameter_value, "channel name cannot be empty");
  if (channel.size() > max_name_size) throw SqlError(SqlState::invalid_parameter_value, "channel name too long");
  if (payload.size() > max_payload_size) throw SqlError(SqlState::invalid_parameter_value, "payload string too long");
  actions_.push_back({Action::notify, std::string(channel), std::string(payload)});
}

void Listener::roll_back_to(std::size_t mark) noexcept {
  while (actions_.size() > mark) actions_.pop_back();
}

void Listener::prepare_commit() const {
  if (actions_.empty()) return;
  const Hold lock(hub_.mutex_);
  for (const Action& action : actions_) {
    const auto found = hub_.listeners_.find({database_, action.channel});
    if (action.kind != Action::notify || found == hub_.listeners_.end()) continue;
    for (const Listener* listener : found->second) {
      if (listener->inbox_bytes_ < max_inbox_bytes) continue;
      throw SqlError(SqlState::program_limit_exceeded, "too many notifications in the NOTIFY queue")
          .detail("The session with PID {} is not reading its notifications.", listener->link_.process_id());
    }
  }
}

void Listener::commit() {
  if (actions_.empty()) return;
  const std::vector<Action> actions = std::exchange(actions_, {});
  const Hold lock(hub_.mutex_);
  for (const Action& action : actions) {
    if (action.kind == Action::listen) subscribe(action.channel);
    if (action.kind == Action::unlisten) unsubscribe(action.channel);
  }
  std::set<std::pair<std::string_view, std::string_view>> sent;
  for (const Action& action : actions) {
    if (action.kind == Action::notify && sent.emplace(action.channel, action.payload).second) send(action);
  }
}

double Listener::queue_usage() const {
  const Hold lock(hub_.mutex_);
  std::size_t fullest = 0;
  for (const auto& [channel, listeners] : hub_.listeners_) {
    for (const Listener* listener : listeners) fullest = std::max(fullest, listener->inbox_bytes_);
  }
  constexpr std::size_t page_size = 8192;
  return std::min(1.0, static_cast<double>(fullest - fullest % page_size) / max_inbox_bytes);
}

Listener::Inbox Listener::take_mail() {
  const Hold lock(hub_.mutex_);
  has_mail_ = false;
  inbox_bytes_ = 0;
  return std::exchange(inbox_, {});
}

void Listener::subscribe(const std::string& channel) {
  if (std::ranges::find(channels_, channel) == channels_.end()) channels_.push_back(channel);
  hub_.listeners_[{database_, channel}].insert(this);
}

void Listener::unsubscribe(std::string_view channel) {
  std::erase_if(channels_, [&](const std::string& own) {
    hub_.mutex_.assert_held();
    if (!channel.empty() && own != channel) return false;
    const auto found = hub_.listeners_.find({database_, own});
    if (found != hub_.listeners_.end() && found->second.erase(this) > 0 && found->second.empty()) {
      hub_.listeners_.erase(found);
    }
    return true;
  });
  std::erase_if(inbox_, [&](const auto& unread) { return channel.empty() || unread->channel == channel; });
}

void Listener::send(const Action& action) {
  const auto found = hub_.listeners_.find({database_, action.channel});
  if (found == hub_.listeners_.end()) return;
  const auto notification =
      std::make_shared<const Notification>(Notification{link_.process_id(), action.channel, action.payload});
  for (Listener* listener : found->second) {
    listener->inbox_.push_back(notification);
    listener->inbox_bytes_ += sizeof(Notification) + action.payload.size();
    if (!listener->has_mail_.exchange(true)) listener->link_.wake();
  }
}

}  // namespace pgwisp
