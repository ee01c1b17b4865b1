#pragma once

#include "base/file_descriptor.h"
#include "client/error.h"
#include "protocol/receive_buffer.h"

namespace pgwisp::client {

struct Url;

/// A blocking socket that carries whole messages. A failure raises an `Error` of class 08.
class Transport {
 public:
  explicit Transport(const Url& url);

  Buffer& output() { return output_; }
  /// Sends the output, and empties it.
  void send();
  /// The next message, valid until the next call.
  protocol::Message receive() {
    for (;;) {
      if (const std::optional<protocol::Message> message = input_.take_message()) return *message;
      receive_more();
    }
  }
  /// Says goodbye if it can, and closes.
  void close() noexcept;
  bool is_open() const { return socket_.is_open(); }

 private:
  void receive_more();

  FileDescriptor socket_;
  protocol::ReceiveBuffer input_;
  Buffer output_;
};

/// An ErrorResponse, and whether the server closes the connection after it.
struct ErrorResponse {
  explicit ErrorResponse(std::string_view body);

  Error error{"", ""};
  bool is_fatal = false;
};

}  // namespace pgwisp::client
