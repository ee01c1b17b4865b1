#pragma once

#include <exception>

#include "protocol/receive_buffer.h"
#include "server/connection/socket_stream.h"
#include "server/connection/tls.h"
#include "sql/context/client_channel.h"

namespace pgwisp {
class Session;
}

namespace pgwisp::server {

/// One connection's buffers, and the blocking reads and writes that fill and drain them. While it exists it
/// decides what interrupts its fiber: the session, the login deadline, a shutdown, or a client that has left.
class Channel final : public ClientChannel, private InterruptSource {
 public:
  Channel(Fiber& fiber, FileDescriptor socket);
  ~Channel();

  void flush(std::string_view gathered = {}) override;
  std::optional<std::string_view> read_copy_data() override;

  /// Sends the buffer at the end of a reply.
  void send() {
    if (!output().empty()) send_all(output().view(), {});
  }
  /// Sends the last words of a connection, as far as that takes no waiting.
  void send_farewell() noexcept;

  /// The next message after start-up, valid until the next call; none once the client has closed.
  std::optional<protocol::Message> read_message();
  /// Whether COPY met a message that has no place in it, after which the client cannot be followed.
  bool has_lost_synchronization() const { return has_lost_synchronization_; }

  /// For start-up. Waits for `size` pending bytes, and returns false if the client closes first.
  bool await_input(std::size_t size);
  protocol::ReceiveBuffer& input() { return input_; }
  /// Encrypts from here on. Pending input is taken as the start of the handshake.
  void start_tls(const TlsContext& context);
  const TlsStream* tls() const { return tls_ ? &*tls_ : nullptr; }
  const SocketStream& socket() const { return socket_; }

  void set_login_deadline(Deadline deadline) { login_deadline_ = deadline; }
  void attach(Session& session) { session_ = &session; }
  /// Ends all interrupts, so that the session can be taken down undisturbed.
  void detach();

 private:
  void serve_interrupts() override;
  Deadline next_deadline() const override;
  /// The interrupts that apply while waiting for the socket too.
  void serve_server_interrupts();
  void serve_login_interrupts() const;

  std::optional<protocol::Message> take_message();
  std::ptrdiff_t receive();
  bool receive_or_wait();
  void wait_while_idle();
  void trim_memory();
  void send_all(std::string_view first, std::string_view second);
  void wait_for_room();

  Fiber& fiber_;
  SocketStream socket_;
  std::optional<TlsStream> tls_;
  Stream* stream_ = &socket_;
  Session* session_ = nullptr;

  protocol::ReceiveBuffer input_;
  /// Keeps the message that started a COPY in place while the data is received.
  protocol::ReceiveBuffer retired_input_;
  bool has_retired_input_ = false;
  unsigned messages_read_ = 0;

  Deadline login_deadline_ = Deadline::max();
  /// Set once work is found to go on for a client that has hung up.
  std::optional<Deadline> abandon_at_;
  /// A cancel that came while a message was half sent.
  std::exception_ptr postponed_;
  bool is_sending_ = false;
  bool is_broken_ = false;
  bool has_lost_synchronization_ = false;
};

}  // namespace pgwisp::server
