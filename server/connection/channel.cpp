#include "server/connection/channel.h"

#include "base/sql_error.h"
#include "protocol/frontend.h"
#include "sql/session/session.h"

namespace pgwisp::server {
namespace {

using namespace std::chrono_literals;
using protocol::Frontend;

/// A client may close its sending side and still read, so a statement has this long to finish or send something.
constexpr auto hang_up_grace = 250ms;
/// Buffers that grew are kept while the connection is busy, and given back after this long without a message.
constexpr auto trim_delay = 1s;
constexpr std::size_t idle_output_capacity = 32 << 10;
constexpr unsigned messages_between_yields = 32;

Deadline now() { return std::chrono::steady_clock::now(); }

SqlError lost_client() { return SqlError(SqlState::connection_failure, "connection to client lost").fatal(); }

/// By type of message, the least size of body that is not allowed.
constexpr auto refused_sizes = [] {
  std::array<std::uint32_t, 256> sizes{};
  for (std::size_t type = 0; type < sizes.size(); ++type) {
    if (const auto limit = protocol::max_body_size(Frontend{static_cast<char>(type)})) sizes[type] = *limit + 1;
  }
  return sizes;
}();

[[noreturn]] void refuse_message(char type) {
  if (protocol::max_body_size(Frontend{type}))
    throw SqlError(SqlState::protocol_violation, "invalid message length").fatal();
  throw SqlError(SqlState::protocol_violation, "invalid frontend message type {}", type & 0xff).fatal();
}

}  // namespace

Channel::Channel(Fiber& fiber, FileDescriptor socket) : fiber_(fiber), socket_(fiber, std::move(socket)) {
  fiber_.set_interrupt_source(this);
}

Channel::~Channel() { detach(); }

void Channel::detach() {
  fiber_.set_interrupt_source(nullptr);
  session_ = nullptr;
}

void Channel::start_tls(const TlsContext& context) {
  stream_ = &tls_.emplace(context, socket_, input_.pending());
  input_.consume(input_.pending().size());
}

void Channel::serve_interrupts() {
  serve_server_interrupts();
  if (!socket_.has_hung_up()) return;
  if (!abandon_at_) abandon_at_ = now() + hang_up_grace;
  if (now() >= *abandon_at_) throw lost_client();
}

void Channel::serve_server_interrupts() {
  if (session_ == nullptr) return serve_login_interrupts();
  session_->serve_interrupts();
  if (postponed_) std::rethrow_exception(std::exchange(postponed_, nullptr));
}

void Channel::serve_login_interrupts() const {
  if (fiber_.scheduler().is_stopping()) {
    throw SqlError(SqlState::cannot_connect_now, "the database system is shutting down").fatal();
  }
  if (now() >= login_deadline_) {
    throw SqlError(SqlState::query_canceled, "canceling authentication due to timeout").fatal();
  }
}

Deadline Channel::next_deadline() const {
  if (postponed_) return is_sending_ ? Deadline::max() : Deadline();
  const Deadline deadline = session_ != nullptr ? session_->next_deadline() : login_deadline_;
  if (is_sending_) return deadline;
  if (!socket_.has_hung_up()) return std::min(deadline, socket_.next_hang_up_check());
  return std::min(deadline, abandon_at_.value_or(Deadline()));
}

[[gnu::always_inline]] inline std::optional<protocol::Message> Channel::take_message() {
  const std::optional<std::size_t> size = input_.next_body_size();
  if (!size) return std::nullopt;
  const char type = input_.pending().front();
  if (*size >= refused_sizes[type & 0xff]) [[unlikely]]
    refuse_message(type);
  abandon_at_.reset();
  if (++messages_read_ % messages_between_yields == 0) fiber_.share_thread();
  return input_.take_message();
}

std::ptrdiff_t Channel::receive() {
  const std::ptrdiff_t size = stream_->read(input_.free_space());
  if (size > 0) input_.received(static_cast<std::size_t>(size));
  if (size > 0 && input_.has_grown()) fiber_.share_thread();  // a fast stream never waits
  return size;
}

bool Channel::receive_or_wait() {
  const std::ptrdiff_t size = receive();
  if (size == 0) fiber_.suspend_until(Deadline::max());
  serve_server_interrupts();
  return size != Stream::closed;
}

bool Channel::await_input(std::size_t size) {
  while (input_.pending().size() < size) {
    if (!receive_or_wait()) return false;
  }
  return true;
}

std::optional<protocol::Message> Channel::read_message() {
  if (std::exchange(has_retired_input_, false)) retired_input_.release();
  if (postponed_) postponed_ = nullptr;
  for (;;) {
    if (const std::optional<protocol::Message> message = take_message())
      return protocol::Message{message->type, message->body};
    const std::ptrdiff_t size = receive();
    if (size == Stream::closed) return std::nullopt;
    if (size == 0) wait_while_idle();
  }
}

void Channel::wait_while_idle() {
  const bool holds_much =
      (input_.has_grown() && input_.pending().empty()) || (output().empty() && output().room() > idle_output_capacity);
  const Deadline trim_at = holds_much ? now() + trim_delay : Deadline::max();
  fiber_.suspend_until(trim_at);
  if (holds_much && now() >= trim_at) trim_memory();
  try {
    serve_server_interrupts();
  } catch (const SqlError& error) {
    if (error.fields().severity == Severity::fatal) throw;  // between messages there is nothing to cancel
  }
  const std::size_t unsent = output().size();
  session_->deliver_notifications();
  if (output().size() > unsent) send();
}

void Channel::trim_memory() {
  input_.shrink();
  if (output().empty()) output().release();
  fiber_.trim_stack();
}

std::optional<std::string_view> Channel::read_copy_data() {
  send();
  for (;;) {
    const std::optional<protocol::Message> message = take_message();
    if (!message) {
      if (!std::exchange(has_retired_input_, true)) input_.retire_to(retired_input_);
      if (!receive_or_wait()) throw lost_client();
      continue;
    }
    switch (Frontend{message->type}) {
      case Frontend::copy_data: return message->body;
      case Frontend::copy_done: return std::nullopt;
      case Frontend::copy_fail:
        throw SqlError(SqlState::query_canceled, "COPY from stdin failed: {}", protocol::decode_string(message->body));
      case Frontend::flush:
      case Frontend::sync: break;  // sent by clients that did not know the statement was a COPY
      default:
        has_lost_synchronization_ = true;
        throw SqlError(SqlState::protocol_violation, "unexpected message type 0x{:02X} during COPY from stdin",
                       message->type & 0xff);
    }
  }
}

void Channel::flush(std::string_view gathered) {
  send_all(output().view(), gathered);
  abandon_at_.reset();
  fiber_.share_thread();
}

void Channel::send_all(std::string_view first, std::string_view second) {
  if (is_broken_) throw lost_client();
  is_broken_ = true;  // until all is out: nothing may follow a part of a message
  while (!first.empty() || !second.empty()) {
    if (first.empty()) first = std::exchange(second, {});
    const std::ptrdiff_t size = stream_->write(first, second);
    if (size == Stream::closed) throw lost_client();
    if (size == 0) wait_for_room();
    const std::size_t from_first = std::min(static_cast<std::size_t>(size), first.size());
    first.remove_prefix(from_first);
    second.remove_prefix(static_cast<std::size_t>(size) - from_first);
    if (!first.empty()) fiber_.share_thread();
  }
  output().clear();
  is_broken_ = false;
}

void Channel::wait_for_room() {
  is_sending_ = true;
  fiber_.suspend_until(Deadline::max());
  is_sending_ = false;
  try {
    serve_server_interrupts();
  } catch (const SqlError& error) {
    if (error.fields().severity == Severity::fatal) throw;
    postponed_ = std::current_exception();
    running_task.work_until_poll = 0;
  }
}

void Channel::send_farewell() noexcept {
  for (std::string_view rest = output().view(); !rest.empty() && !is_broken_;) {
    const std::ptrdiff_t size = stream_->write(rest, {});
    if (size <= 0) return;
    rest.remove_prefix(static_cast<std::size_t>(size));
  }
}

}  // namespace pgwisp::server
