#pragma once

#include <optional>
#include <string_view>

#include "base/buffer.h"

namespace pgwisp {

/// A session's way to its client. Calls may suspend the task, and raise a fatal error if the client is gone.
class ClientChannel {
 public:
  /// Whoever writes many messages flushes once the buffer is this full.
  static constexpr std::size_t flush_threshold = 128 << 10;

  /// The send buffer, where messages are framed in place.
  Buffer& output() { return output_; }
  /// Sends the buffer and then `gathered`, which is not copied, and empties the buffer.
  virtual void flush(std::string_view gathered = {}) = 0;
  /// The bytes of the next CopyData, valid until the next call; none after CopyDone. CopyFail raises 57014.
  virtual std::optional<std::string_view> read_copy_data() = 0;

 protected:
  ~ClientChannel() = default;

 private:
  Buffer output_;
};

}  // namespace pgwisp
